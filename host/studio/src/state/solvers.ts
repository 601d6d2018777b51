/** The user's solver files, and the worker in which they run. */

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { catalogue } from "../catalogue";
import type { Attempt, Choices, Entrant } from "../python/calls";
import { Python } from "../python/python";
import { adopt, choices, choose, rival } from "./choices";
import { mazeChoices } from "./maze";
import { complain } from "./notice";
import { read, storedForBrowser, storedForTab, write } from "./storage";

export type CodeFile = Record<"name" | "code", string>;

export const files = storedForBrowser("solvers", catalogue.examples);
const opened = storedForTab("editing", read("localStorage", "editing", "right_hand.py"));
/** The file in the editor. Another tab may have deleted the one that was opened. */
export const editing = computed(() =>
  opened.value in files.value ? opened.value : (Object.keys(files.value)[0] ?? ""),
);
/** Code from links. It stays out of `files`, and so cannot run, until the user takes it. */
export const offered = storedForTab<CodeFile[]>("offered", []);
export const outcome = signal<(Attempt & CodeFile) | null>(null);
export const sandbox = new Python();

/** Each file as it was when the user last asked to run it. Nothing else is ever run. */
const asked = signal<Record<string, { code: string; run: number }>>({});
const attempts = new Map<string, { key: string; attempt: Attempt }>();
let runs = 0;

export const isFile = (solver: string) => /\.py$/i.test(solver);
export const askedRun = (name: string) => asked.value[name]?.run ?? 0;
export const askedCode = (name: string) => asked.value[name]?.code ?? "";

export function askToRun(name: string) {
  if (!isFile(name)) return;
  asked.value = { ...asked.value, [name]: { code: files.value[name] || "\n", run: ++runs } };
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
}

// A file that is gone, or that has not been asked to run since the page opened, cannot play.
effect(() => {
  for (const name of [choices.value.solver, rival.value].filter(isFile)) {
    if (!(name in files.value && askedRun(name))) untracked(() => replaceSolver(name, ""));
  }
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
class Stopped extends Error {}

export function stopSolver() {
  sandbox.stop(new Stopped("the solver was stopped; your code is as you left it"));
}

/** A solver, and if that is a file what it does in the chosen maze. */
export async function entrant(solver: string, chosen: Choices): Promise<Entrant> {
  if (!isFile(solver)) return { solver };
  const maze = mazeChoices(chosen);
  const key = JSON.stringify([maze, askedRun(solver)]);
  let last = attempts.get(solver);
  if (last?.key !== key) last = { key, attempt: await attempt(solver, maze) };
  attempts.set(solver, last);
  return { solver, recording: last.attempt.recording };
}

async function attempt(name: string, maze: Choices) {
  const code = askedCode(name);
  if (!code) throw new Error(`${name} has not been run yet`);

  // The referee stops endless loops. This is for one line that never ends, which it cannot see.
  const seconds = 2 * catalogue.watchdogSeconds;
  const hung = `${name}: it hangs: one line ran for ${seconds} s without finding a room`;
  let watchdog: number | undefined;
  let isOver = false;
  const tell = () => {
    clearTimeout(watchdog);
    if (!isOver)
      watchdog = window.setTimeout(() => sandbox.stop(new Stopped(hung)), 1000 * seconds);
  };
  running.value++;
  outcome.value = null;
  try {
    const tried = await sandbox.call("user_solver.attempt", [maze, name, code], { tell });
    outcome.value = { ...tried, name, code };
    return tried;
  } catch (error) {
    if (error instanceof Stopped) {
      const { [name]: _, ...rest } = asked.value;
      asked.value = rest;
      complain(error);
    }
    throw error;
  } finally {
    isOver = true;
    clearTimeout(watchdog);
    running.value--;
  }
}
