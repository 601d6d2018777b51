/** Paints what a builder does: its union-find, and the door that it tries. */

import { BLACK, type Building, type Door, type Plan } from "../python/calls";
import { type Brush, INK, LEGIBLE, type Point } from "./brush";

const LEAST_PITCH = 4; // CSS pixels of a room, below which arrows would only hide the paints
const AROUND: Point[] = [
  [-1, -1],
  [1, 1],
  [1, -1],
  [-1, 1],
  [0, -1],
  [0, 1],
  [-2, 0],
  [2, 0],
];

export function paintBuilding(
  brush: Brush,
  plan: Plan,
  { parents, door, isRefused, roots }: Building,
) {
  const colour = isRefused ? INK.fault : INK.path;
  for (const room of door ?? []) {
    brush.frame(room % plan.width, Math.floor(room / plan.width), 1, colour, 0.3);
  }
  if (parents && brush.pitch >= LEAST_PITCH) paintSets(brush, plan, parents);
  if (door) paintDoor(brush, door, colour);
  if (brush.pitch >= LEGIBLE) {
    plan.cells.forEach((cell, room) => {
      const [x, y] = brush.middle(room);
      if (!(cell & BLACK)) brush.text(String(room), x - 0.24, y - 0.3, 0.24, INK.text);
    });
  } else if (door) {
    // The rooms are too small for numbers, so those that the reason names are pointed out.
    paintCallouts(brush, plan, door, roots, colour);
  }
}

/** An arrow from each room to its parent, and on each root the size of its set. */
function paintSets(brush: Brush, plan: Plan, parents: number[]) {
  const rooms = parents.length;
  parents.forEach((parent, room) => {
    if (parent < rooms) brush.arrow(room, parent);
  });
  parents.forEach((parent, room) => {
    if ((plan.cells[room] ?? 0) & BLACK) return;
    if (parent > rooms + 1) brush.badge(room, INK.text, String(parent - rooms));
  });
}

function paintDoor(brush: Brush, [first, second]: Door, colour: string) {
  const [[x, y], [u, v]] = [brush.middle(first), brush.middle(second)];
  const [across, down] = [(v - y) * 0.38, (u - x) * 0.38];
  const [cx, cy] = [(x + u) / 2, (y + v) / 2];
  const ends: Point[] = [
    [cx - across, cy - down],
    [cx + across, cy + down],
  ];
  brush.line(ends, colour, Math.max(0.16, 3 / brush.pitch));
}

/** Each room gets a label at the end of a line, in the first free place that is on the plan. */
function paintCallouts(brush: Brush, plan: Plan, door: Door, roots: number[], colour: string) {
  const [reach, halfWidth, halfHeight] = [34 / brush.pitch, 30 / brush.pitch, 10 / brush.pitch];
  const named = [...new Set([...door, ...roots])];
  const taken: Point[] = named.map(brush.middle);
  const isFree = ([x, y]: Point) =>
    x >= halfWidth &&
    x <= plan.width - halfWidth &&
    y >= halfHeight &&
    y <= plan.height - halfHeight &&
    taken.every(([u, v]) => Math.abs(u - x) > 2 * halfWidth || Math.abs(v - y) > 2 * halfHeight);
  for (const room of named) {
    const [x, y] = brush.middle(room);
    const places = [1, 2, 3].flatMap((far) =>
      AROUND.map(([dx, dy]): Point => [x + dx * far * reach, y + dy * far * reach]),
    );
    const place = places.find(isFree) ?? [x, y];
    taken.push(place);
    const isDoor = door.includes(room);
    brush.line([[x, y], place], isDoor ? colour : INK.text, 2 / brush.pitch);
    brush.label(isDoor ? String(room) : `root ${room}`, place, isDoor ? colour : INK.text);
  }
}
