/** The user's solver files, and the worker in which they run. */

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { catalogue } from "../catalogue";
import type { Attempt, Choices, Entrant } from "../python/calls";
import { BadInput, Python } from "../python/python";
import { adopt, choices, choose, rival } from "./choices";
import { mazeChoices } from "./maze";
import { complain, messageOf, Superseded } from "./notice";
import { read, storedForBrowser, storedForTab, write } from "./storage";

export type CodeFile = Record<"name" | "code", string>;
export type Lab = keyof typeof catalogue.labs;

export const files = storedForBrowser("solvers", catalogue.examples);
const opened = storedForTab("editing", read("localStorage", "editing", "right_hand.py"));
/** The file in the editor. Another tab may have deleted the one that was opened. */
export const editing = computed(() =>
  opened.value in files.value ? opened.value : (Object.keys(files.value)[0] ?? ""),
);
/** Code from links. It stays out of `files`, and so cannot run, until the user takes it. */
export const offered = storedForTab<CodeFile[]>("offered", []);
/** What each file did when it last ran. */
export const outcomes = signal<Record<string, (Attempt & { code: string }) | undefined>>({});
/** The file whose union-find builds a new maze, if any. */
export const ownSets = signal("");
/** The function of a student's search that plays. */
export const searchFunction = signal("one_solution");
export const sandbox = new Python();

/** Each file as it was when the user last asked to run it. Nothing else is ever run. */
const asked = signal<Record<string, { code: string; calls: string; run: number }>>({});
const attempts = new Map<string, { key: string; attempt: Attempt }>();
let runs = 0;

export const isFile = (solver: string) => /\.py$/i.test(solver);
const isSets = (name: string) => labOf(name) === "sets";
export const askedRun = (name: string) => asked.value[name]?.run ?? 0;
export const askedCode = (name: string) => asked.value[name]?.code ?? "";

