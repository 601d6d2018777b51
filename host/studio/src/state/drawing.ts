/** Strokes on the plan. Python makes each edit, and a whole stroke is one step of undo. */

import { computed, effect, signal } from "@preact/signals";
import {
  BLACK,
  type Check,
  GOAL,
  type Plan,
  type Recipe,
  type Redrawing,
  type Shaped,
  type Tool,
} from "../python/calls";
import { python } from "../python/python";
import { choices, choose, freshName, redo, undo } from "./choices";
import { contentOf } from "./documents";
import { chosenPlan, inTurn, openMaze, plan, randomSeed } from "./maze";
import { complain, say } from "./notice";
import { tab } from "./place";

export const tool = signal<Tool>("wall");

/** The stroke under way: the maze that it began on, what it has made of it, and if it adds. */
const stroke = signal<{ before: Plan; maze: Plan; isOn: boolean } | null>(null);
export const isDrawing = computed(() => stroke.value !== null);
export const drawn = computed(() => stroke.value?.maze ?? plan.value);

function isOn(maze: Plan, what: Tool, room: number, heading: number) {
  const cell = maze.cells[room] ?? 0;
  if (what === "goal") return Boolean(cell & GOAL);
  return maze.squares ? Boolean(cell & BLACK) : !(cell & (1 << heading));
}

/** The first place of a stroke is toggled, and the others are made like it. */
export function touch(room: number, heading: number, what = tool.value) {
  inTurn(async () => {
    const maze = stroke.value?.maze ?? (await chosenPlan());
    if (room >= maze.cells.length) return; // the maze has shrunk since the touch
    const wasOn = isOn(maze, what, room, heading);
    const begun = stroke.value ?? { before: maze, maze, isOn: !wasOn };
    if (what !== "start" && begun.isOn === wasOn) return;
    const edited = await python.call("edit", [maze.token, what, room, heading, begun.isOn]);
    stroke.value = { ...begun, maze: edited };
  });
}

function keep(before: Plan, after: Plan) {
  if (after.token !== before.token) openMaze(after, choices.value.name || freshName("drawing"));
}

/** Any other change to the maze first ends the stroke under way. */
function afterStroke(work: () => unknown) {
  inTurn(() => {
    if (stroke.value) keep(stroke.value.before, stroke.value.maze);
    stroke.value = null;
    return work();
  });
}

export const endStroke = () => afterStroke(() => {});
export const undoChange = () => afterStroke(undo);
export const redoChange = () => afterStroke(redo);

export function redraw(how: Redrawing) {
  afterStroke(async () => {
    const before = await chosenPlan();
    keep(before, await python.call("redraw", [before.token, how]));
  });
}

/** If the choices make no maze, there is none to cut or extend, so this is a new one's size. */
export function resize(size: string) {
  afterStroke(async () => {
    const before = await chosenPlan().catch(() => null);
    if (before) keep(before, await python.call("resize", [before.token, size]));
    else choose({ size });
  });
}

export function renameMaze(name: string) {
  afterStroke(async () => openMaze(await chosenPlan(), name || freshName("drawing")));
}

/** An empty maze of the size and kind that are on screen, under a name of its own. */
export function newDrawing() {
  afterStroke(async () => {
    const like = await chosenPlan().catch(() => ({ width: 8, height: 8, squares: false }));
    const empty = await python.call("empty", [like.width, like.height, like.squares]);
    openMaze(empty, freshName("drawing"));
  });
}

/** A new maze of the size that is on screen, unless it is words, which fill a panel. */
function newShape(name: string, make: (recipe: Recipe) => Promise<Shaped>) {
  afterStroke(async () => {
    const { width, height } = await chosenPlan();
    const made = await make({ width, height, seed: randomSeed(), builder: choices.value.builder });
    openMaze(made.plan, freshName(name));
    if (made.note) say(made.note);
  });
}

export function shapeAsWords(words: string) {
  newShape(words, (recipe) => python.call("shapes.of_words", [words, recipe, choices.value]));
}

export function shapeAsPicture(file: File) {
  newShape(file.name.replace(/\.\w+$/, ""), async (recipe) =>
    python.call("shapes.of_picture", [file.name, recipe, choices.value], {
      mazeFile: await contentOf(file),
      isShape: true,
    }),
  );
}

const token = computed(() => (tab.value === "draw" ? drawn.value?.token : undefined));
const checked = signal<{ token?: string; found: Check | null }>({ found: null });
/** For a moment after a change, it is still the last maze's. */
export const check = computed(() => checked.value.found);
export const isChecking = computed(() => checked.value.token !== token.value);

effect(() => {
  const asked = token.value;
  const report = (found: Check | null) => {
    if (asked === token.peek()) checked.value = { token: asked, found };
  };
  if (!asked) return report(null);
  python.call("check", [asked]).then(report, (error) => {
    complain(error);
    report(null);
  });
});
