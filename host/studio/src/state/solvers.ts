/** The user's solver files, and the worker in which they run. */

import { signal } from "@preact/signals";
import { catalogue } from "../catalogue";
import type { Attempt, Choices } from "../python/calls";
import { Python } from "../python/python";
import { stored } from "./stored";

export const files = stored("solvers", catalogue.examples, true);
export const editing = stored("editing", "right_hand.py");
/** Code from a link. It stays out of `files`, and so cannot run, until the user takes it. */
export const offered = signal<{ name: string; code: string } | null>(null);
export const outcome = signal<(Attempt & { name: string; code: string }) | null>(null);
export const isRunning = signal(false);
export const sandbox = new Python();

/** Each file as it was when the user last asked to run it. Nothing else is ever run. */
const asked = new Map<string, { code: string; maze?: string; attempt?: Attempt }>();

export const isFile = (solver: string) => /\.py$/i.test(solver);
export const isAsked = (name: string) => asked.has(name);
export const askedCode = (name: string) => asked.get(name)?.code ?? "";

export function askToRun(name: string) {
  if (isFile(name)) asked.set(name, { code: files.value[name] || "\n" });
}

/** Opens the code in the editor, under a name that replaces no other file. */
export function addFile(wish: string, code: string) {
  const stem =
    wish
      .replace(/\.py$/i, "")
      .replace(/[^\w-]+/g, "_")
      .slice(0, 40) || "mine";
  let name = `${stem}.py`;
  for (let number = 2; (files.value[name] ?? code) !== code; number++)
    name = `${stem}_${number}.py`;
  files.value = { ...files.value, [name]: code };
  editing.value = name;
}

export function stopSolver() {
  sandbox.stop(new Error("the solver was stopped; your code is as you left it"));
}

/** What an asked file does in the chosen maze. It throws if the solver had to be stopped. */
export async function attempt(name: string, choices: Choices): Promise<Attempt> {
  const file = asked.get(name);
  if (!file) throw new Error(`${name} has not been run yet`);
  const maze = JSON.stringify({ ...choices, theme: "", pace: "", solver: "" });
  if (file.attempt && file.maze === maze) return file.attempt;

  // The referee stops endless loops. This is for one line that never ends, which it cannot see.
  const seconds = 2 * catalogue.watchdogSeconds;
  const hung = new Error(`${name}: it hangs: one line ran for ${seconds} s without finding a room`);
  let watchdog: number | undefined;
  let isOver = false;
  const tell = () => {
    clearTimeout(watchdog);
    if (!isOver) watchdog = window.setTimeout(() => sandbox.stop(hung), 1000 * seconds);
  };
  isRunning.value = true;
  outcome.value = null;
  try {
    const given = { ...choices, solver: "" };
    file.attempt = await sandbox.call("user_solver.attempt", [given, name, file.code], { tell });
    file.maze = maze;
    outcome.value = { ...file.attempt, name, code: file.code };
    return file.attempt;
  } catch (error) {
    asked.delete(name);
    throw error;
  } finally {
    isOver = true;
    clearTimeout(watchdog);
    isRunning.value = false;
  }
}
