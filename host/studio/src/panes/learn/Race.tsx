import { batch } from "@preact/signals";
import { Button, Select } from "../../controls";
import { python } from "../../python/python";
import { choices, freshName, rival } from "../../state/choices";
import { chosenPlan, inTurn, openMaze, randomSeed } from "../../state/maze";
import { chooseRival, chooseSolver } from "../../state/solvers";
import { BuilderChoice, LoopsChoice, NewMaze, SolverChoice, Speed, solverOptions } from "../fields";

const FOLLOWERS = ["right-hand", "left-hand"];

/** Only a wall follower shows what an island does, so one is entered if neither racer is one. */
function raceToAnIsland() {
  inTurn(async () => {
    const { width, height } = await chosenPlan();
    const island = await python.call("island", [width, height, randomSeed()]);
    batch(() => {
      openMaze(island, freshName("island"));
      const racers = [choices.value.solver, rival.value];
      if (!racers.some((solver) => FOLLOWERS.includes(solver))) chooseSolver("right-hand");
    });
  });
}

export function Race() {
  return (
    <>
      <p>
        Two solvers get the same maze, and take their steps together. Which one walks fewer rooms?
      </p>
      <div class="fields">
        <SolverChoice />
        <Select
          label="Rival"
          options={solverOptions()}
          value={rival.value}
          onChange={chooseRival}
        />
        <BuilderChoice />
        <LoopsChoice />
        <Speed />
      </div>
      <NewMaze isMain />
      <p>
        A wall follower never arrives if the goal is on an island, whose walls do not touch the
        outer wall.
      </p>
      <Button onClick={raceToAnIsland}>Race a wall follower to an island</Button>
    </>
  );
}
