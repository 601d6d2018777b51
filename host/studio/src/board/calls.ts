/** The public functions of glowmaze_studio/board.py, and the shapes of their answers. */

import type { Choices } from "../python/calls";

export type Wiring = Record<"wiring" | "supply", string>;
export type NamedMaze = Record<"name" | "token", string>;

export interface BoardCalls {
  "board.install"(
    choices: Choices,
    panel: Wiring | null,
    mazes: NamedMaze[],
    add: boolean,
    code: string,
  ): string[];
  "board.calibrate"(choices: Choices, panel: Wiring): string;
  "board.run"(choices: Choices, code: string, recording: string): string[];
}
