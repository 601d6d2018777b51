/** The game's clock. Python makes every frame, and the stage shows it in place of the show. */

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { catalogue } from "../catalogue";
import type { Choices } from "../python/calls";
import { python } from "../python/python";
import { choices } from "../state/choices";
import { paintingChoices, randomSeed } from "../state/maze";
import { messageOf, Superseded } from "../state/notice";
import { tab } from "../state/place";
import { override } from "../state/show";
import { storedForBrowser, storedForTab } from "../state/storage";
import { Controls } from "./controls";

const LONGEST_FRAME_MS = 100;

/** The highest level that the player has come to by winning all of those before it. */
export const reached = storedForBrowser("levelReached", 1);
/** The level that is being played, or 0 for the page's own maze. */
export const level = storedForTab("level", reached.value);
const levelSeed = storedForTab("levelSeed", String(randomSeed()));
/** Those of a level that is won and still cheers. If that is cut short, the next one opens. */
const earnedStars = storedForTab("earnedStars", 0);
/** The level that has just been won, which is still told of during the next. */
export const win = signal<{ level: number; stars: number } | null>(null);
/** Each new round starts the maze again. */
const round = signal(0);
export const status = signal("");
/** What is being played, and anything that the player should know of it. */
export const heading = signal({ title: "", note: "" });

/** All that decides the game, beside its level. A level has a maze of its own. */
export const gameChoices = computed((): Choices => {
  const { panel, theme, builder, name } = choices.value;
  if (!level.value) return { ...paintingChoices(choices.value), name };
  return { ...catalogue.defaults, panel, theme, builder, seed: levelSeed.value };
});

export function startGame(number: number, seed = String(randomSeed())) {
  batch(() => {
    level.value = number;
    levelSeed.value = seed;
    win.value = null;
    startAgain();
  });
}

export function startAgain() {
  batch(() => {
    earnedStars.value = 0;
    round.value++;
  });
}

/** A lost level is played again, in a new maze. */
function goOnFrom(number: number, stars: number) {
  batch(() => {
    startGame(stars ? number + 1 : number);
    if (stars) win.value = { level: number, stars };
  });
}

/** It is text, so that it changes only when its content does. */
const wish = computed(() => JSON.stringify([gameChoices.value, level.value, round.value]));
/** The game that is wanted, if any. Each change makes a new one, as for a show. */
const wanted = computed(() => (tab.value === "play" ? { wish: wish.value } : null));
const shown = signal<typeof wanted.value>(null);
export const isStarting = computed(() => Boolean(wanted.value) && shown.value !== wanted.value);

export function startGames() {
  effect(() => {
    if (!wanted.value) return;
    const stop = new AbortController();
    untracked(() => play(gameChoices.value, level.value, stop.signal));
    return () => stop.abort();
  });
}

/** Plays one maze until the signal aborts. A level that ends brings on the next round. */
async function play(chosen: Choices, number: number, signal: AbortSignal) {
  if (earnedStars.value) return goOnFrom(number, earnedStars.value);
  const controls = new Controls(signal);
  status.value = "Starting…";
  heading.value = { title: "", note: "" };
  try {
    const started = await python.call("game.start", [chosen, number]);
    if (!signal.aborted) heading.value = started;
    let then = await nextFrame();
    while (!signal.aborted) {
      const now = await nextFrame();
      if (signal.aborted) return;
      const ms = Math.min(now - then, LONGEST_FRAME_MS);
      then = now;
      const { held, isSwiped } = controls;
      const view = await python.callOnce("game.advance", [ms, controls.take(), held, isSwiped]);
      if (signal.aborted) return;
      batch(() => {
        override.value = view.picture;
        status.value = view.caption;
        shown.value = wanted.value;
      });
      if (number) earnedStars.value = view.stars;
      if (view.stars && number === reached.value) reached.value++;
      if (view.isOver) return number ? goOnFrom(number, view.stars) : undefined;
    }
  } catch (error) {
    if (signal.aborted) return;
    override.value = null;
    if (error instanceof Superseded) return void round.value++;
    status.value = messageOf(error);
    shown.value = wanted.value;
  }
}

const nextFrame = async () => Math.round(await new Promise<number>(requestAnimationFrame));
