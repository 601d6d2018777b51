/** The show, which follows from the choices. Nothing here ever changes them. */

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Choices, Extent, Loaded, Moment, Picture } from "../python/calls";
import { python } from "../python/python";
import { choices, rival } from "./choices";
import { isDrawing } from "./drawing";
import { mazeChoices } from "./maze";
import { messageOf, Superseded } from "./notice";
import { openTopic, tab } from "./place";
import { begin, extent, isCalm, isPlaying, suspend, view } from "./playback";
import { askedRun, attemptOf, entrant, ownSets, sandbox } from "./solvers";

/** Where a show begins. "here" is where the show before it stood. */
export type Cue = "start" | "robot" | "end" | "here" | Moment;
type Request = { chosen: Choices; solvers: string[]; sets: string };

const RESTART_MS = 2000; // longer than Python takes to start
const REHEARSAL_MS = 6; // at a time, as frames and clicks wait for the same Python
const STROKE_PAUSE_MS = 250;

/** What the panel shows in place of the show: a solution, or a board's run. */
export const override = signal<Picture | null>(null);

/** The solvers that play. Draw takes the automatic one, so that no stroke waits for a slow one. */
export const playing = computed(() => {
  if (tab.value === "draw" || openTopic.value === "solutions") return [""];
  return openTopic.value === "race" ? [choices.value.solver, rival.value] : [choices.value.solver];
});

/** The file whose union-find builds the maze that plays. A race or a drawing needs a whole maze. */
export const painting = computed(() =>
  tab.value === "draw" || (openTopic.value || "steps") !== "steps" ? "" : ownSets.value,
);

const replays = signal(0);
/** All that the show depends on. It is text, so that it changes only when its content does. */
const wanted = computed(() => {
  const { panel, theme, seed } = choices.value;
  const chosen = { ...mazeChoices(choices.value), panel, theme, seed };
  const [solvers, sets] = [playing.value, painting.value];
  const runs = [replays.value, ...[...solvers, sets].map(askedRun)];
  return JSON.stringify({ chosen, solvers, sets, runs });
});
const answered = signal({ request: "", problem: "" });

export const isLoading = computed(() => answered.value.request !== wanted.value);
/** Why the choices make no show. They stay as they are, for the user to put right. */
export const problem = computed(() => (isLoading.value ? "" : answered.value.problem));
/** Whether the rest of the show is being worked out. That waits while something else is shown. */
export const isRehearsing = computed(
  () => !(isLoading.value || problem.value || override.value || extent.value.isWhole),
);

let givenCue: Cue | undefined;
let cue: Cue = "start";

/** Makes a change, and has its show begin at the cue, even if that is the same show. */
export function withCue(next: Cue, change: () => void) {
  batch(() => {
    givenCue = next;
    change();
    replays.value++;
  });
}

/** The moment at which the show stands still, or will once it has loaded. */
export function pausedAt() {
  if (isPlaying.value) return null;
  if (isLoading.value && cue !== "here") return typeof cue === "object" ? cue : null;
  return view.value && !view.value.isOver ? view.value : null;
}

function takeCue() {
  const isStill = tab.value === "draw" || (isCalm && tab.value === "watch");
  // A new theme carries on where the show stood, but a show that has not loaded stands nowhere.
  if (givenCue !== "here" || !isUnderWay) cue = givenCue ?? "start";
  if (cue === "start" && isStill) cue = "end";
  if (givenCue !== "here") isPlaying.value = !isCalm && (cue === "start" || cue === "robot");
  givenCue = undefined;
}

function momentOf(loaded: Loaded): Moment {
  if (typeof cue === "object") return cue;
  if (cue === "here") return view.value ?? { at: 0, refused: 0 };
  return { at: { start: 0, robot: loaded.robot, end: Infinity }[cue], refused: 0 };
}

let isUnderWay = false;
/** Ends the work on a show that is no longer wanted, if that takes longer than a new start. */
let abandon = () => {};

async function abandonable<Result>(work: () => Promise<Result>, stop: () => void) {
  const began = performance.now();
  let timer: number | undefined;
  abandon = () => {
    timer ??= window.setTimeout(stop, began + RESTART_MS - performance.now());
  };
  try {
    return await work();
  } finally {
    clearTimeout(timer);
    abandon = () => {};
  }
}

async function load(request: string) {
  const { chosen, solvers, sets }: Request = JSON.parse(request);
  const checkWanted = () => {
    if (request !== wanted.value) throw new Superseded();
  };
  await python.start();
  // A show holds Python up, so it waits until the user has stopped drawing.
  while (tab.value === "draw") {
    await new Promise((wake) => setTimeout(wake, STROKE_PAUSE_MS));
    if (!isDrawing.value) break;
  }
  const entrants: Awaited<ReturnType<typeof entrant>>[] = [];
  const stop = () => sandbox.stop(new Superseded());
  const painted = sets ? await abandonable(() => attemptOf(sets, chosen), stop) : null;
  for (const solver of solvers) {
    checkWanted();
    entrants.push(await abandonable(() => entrant(solver, chosen), stop));
  }
  checkWanted();
  const loaded = await abandonable(
    () => python.callOnce("load", [chosen, entrants, painted]),
    () => python.restart(),
  );
  const moment = momentOf(loaded);
  let known: Extent;
  do {
    checkWanted();
    known = await rehearse();
  } while (known.length < moment.at && !known.isWhole);
  checkWanted();
  await begin(loaded, known, moment);
}

const rehearse = () => python.callOnce("rehearse", [REHEARSAL_MS]);

/** Works out the next piece of the show that is on screen. Returns a way to ignore the answer. */
function rehearseOn() {
  let isWanted = true;
  rehearse().then(
    (known) => {
      if (isWanted) extent.value = known;
    },
    (error) => {
      if (isWanted) fail(wanted.value, error);
    },
  );
  return () => {
    isWanted = false;
  };
}

function fail(request: string, error: unknown) {
  suspend();
  answered.value = { request, problem: messageOf(error) };
  isPlaying.value = false;
}

async function follow() {
  isUnderWay = true;
  while (isLoading.value) {
    const request = wanted.value;
    try {
      await load(request);
      answered.value = { request, problem: "" };
    } catch (error) {
      if (error instanceof Superseded || request !== wanted.value) continue;
      fail(request, error);
    }
  }
  isUnderWay = false;
}

export function startShows() {
  effect(() => {
    wanted.value;
    untracked(() => {
      takeCue();
      suspend();
      override.value = null;
      answered.value = { request: "", problem: "" };
      if (isUnderWay) abandon();
      else follow();
    });
  });
  effect(() => {
    extent.value; // so each answer asks for the next
    if (isRehearsing.value) return rehearseOn();
  });
  tab.subscribe(() => {
    override.value = null;
  });
}
