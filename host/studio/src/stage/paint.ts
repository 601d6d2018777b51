/** Paints the plan of a maze. The unit is one room. */

import { GOAL, type Lesson, type Plan, type Problem } from "../python/calls";
import { Brush, INK, type Pen } from "./brush";
import { paintBuilding } from "./paintBuilding";

export interface Marks {
  lesson?: Lesson | null;
  path?: number[];
  problems?: Problem[];
  cursor?: number;
}

export const MARGIN = 4; // CSS pixels round the plan, for its outer wall
const EAST_DOOR = 0b0010;
const SOUTH_DOOR = 0b0100;

/** `pitch` is a room's side in CSS pixels. */
export function paintPlan(pen: Pen, plan: Plan, marks: Marks, pitch: number) {
  const { lesson, path = lesson?.path ?? [] } = marks;
  const middle = (room: number) =>
    [(room % plan.width) + 0.5, Math.floor(room / plan.width) + 0.5] as const;
  const brush = new Brush(pen, middle, pitch);
  paintFloors(brush, plan, lesson);
  if (plan.squares) paintRim(brush, plan);
  else paintWalls(brush, plan, lesson?.building?.cells ?? plan.cells);
  if (lesson?.building) {
    paintBuilding(brush, plan, lesson.building);
  } else {
    // A search's marks make no path: the next may be anywhere in the maze.
    if (lesson?.isMarks) paintMarks(brush, path);
    else brush.line(path.map(middle), INK.path, 0.16);
    plan.cells.forEach((cell, room) => {
      if (cell & GOAL) brush.badge(room, INK.goal, "G");
    });
    brush.badge(plan.start, INK.start, "S");
    if (lesson && lesson.robot !== null) brush.badge(lesson.robot, INK.text, "");
  }
  paintProblems(brush, marks.problems ?? []);
  if (marks.cursor !== undefined) {
    brush.frame(marks.cursor % plan.width, Math.floor(marks.cursor / plan.width), 1, INK.path, 0.2);
  }
}

function paintFloors(brush: Brush, plan: Plan, lesson?: Lesson | null) {
  const white = plan.squares ? (lesson ? INK.dimWhite : INK.white) : INK.floor;
  const outside = plan.squares ? INK.black : INK.dimWhite;
  brush.tiles(plan, [white, outside], (room) => plan.outside[room] ?? 0);
  if (lesson) {
    const tints = ["#00000000", ...lesson.palette.map((colour) => `${colour}70`)];
    brush.tiles(plan, tints, (room) => (plan.outside[room] ? 0 : 1 + (lesson.shades[room] ?? 0)));
  }
  if (brush.pitch > 8) paintGrid(brush, plan);
}

function paintMarks({ pen, middle }: Brush, marked: number[]) {
  pen.fillStyle = INK.path;
  for (const [x, y] of marked.map(middle)) pen.fillRect(x - 0.13, y - 0.13, 0.26, 0.26);
}

function paintGrid({ pen, pitch }: Brush, { width, height }: Plan) {
  pen.fillStyle = INK.grid;
  for (let x = 1; x < width; x++) pen.fillRect(x - 0.5 / pitch, 0, 1 / pitch, height);
  for (let y = 1; y < height; y++) pen.fillRect(0, y - 0.5 / pitch, width, 1 / pitch);
}

function paintRim({ pen, pitch }: Brush, plan: Plan) {
  pen.strokeStyle = INK.dimWhite;
  pen.lineWidth = 2 / pitch;
  pen.strokeRect(0, 0, plan.width, plan.height);
}

function paintWalls({ pen, pitch }: Brush, plan: Plan, cells: number[]) {
  const { width, height } = plan;
  const isShut = (x: number, y: number, door: number) => {
    const room = y * width + x;
    const beyond = room + (door === EAST_DOOR ? 1 : width);
    return !((cells[room] ?? 0) & door || (plan.outside[room] && plan.outside[beyond]));
  };
  pen.beginPath();
  pen.rect(0, 0, width, height);
  for (let x = 1; x < width; x++) {
    for (const [top, bottom] of runs(height, (y) => isShut(x - 1, y, EAST_DOOR))) {
      pen.moveTo(x, top);
      pen.lineTo(x, bottom);
    }
  }
  for (let y = 1; y < height; y++) {
    for (const [left, right] of runs(width, (x) => isShut(x, y - 1, SOUTH_DOOR))) {
      pen.moveTo(left, y);
      pen.lineTo(right, y);
    }
  }
  pen.lineWidth = Math.min(0.14, 3 / pitch);
  pen.strokeStyle = INK.wall;
  pen.stroke();
}

/** Where each unbroken wall along a line starts and ends. One stroke is quicker than many. */
function* runs(length: number, isWall: (at: number) => boolean) {
  for (let at = 0; at < length; at++) {
    const start = at;
    while (at < length && isWall(at)) at++;
    if (at > start) yield [start, at] as const;
  }
}

/** Each breach is framed, and bears its rule's number. Rule 3 is about a block of four squares. */
function paintProblems(brush: Brush, problems: Problem[]) {
  const labels = new Map<string, [x: number, y: number, rules: Set<number>]>();
  for (const { rule, col, row } of problems) {
    if (col === null || row === null) continue;
    const side = rule === 3 ? 2 : 1;
    brush.frame(col, row, side, INK.fault, 0.45);
    const place = `${col},${row},${side}`;
    const rules = labels.get(place)?.[2] ?? new Set();
    labels.set(place, [col + side / 2, row + side / 2, rules.add(rule)]);
  }
  for (const [x, y, rules] of brush.pitch >= 12 ? labels.values() : []) {
    brush.text([...rules].join(), x, y, rules.size > 1 ? 0.45 : 0.6, INK.black);
  }
}
