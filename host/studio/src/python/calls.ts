/** What glowmaze_studio/calls.py offers, and the shapes of its answers. Rooms go by number. */

import type { BoardCalls } from "../board/calls";
import type { GameCalls } from "../game/calls";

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

/** A place in a show. In a lesson, `refused` counts the doors refused since that place's step. */
export interface Moment {
  at: number;
  refused: number;
}

export interface View extends Moment {
  isOver: boolean;
  lanes: Lane[];
  lesson?: Lesson | null; // Python leaves it out if it is the last view's
}

export interface Plan {
  token: string;
  width: number;
  height: number;
  squares: boolean;
  start: number;
  cells: number[];
  outside: number[]; // 1 for each black square, or for each room around a shape
}

/** The flags of a cell, as in glowmaze_core/maze.py. Below them, bit `heading` is an open door. */
export const GOAL = 0x10;
export const BLACK = 0x20;

export type Door = [number, number];

/** The maze while the painters work. */
export interface Building {
  builder: string;
  cells: number[];
  door: Door | null;
  isRefused: boolean;
  /** The union-find, if the builder has one. A root's entry is the rooms plus its set's size. */
  parents: number[] | null;
  /** If the union-find is a student's: what it calls each set that a union has made, by root. */
  names: Record<number, string> | null;
  roots: number[]; // of the door's rooms, as they were when it was tried
  reason: string;
}

export interface Lesson {
  building: Building | null;
  path: number[];
  isMarks: boolean; // a student's search has no robot, so `path` is the squares that it has marked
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
  isWrong: boolean;
  error: string;
  line: number;
  printed: string;
  names?: string[]; // what a union-find called the set after each union
  ending?: string; // the last caption, for a mistake that no step of the show makes
}

/** The mark for one part of a lab. A failing case may be a maze, or a new maze to paint. */
export interface Verdict {
  part: string;
  problem: string | null;
  drawings: string[];
  plan: Plan | null;
  show: { side: number; seed: number } | null;
}

export type Tool = "wall" | "start" | "goal";
export type Redrawing = "squares" | "rooms" | "blank";
export type Given = Record<"start" | "goals" | "wall", string>;
export type Recipe = { width: number; height: number; seed: number; builder: string };
export type Shaped = { plan: Plan; note: string };
export type Entrant = { solver: string; recording?: string; ending?: string };
export type Loaded = { robot: number; plan: Plan };
/** The last place of a show that is worked out so far, and whether that is its end. */
export type Extent = { length: number; isWhole: boolean };

export interface Calls extends BoardCalls, GameCalls {
  load(choices: Choices, entrants: Entrant[], sets: (Attempt & { name: string }) | null): Loaded;
  rehearse(ms: number): Extent;
  advance(ms: number, pace: number, isTaught: boolean): View;
  seek(at: number, refused: number, isTaught: boolean): View;
  step(forward: boolean, isTaught: boolean): View;
  solution(index: number): Solution | null;
  count(token: string): string;
  check(token: string): Check;
  edit(token: string, tool: Tool, room: number, heading: number, on: boolean): Plan;
  plan(choices: Choices): Plan;
  redraw(token: string, how: Redrawing): Plan;
  resize(token: string, size: string): Plan;
  empty(width: number, height: number, squares: boolean): Plan;
  island(width: number, height: number, seed: number): Plan;
  open(name: string, given: Given): { name: string; plan: Plan; note: string };
  save(token: string, name: string, form: string): { name: string; data: string; lost: string[] };
  code(name: string): string;
  worksheet(token: string): [maze: string, answer: string];
  "shapes.of_words"(words: string, recipe: Recipe, choices: Choices): Shaped;
  "shapes.of_picture"(name: string, recipe: Recipe, choices: Choices): Shaped;
  "user_solver.attempt"(choices: Choices, name: string, code: string): Attempt;
  "labs.attempt"(choices: Choices, name: string, code: string, calls: string): Attempt;
  "labs.check"(part: string, code: string): Verdict;
}

/** Python's question to the page: the name of a function, and perhaps its argument. */
export type Ask = (name: string, argument: never) => Promise<string | number | boolean>;

/** What a call takes beside its arguments. */
export interface Extras {
  buffers?: Uint8Array[];
  mazeFile?: Uint8Array;
  isShape?: boolean; // if so, a large picture in `mazeFile` is scaled down
  tell?: () => void;
  ask?: Ask;
}
