/** The fields for the choices that several panes offer. */

import { batch } from "@preact/signals";
import { catalogue } from "../catalogue";
import { Button, named, type Option, Select, Text } from "../controls";
import { choices, choose } from "../state/choices";
import { mazeName, newMaze } from "../state/maze";
import { pace } from "../state/playback";
import {
  chooseSets,
  chooseSolver,
  isFile,
  ownSets,
  setsFiles,
  solverFiles,
} from "../state/solvers";

export const solverOptions = (): Option[] => [
  ["", "automatic"],
  ...named([...catalogue.solvers, ...solverFiles.value]),
];

export function PanelChoice() {
  return (
    <Select
      label="Panel"
      options={named(catalogue.panels)}
      value={choices.value.panel}
      onChange={(panel) => choose({ panel })}
    />
  );
}

export function SolverChoice() {
  return (
    <Select
      label="Solver"
      options={solverOptions()}
      value={choices.value.solver}
      onChange={chooseSolver}
    />
  );
}

function chooseBuilder(builder: string) {
  if (isFile(builder)) return chooseSets(builder);
  batch(() => {
    ownSets.value = "";
    choose({ builder });
  });
}

export function BuilderChoice() {
  const { builder, maze } = choices.value;
  return (
    <Select
      label="Builder"
      options={named([...catalogue.builders, ...setsFiles.value])}
      value={ownSets.value || builder}
      disabled={Boolean(maze)}
      onChange={chooseBuilder}
    />
  );
}

export function LoopsChoice() {
  const { loops, maze } = choices.value;
  return (
    <Text
      label="Loops"
      placeholder="0"
      value={loops}
      disabled={Boolean(maze)}
      onChange={(loops) => choose({ loops })}
    />
  );
}

export function SizeChoice() {
  const { size, maze } = choices.value;
  return (
    <Text
      label="Size"
      placeholder="fill the panel"
      value={size}
      disabled={Boolean(maze)}
      onChange={(size) => choose({ size })}
    />
  );
}

/** The button, with a word on why the user's own maze has no builder, size or loops. */
export function NewMaze({ isMain }: { isMain?: boolean }) {
  return (
    <>
      {choices.value.maze && (
        <p>
          This is your own maze, <strong>{mazeName.value}</strong>. After a new maze, Undo in Draw
          brings it back.
        </p>
      )}
      <Button isMain={isMain} onClick={newMaze}>
        New maze
      </Button>
    </>
  );
}

/** Each step of the slider changes the pace by the same factor. */
export function Speed() {
  const ms = pace.value;
  const notches = 10 * Math.log(catalogue.mostPace);
  return (
    <label class="field wide">
      <span>
        Speed <span class="aside">{ms} ms a step</span>
      </span>
      <input
        type="range"
        max={Math.floor(notches) - 20}
        value={Math.round(notches - 10 * Math.log(ms))}
        onInput={(event) =>
          choose({
            pace: String(Math.round(Math.exp((notches - event.currentTarget.valueAsNumber) / 10))),
          })
        }
      />
    </label>
  );
}
