/** Work on a board. Its port is open only while a task lasts, so other programs can have it. */

import { computed, signal } from "@preact/signals";
import type { Ask } from "../python/calls";
import { Python } from "../python/python";
import { choices } from "../state/choices";
import { messageOf } from "../state/notice";
import { tab } from "../state/place";
import { isPlaying } from "../state/playback";
import { override } from "../state/show";
import { askedCode, askToRun, entrant } from "../state/solvers";
import { storedForBrowser } from "../state/storage";
import { Cable, sleep } from "./cable";
import type { NamedMaze, Wiring } from "./calls";

const MIRROR_MS = 25;
const FIRMWARE = import.meta.glob<string>("@built/firmware/*.json", {
  query: "?url",
  import: "default",
  eager: true,
});

/** Calibration's question: which colour, or which LED, is lit? The answer -1 is none. */
export interface Question {
  width: number;
  height: number;
  colours?: string[];
  spots?: [number, number][];
  answer: (index: number) => void;
}
type Task = "install" | "calibrate" | "run";

export const canFlash = "serial" in navigator && "Suspending" in WebAssembly;
export const port = signal<SerialPort | null>(null);
export const task = signal<Task | null>(null);
export const progress = signal<number | undefined>(undefined);
export const question = signal<Question | null>(null);
export const result = signal<{ task: Task; lines: string[]; isError: boolean } | null>(null);
export const boardPython = new Python();

/** Kept for each kind of panel, and never in a link: a supply is a fact about one desk. */
const wirings = storedForBrowser<Record<string, Wiring>>("wirings", {});
export const wiring = computed(
  () => wirings.value[choices.value.panel] ?? { wiring: "", supply: "" },
);
export function setWiring(changes: Partial<Wiring>, panel = choices.value.panel) {
  const before = wirings.value[panel] ?? { wiring: "", supply: "" };
  wirings.value = { ...wirings.value, [panel]: { ...before, ...changes } };
}

let isStopped = false;
export function stopRun() {
  isStopped = true;
}

export async function connect() {
  port.value = await navigator.serial.requestPort().catch(() => port.value); // closed unchosen
}

/** Takes up the board that the user allowed before, if there is just one. */
export async function findAllowed() {
  const [first, second] = await navigator.serial.getPorts();
  if (!second) port.value ??= first ?? null;
}

if (canFlash) {
  navigator.serial.addEventListener("connect", findAllowed);
  navigator.serial.addEventListener("disconnect", (event) => {
    if (event.target === port.value) port.value = null;
  });
}

function answers(cable: Cable): Ask {
  const functions: Record<string, (argument: never) => ReturnType<Ask>> = {
    read: () => cable.read(),
    write: (text: string) => cable.write(text),
    reopen: () => cable.reopen(),
    async firmware(target: string) {
      const [, url] =
        Object.entries(FIRMWARE).find(([path]) => path.endsWith(`/${target}.json`)) ?? [];
      const response = await fetch(url ?? "").catch(() => null);
      return response?.ok ? response.text() : "";
    },
    async progress(share: number) {
      progress.value = (progress.value ?? 0) + share;
      return true;
    },
    choose: (json: string) =>
      new Promise<number>((resolve) => {
        const answer = (index: number) => {
          question.value = null;
          resolve(index);
        };
        question.value = { ...JSON.parse(json), answer };
      }),
    async mirror(json: string) {
      if (tab.value === "flash") override.value = JSON.parse(json);
      await sleep(MIRROR_MS);
      return !isStopped;
    },
  };
  return async (name, argument) => functions[name]?.(argument) ?? false;
}

async function perform(name: Task, work: (ask: Ask) => Promise<string[]>) {
  if (!port.value || task.value) return;
  const cable = new Cable(port.value);
  task.value = name;
  result.value = override.value = null;
  progress.value = undefined;
  isStopped = false;
  let outcome: { lines: string[]; isError: boolean };
  try {
    await cable.open().catch(() => {
      throw new Error("the port is busy or gone; close any program that has it (Thonny, mpremote)");
    });
    outcome = { lines: await work(answers(cable)), isError: false };
  } catch (error) {
    outcome = { lines: [messageOf(error)], isError: true };
  }
  await cable.close();
  result.value = { task: name, ...outcome };
  task.value = null;
}

/** The user's solver runs here first, where even one that hangs can be stopped. */
async function tried() {
  const chosen = choices.value;
  askToRun(chosen.solver);
  const { recording = "" } = await entrant(chosen.solver, chosen);
  return { chosen, recording, code: askedCode(chosen.solver) };
}

export function install(mazes: NamedMaze[], keepsMazes: boolean, keepsPanel: boolean) {
  const panel = keepsPanel ? null : wiring.value;
  return perform("install", async (ask) => {
    const { chosen, code } = await tried();
    return boardPython.call("board.install", [chosen, panel, mazes, keepsMazes, code], { ask });
  });
}

export function calibrate() {
  const chosen = choices.value;
  return perform("calibrate", async (ask) => {
    const found = await boardPython.call("board.calibrate", [chosen, wiring.value], { ask });
    setWiring({ wiring: found }, chosen.panel);
    return ["the wiring is found, and is in the panel file above; install again to keep it"];
  });
}

export function run() {
  isPlaying.value = false;
  return perform("run", async (ask) => {
    const { chosen, code, recording } = await tried();
    return boardPython.call("board.run", [chosen, code, recording], { ask });
  });
}
