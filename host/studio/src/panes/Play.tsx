import "../game/game.css";
import { useEffect } from "preact/hooks";
import { Button, Segments } from "../controls";
import { level, play, round, status } from "../game/game";
import { choices } from "../state/choices";
import { mazeChoices, mazeName } from "../state/maze";
import { isPlaying } from "../state/playback";
import { NewMaze, PanelChoice } from "./fields";

export function Play() {
  const { panel, theme, seed } = choices.value;
  const chosen = JSON.stringify({ ...mazeChoices(choices.value), panel, theme, seed });
  const number = level.value;

  useEffect(() => {
    const stop = new AbortController();
    // A list that kept the focus after a choice would take the arrows for itself.
    if (document.activeElement instanceof HTMLSelectElement) document.activeElement.blur();
    play(JSON.parse(chosen), number, stop.signal);
    return () => stop.abort();
  }, [chosen, number, round.value]);

  useEffect(() => {
    const wasPlaying = isPlaying.peek();
    return () => {
      isPlaying.value = wasPlaying;
    };
  }, []);

  return (
    <>
      <h2>{number ? `Level ${number}` : mazeName.value}</h2>
      <p class="game-status" role="status">
        {status}
      </p>
      <Segments
        label="What to play"
        options={[
          ["maze", "This maze"],
          ["levels", "Levels"],
        ]}
        value={number ? "levels" : "maze"}
        onChange={(what) => {
          level.value = what === "maze" ? 0 : number || 1;
        }}
      />
      <p>
        You are the white robot, and the goal pulses. Steer with the arrows or <kbd>W</kbd>{" "}
        <kbd>A</kbd> <kbd>S</kbd> <kbd>D</kbd>, or swipe on the panel. The shortest way earns three
        stars.
      </p>
      <div class="fields">
        <div class="wide">
          <PanelChoice />
        </div>
      </div>
      <Button isMain onClick={() => round.value++}>
        Start again
      </Button>
      {!number && <NewMaze />}
    </>
  );
}
