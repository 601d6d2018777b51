/** What glowmaze_studio/calls.py offers, and the shapes of its answers. Rooms go by number. */

export type Choices = Record<
  "panel" | "theme" | "builder" | "solver" | "size" | "loops" | "seed" | "pace" | "maze" | "name",
  string
>;

export interface Picture {
  width: number;
  height: number;
  rgb: string; // base64
}

export interface Lane {
  picture: Picture;
  solver: string;
  caption: string;
  walked: number;
  result: string;
  checksum: string;
}

export interface View {
  at: number;
  lanes: Lane[];
}

export interface Plan {
  token: string;
  width: number;
  height: number;
  squares: boolean;
  start: number;
  cells: number[];
}

/** The flags of a cell, as in glowmaze_core/maze.py. Below them, bit `heading` is an open door. */
export const GOAL = 0x10;
export const BLACK = 0x20;

export type Door = [number, number];

export interface Sets {
  parents: number[]; // a root's entry is the number of rooms plus its set's size
  cells: number[];
  door: Door | null;
  refused: Door[];
  reasons: string[];
}

export interface Lesson {
  sets: Sets | null;
  path: number[];
  shades: number[];
  palette: string[];
  robot: number | null;
  legend: [colour: string, meaning: string][];
}

export interface Solution {
  index: number;
  path: number[];
  picture: Picture;
  isLast: boolean;
}

export interface Problem {
  rule: number;
  col: number | null;
  row: number | null;
  message: string;
}

export interface Check {
  goals: number;
  loops: number;
  sealed_off: number;
  shortest_moves: number | null;
  problems: Problem[];
}

export interface Attempt {
  recording: string;
  sentence: string;
  error: string;
  line: number;
  printed: string;
}

export type Tool = "wall" | "start" | "goal";
export type Given = Record<"start" | "goals" | "wall", string>;
export type Wiring = Record<"wiring" | "supply", string>;
export type NamedMaze = Record<"name" | "token", string>;
export type Entrant = { solver: string; recording?: string };
export type Loaded = { name: string; length: number; robot: number; plan: Plan };
export type Decoded = { width: number; height: number; isAnimated: boolean };

export interface Calls {
  load(choices: Choices, entrants: Entrant[]): Loaded;
  advance(ms: number, pace: number): View;
  seek(at: number): View;
  step(forward: boolean): View;
  lesson(): Lesson;
  solution(index: number): Solution | null;
  count(token: string): string;
  check(token: string): Check;
  edit(token: string, tool: Tool, room: number, heading: number, on: boolean): Plan;
  redraw(token: string, how: "squares" | "rooms" | "blank"): Plan;
  open(
    name: string,
    given: Given,
    decoded: Decoded | null,
  ): { name: string; plan: Plan; note: string };
  save(token: string, name: string, form: string): { name: string; data: string; lost: string[] };
  code(name: string): string;
  worksheet(token: string): [maze: string, answer: string];
  "user_solver.attempt"(choices: Choices, name: string, code: string): Attempt;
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

/** Python's question to the page: the name of a function, and perhaps its argument. */
export type Ask = (name: string, argument: never) => Promise<string | number | boolean>;

/** What a call takes beside its arguments. */
export interface Extras {
  buffers?: Uint8Array[];
  tell?: () => void;
  ask?: Ask;
}
