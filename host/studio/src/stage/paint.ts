/** Paints the plan of a maze. The unit is one room. */

import { BLACK, GOAL, type Lesson, type Plan, type Problem } from "../python/calls";
import { Brush, INK, type Pen } from "./brush";
import { paintBuilding } from "./paintBuilding";

export interface Marks {
  lesson?: Lesson | null;
  path?: number[];
  problems?: Problem[];
  cursor?: number;
}

export const MARGIN = 4; // CSS pixels round the plan, for its outer wall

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
    brush.line(path.map(middle), INK.path, 0.16);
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

function paintFloors({ pen, middle, pitch }: Brush, plan: Plan, lesson?: Lesson | null) {
  const gap = pitch > 8 ? 0.5 / pitch : 0;
  pen.fillStyle = INK.grid;
  pen.fillRect(0, 0, plan.width, plan.height);
  plan.cells.forEach((cell, room) => {
    const [x, y] = middle(room);
    const fill = (colour: string) => {
      pen.fillStyle = colour;
      pen.fillRect(x - 0.5 + gap, y - 0.5 + gap, 1 - 2 * gap, 1 - 2 * gap);
    };
    const white = lesson ? INK.dimWhite : INK.white;
    fill(cell & BLACK ? INK.black : plan.squares ? white : INK.floor);
    if (lesson && !(cell & BLACK)) fill(`${lesson.palette[lesson.shades[room] ?? 0]}70`);
  });
}

function paintRim({ pen, pitch }: Brush, plan: Plan) {
  pen.strokeStyle = INK.dimWhite;
  pen.lineWidth = 2 / pitch;
  pen.strokeRect(0, 0, plan.width, plan.height);
}

function paintWalls({ pen, middle, pitch }: Brush, plan: Plan, cells: number[]) {
  pen.beginPath();
  pen.rect(0, 0, plan.width, plan.height);
  cells.forEach((cell, room) => {
    const [x, y] = middle(room);
    for (const [door, dx, dy] of [
      [0b0010, 0.5, -0.5],
      [0b0100, -0.5, 0.5],
    ] as const) {
      if (cell & door) continue;
      pen.moveTo(x + dx, y + dy);
      pen.lineTo(x + 0.5, y + 0.5);
    }
  });
  pen.lineWidth = Math.min(0.14, 3 / pitch);
  pen.strokeStyle = INK.wall;
  pen.stroke();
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
