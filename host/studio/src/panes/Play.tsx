import "../game/game.css";
import { Button, counted, named, Segments, Select } from "../controls";
import { heading, level, reached, startAgain, startGame, status, win } from "../game/game";
import { NewMaze, PanelChoice } from "./fields";

/** A link's level may lie beyond those that the player has reached. */
function LevelChoice() {
  const numbers = Array.from({ length: reached.value }, (_, index) => index + 1);
  return (
    <Select
      label="Level"
      options={named([...new Set([...numbers, level.value])].map(String))}
      value={String(level.value)}
      onChange={(number) => startGame(Number(number))}
    />
  );
}

export function Play() {
  const { title, note } = heading.value;
  const [number, won] = [level.value, win.value];
  return (
    <>
      <h2>{number ? `Level ${number}` : title || "This maze"}</h2>
      {note && <p>{note}</p>}
      <p class="game-status" role="status">
        {status}
      </p>
      {won && (
        <p class="game-win">
          <span aria-hidden="true">{"★".repeat(won.stars)}</span> You won level {won.level}, with{" "}
          {counted(won.stars, "star")}.
        </p>
      )}
      <Segments
        label="What to play"
        options={[
          ["levels", "Levels"],
          ["maze", "This maze"],
        ]}
        value={number ? "levels" : "maze"}
        onChange={(what) => {
          if (what === "maze" || !number) startGame(what === "maze" ? 0 : reached.value);
        }}
      />
      <p>
        You are the white robot, and the goal is green. To steer,{" "}
        <span class="keys">
          press the arrows or <kbd>W</kbd> <kbd>A</kbd> <kbd>S</kbd> <kbd>D</kbd>, or{" "}
        </span>
        swipe on the panel. The shortest way earns three stars.
      </p>
      <div class="fields lead">
        <PanelChoice />
        {number > 0 && <LevelChoice />}
      </div>
      <Button isMain onClick={startAgain}>
        Start again
      </Button>
      {!number && <NewMaze />}
    </>
  );
}
