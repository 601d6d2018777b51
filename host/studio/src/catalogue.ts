import text from "@built/catalogue.json?raw";
import type { Choices } from "./python/calls";

/** The project's own tables and limits, as glowmaze_studio/assets.py wrote them. */
export const catalogue: {
  defaults: Choices;
  panels: string[];
  themes: string[];
  builders: string[];
  solvers: string[];
  forms: string[];
  examples: Record<string, string>;
  labs: Record<"sets" | "search", { starter: string; parts: string[] }>;
  usbMa: number;
  mostPace: number;
  mostBytes: number;
  mostSide: number;
  watchdogSeconds: number;
} = JSON.parse(text);
