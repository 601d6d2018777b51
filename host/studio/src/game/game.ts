/** The game's clock. Python makes every frame, and the stage shows it in place of the show. */

import { batch, signal } from "@preact/signals";
import type { Choices } from "../python/calls";
import { python } from "../python/python";
import { randomSeed } from "../state/maze";
import { messageOf, Superseded } from "../state/notice";
import { isPlaying } from "../state/playback";
import { override } from "../state/show";
import { Controls } from "./controls";

const LONGEST_FRAME_MS = 100;

/** The level that is being played, or 0 for the page's own maze. */
export const level = signal(0);
/** Each new round starts the maze again. */
export const round = signal(0);
export const status = signal("");

/** Plays one maze until the signal aborts. A level that ends brings on the next round. */
export async function play(chosen: Choices, number: number, signal: AbortSignal) {
  const controls = new Controls(signal);
  status.value = "Starting…";
  try {
    await python.call("game.start", [chosen, number, randomSeed()]);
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
        isPlaying.value = false; // the show would share Python with the game
        override.value = view.picture;
        status.value = view.caption;
      });
      if (view.isOver) return number ? goOn(view.stars > 0) : undefined;
    }
  } catch (error) {
    if (signal.aborted) return;
    if (error instanceof Superseded) round.value++;
    else status.value = messageOf(error);
  }
}

function goOn(isWon: boolean) {
  batch(() => {
    if (isWon) level.value++;
    round.value++;
  });
}

const nextFrame = async () => Math.round(await new Promise<number>(requestAnimationFrame));
