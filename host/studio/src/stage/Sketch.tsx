/** The plan as a thing to draw on, by mouse, touch or keyboard. */

import { useEffect, useRef, useState } from "preact/hooks";
import { BLACK, GOAL, type Plan, type Tool } from "../python/calls";
import { check, endStroke, tool, touch } from "../state/drawing";
import { PlanView } from "./PlanView";
import { MARGIN } from "./paint";

type Point = [number, number];
const ARROWS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
const SIDES = ["north", "east", "south", "west"];
const KEYS: Record<string, Tool> = { s: "start", g: "goal" };
const STRIDE = 0.2; // of a room, between the points that a drag touches

function pointOf(event: PointerEvent, plan: Plan): Point {
  const box = (event.currentTarget as Element).getBoundingClientRect();
  return [
    ((event.clientX - box.left - MARGIN) / (box.width - 2 * MARGIN)) * plan.width,
    ((event.clientY - box.top - MARGIN) / (box.height - 2 * MARGIN)) * plan.height,
  ];
}

/** A press takes the nearest wall. A drag takes only those that it runs along or across. */
function touchAt([x, y]: Point, plan: Plan, isDrag: boolean) {
  if (x < 0 || y < 0 || x >= plan.width || y >= plan.height) return;
  const gaps = [y % 1, 1 - (x % 1), 1 - (y % 1), x % 1];
  const [nearest = 0, next = 0] = gaps.toSorted((a, b) => a - b);
  const isOnWalls = tool.value === "wall" && !plan.squares;
  if (isDrag && isOnWalls && (nearest > 0.22 || next < 0.3)) return;
  touch(Math.floor(y) * plan.width + Math.floor(x), gaps.indexOf(nearest));
}

function describe(plan: Plan, room: number) {
  const cell = plan.cells[room] ?? 0;
  const open = SIDES.filter((_, heading) => cell & (1 << heading));
  return [
    `Column ${room % plan.width}, row ${Math.floor(room / plan.width)}`,
    room === plan.start && "start",
    cell & GOAL && "goal",
    plan.squares ? (cell & BLACK ? "black" : "white") : `open to ${open.join(", ") || "no side"}`,
  ]
    .filter(Boolean)
    .join("; ");
}

export function Sketch({ plan }: { plan: Plan }) {
  const last = useRef<Point | null>(null);
  const [place, setPlace] = useState<number>();
  const cursor = place === undefined ? undefined : Math.min(place, plan.cells.length - 1);

  const drag = (event: PointerEvent) => {
    if (!last.current || !event.isPrimary) return;
    const [[x, y], [u, v]] = [last.current, pointOf(event, plan)];
    const count = Math.ceil(Math.hypot(u - x, v - y) / STRIDE);
    for (let at = 1; at <= count; at++) {
      touchAt([x + ((u - x) * at) / count, y + ((v - y) * at) / count], plan, true);
    }
    last.current = [u, v];
  };
  const lift = () => {
    if (last.current) endStroke();
    last.current = null;
  };
  useEffect(() => lift, []); // the plan can leave the screen in the middle of a stroke
  const press = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const room = cursor ?? 0;
    const heading = ARROWS.indexOf(event.key);
    const what = [" ", "Enter"].includes(event.key) ? tool.value : KEYS[event.key.toLowerCase()];
    if (heading < 0 && !what) return;
    event.preventDefault();
    setPlace(room);
    if (heading >= 0 && !(event.shiftKey && !plan.squares)) {
      const column = (room % plan.width) + ([0, 1, 0, -1][heading] ?? 0);
      const beyond = room + ([-plan.width, 1, plan.width, -1][heading] ?? 0);
      if (column >= 0 && column < plan.width && beyond in plan.cells) setPlace(beyond);
    } else if (heading >= 0 || what !== "wall" || plan.squares) {
      touch(room, Math.max(0, heading), what ?? "wall");
      endStroke();
    }
  };

  return (
    <>
      <PlanView
        plan={plan}
        marks={{ problems: check.value?.problems, cursor }}
        role="application"
        aria-label="The maze to draw on"
        aria-describedby="drawing-keys"
        tabIndex={0}
        onPointerDown={(event) => {
          if (event.button || !event.isPrimary) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          setPlace(undefined);
          last.current = pointOf(event, plan);
          touchAt(last.current, plan, false);
        }}
        onPointerMove={drag}
        onPointerUp={lift}
        onPointerCancel={lift}
        onKeyDown={press}
        onFocus={(event) => event.currentTarget.matches(":focus-visible") && setPlace(cursor ?? 0)}
      />
      <p class="unseen" aria-live="polite">
        {cursor === undefined ? "" : describe(plan, cursor)}
      </p>
    </>
  );
}