/** The lab that a file answers, by what it defines or else by its name. */
export function labOf(name: string): Lab | null {
  const code = files.value[name] ?? "";
  if (/^def solve\(robot/m.test(code)) return null;
  if (/^def (one_solution|all_solutions)\(/m.test(code)) return "search";
  if (/^def solve\(/m.test(code)) return null;
  if (/^def exists\(/m.test(code)) return "search";
  if (/^class Sets\b/m.test(code)) return "sets";
  return (["sets", "search"] as const).find((lab) => name === `${lab}.py`) ?? null;
}

export const setsFiles = computed(() => Object.keys(files.value).filter(isSets));
export const solverFiles = computed(() => Object.keys(files.value).filter((name) => !isSets(name)));

export function askToRun(name: string) {
  if (!isFile(name)) return;
  const calls = { sets: "Sets", search: searchFunction.value, robot: "" }[labOf(name) ?? "robot"];
  const run = { code: files.value[name] || "\n", calls, run: ++runs };
  asked.value = { ...asked.value, [name]: run };
}

/** A union-find builds a new maze, by Kruskal's algorithm. Undo brings back the user's own. */
export function chooseSets(name: string) {
  batch(() => {
    askToRun(name);
    ownSets.value = name;
    adopt({ builder: "kruskal", maze: "", name: "" });
  });
}

export function chooseSolver(solver: string) {
  batch(() => {
    askToRun(solver);
    choose({ solver });
  });
}

export function chooseRival(solver: string) {
  batch(() => {
    askToRun(solver);
    rival.value = solver;
  });
}

/** Wherever a solver is chosen, this puts another in its place. */
function replaceSolver(old: string, next: string) {
  if (choices.value.solver === old) adopt({ solver: next });
  if (rival.value === old) rival.value = next;
  if (ownSets.value === old) ownSets.value = next;
}

// A file that is gone, or that has not been asked to run since the page opened, cannot play.
effect(() => {
  for (const name of [choices.value.solver, rival.value, ownSets.value].filter(isFile)) {
    if (!(name in files.value && askedRun(name))) untracked(() => replaceSolver(name, ""));
  }
});

// Another builder, or a maze of the user's own, takes the place of their union-find.
effect(() => {
  if (choices.value.maze || choices.value.builder !== "kruskal") ownSets.value = "";
});

export function openInEditor(name: string) {
  opened.value = name;
  write("localStorage", "editing", name);
}

export function editFile(name: string, code: string) {
  files.value = { ...files.value, [name]: code };
}

function fileName(wish: string) {
  const stem = wish.replace(/\.py$/i, "").replace(/[^\w-]+/g, "_");
  return `${stem.slice(0, 40) || "mine"}.py`;
}

/** Opens the code in the editor, under a name that replaces no other file. Returns that name. */
export function addFile(wish: string, code: string) {
  const first = fileName(wish);
  let name = first;
  for (let number = 2; (files.value[name] ?? code) !== code; number++) {
    name = first.replace(/\.py$/, `_${number}.py`);
  }
  editFile(name, code);
  openInEditor(name);
  return name;
}

export function deleteFile(name: string) {
  const { [name]: _, ...rest } = files.value;
  files.value = rest;
}

/** An example stays in the list as it came. */
export function renameFile(old: string, wish: string) {
  const name = fileName(wish);
  if (name === old) return;
  if (name in files.value) throw new Error(`you already have a file called ${name}`);
  batch(() => {
    addFile(name, files.value[old] ?? "");
    const example = catalogue.examples[old];
    if (example) editFile(old, example);
    else deleteFile(old);
    const { [old]: run, ...rest } = asked.value;
    if (run) asked.value = { ...rest, [name]: run };
    replaceSolver(old, name);
  });
}

const running = signal(0);
export const isRunning = computed(() => running.value > 0);

/** Ends a solver that may not run again until it is asked to. */
export class Stopped extends Error {}
export class Hung extends Stopped {}

export function stopSolver() {
  sandbox.stop(new Stopped("the solver was stopped; your code is as you left it"));
}

/** A solver, and if that is a file what it does in the chosen maze. */
export async function entrant(solver: string, chosen: Choices): Promise<Entrant> {
  if (!isFile(solver)) return { solver };
  return { solver, recording: (await attemptOf(solver, chosen)).recording };
}

/** What a file does in the chosen maze. It runs once for each maze and each time it is asked to. */
export async function attemptOf(name: string, chosen: Choices) {
  const maze = mazeChoices(chosen);
  const key = JSON.stringify([maze, askedRun(name)]);
  let last = attempts.get(name);
  if (last?.key !== key) last = { key, attempt: await attempt(name, maze) };
  attempts.set(name, last);
  return { ...last.attempt, name };
}

async function attempt(name: string, maze: Choices) {
  const { code, calls } = asked.value[name] ?? {};
  if (!code) throw new Error(`${name} has not been run yet`);
  const run = (tell: () => void) =>
    calls
      ? sandbox.call("labs.attempt", [maze, name, code, calls], { tell })
      : sandbox.call("user_solver.attempt", [maze, name, code], { tell });
  outcomes.value = { ...outcomes.value, [name]: undefined };
  try {
    const tried = await watched(run, `${name}: it hangs`);
    outcomes.value = { ...outcomes.value, [name]: { ...tried, code } };
    // Freeing so long a traceback would overflow the browser's stack, during some later run.
    if (tried.error.includes("RecursionError")) sandbox.restart();
    return tried;
  } catch (error) {
    if (error instanceof Stopped) {
      const { [name]: _, ...rest } = asked.value;
      asked.value = rest;
      complain(error);
    } else if (!(error instanceof BadInput || error instanceof Superseded)) {
      sandbox.stop(new Superseded()); // the code may have crashed Python, so start a new one
      if (/call stack|recursion/i.test(messageOf(error))) {
        throw new Error(`${name} recursed too deeply for the browser, or without end`);
      }
    }
    throw error;
  }
}

/**
 * Runs the user's code, which calls `tell` while it makes progress. Python itself stops endless
 * loops. This is for one line that never ends, which Python cannot see.
 */
export async function watched<Result>(run: (tell: () => void) => Promise<Result>, hangs: string) {
  const seconds = 2 * catalogue.watchdogSeconds;
  const hung = new Hung(`${hangs}: one line ran for ${seconds} s without progress`);
  let watchdog: number | undefined;
  let isOver = false;
  const tell = () => {
    clearTimeout(watchdog);
    if (!isOver) watchdog = window.setTimeout(() => sandbox.stop(hung), 1000 * seconds);
  };
  running.value++;
  try {
    return await run(tell);
  } finally {
    isOver = true;
    clearTimeout(watchdog);
    running.value--;
  }
}
