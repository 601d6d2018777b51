import { useState } from "preact/hooks";
import { catalogue } from "../catalogue";
import { Button, counted, FileButton, type Option, Segments, Select, Text } from "../controls";
import type { Check } from "../python/calls";
import { choices, redoable, undoable } from "../state/choices";
import {
  leaveUnread,
  NOTHING_GIVEN,
  openFiles,
  printWorksheet,
  saveMaze,
  unread,
} from "../state/documents";
import {
  check,
  drawn,
  newDrawing,
  redoChange,
  redraw,
  renameMaze,
  resize,
  shapeAsPicture,
  shapeAsWords,
  tool,
  undoChange,
} from "../state/drawing";
import { sharePuzzle } from "../state/link";
import { isChanging } from "../state/maze";

const RULES = [
  "The corners are black.",
  "No two white squares touch along a border.",
  "There is no 2x2 block of white.",
  "There is one entrance, on the border.",
];
const FORM_NAMES: Record<string, string> = {
  contest: "contest text (.txt)",
  map: "mms map (.map)",
  maz: "binary (.maz)",
  num: "numbers (.num)",
  bw: "black and white (.txt)",
  png: "picture (.png)",
};
const FORMS: Option[] = [
  ...catalogue.forms.map((form): Option => [form, FORM_NAMES[form] ?? form]),
  ["worksheet", "worksheet (.svg)"],
  ["answer", "its answer (.svg)"],
];

function Findings({ found, hasRules }: { found: Check; hasRules: boolean }) {
  const route = found.shortest_moves;
  return (
    <ul class="reasons" aria-label="Checks" aria-live="polite">
      <li class={route === null ? "bad" : "good"}>
        {route !== null
          ? `The shortest route has ${counted(route, "move")}.`
          : found.goals
            ? "No goal can be reached."
            : "There is no goal."}
        <span class="aside">
          {counted(found.loops, "loop")}
          {found.sealed_off > 0 && `, ${found.sealed_off} sealed off`}
        </span>
      </li>
      {hasRules &&
        RULES.map((words, index) => {
          const breaches = found.problems.filter(({ rule }) => rule === index + 1);
          const first = breaches[0];
          return (
            <li key={words} class={first ? "bad" : "good"}>
              {index + 1}. {words}
              {first && (
                <span class="aside">
                  Broken in {counted(breaches.length, "place")}
                  {first.row !== null && `, first at column ${first.col}, row ${first.row}`}
                </span>
              )}
            </li>
          );
        })}
    </ul>
  );
}

/** Asks for the start, the goals or the wall of a file that does not show them. */
function ReadAgain({ file, problem }: { file: File; problem: string }) {
  const [given, setGiven] = useState(NOTHING_GIVEN);
  const field = (key: keyof typeof given, label: string, placeholder: string) => (
    <Text
      label={label}
      placeholder={placeholder}
      value={given[key]}
      onChange={(text) => setGiven((old) => ({ ...old, [key]: text }))}
    />
  );
  return (
    <section class="card" aria-label="Read again">
      <p>{problem}</p>
      <div class="fields three">
        {field("start", "Start", "0,0")}
        {field("goals", "Goal", "4,4")}
        {field("wall", "Wall", "#")}
      </div>
      <div class="row">
        <Button onClick={() => openFiles([file], given)}>Read it again</Button>
        <Button onClick={() => leaveUnread(file)}>Leave it</Button>
      </div>
    </section>
  );
}

/** The form that is preselected is the maze's own kind, which loses nothing. */
function Save({ squares }: { squares: boolean }) {
  const [picked, setPicked] = useState<{ form: string; squares: boolean }>();
  const form = picked?.squares === squares ? picked.form : squares ? "bw" : "contest";
  return (
    <div class="row ends">
      <Select
        label="Form"
        options={FORMS}
        value={form}
        onChange={(form) => setPicked({ form, squares })}
      />
      <Button onClick={() => saveMaze(form)}>Save</Button>
    </div>
  );
}

function Shapes() {
  const [words, setWords] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    shapeAsWords(words);
  };
  return (
    <>
      <h3>A maze in a shape</h3>
      <form class="row ends" onSubmit={submit}>
        <Text label="Words" placeholder="Mia" value={words} onChange={setWords} />
        <button type="submit" class="button">
          Spell them
        </button>
      </form>
      <FileButton onFiles={([file]) => file && shapeAsPicture(file)}>
        Take a picture's shape
      </FileButton>
      <p class="hint">Words fill your panel if they fit. A picture takes the size on screen.</p>
    </>
  );
}

export function Draw() {
  const maze = drawn.value;
  const squares = maze?.squares ?? false;
  const [unclear] = unread.value;
  return (
    <>
      {unclear && <ReadAgain key={unclear.file} {...unclear} />}
      <Segments
        label="Tool"
        options={[
          ["wall", squares ? "Square" : "Wall"],
          ["start", "Start"],
          ["goal", "Goal"],
        ]}
        value={tool.value}
        onChange={(chosen) => {
          tool.value = chosen;
        }}
      />
      <div class="row">
        <Button disabled={!undoable.value.length && !isChanging.value} onClick={undoChange}>
          Undo
        </Button>
        <Button disabled={!redoable.value.length && !isChanging.value} onClick={redoChange}>
          Redo
        </Button>
        <Button onClick={() => redraw("blank")}>Clear</Button>
      </div>
      {check.value && <Findings found={check.value} hasRules={squares} />}
      <div class="fields lead">
        <Select
          label="Made of"
          options={[
            ["rooms", "rooms and walls"],
            ["squares", "black and white squares"],
          ]}
          value={squares ? "squares" : "rooms"}
          onChange={(kind) => redraw(kind === "squares" ? kind : "rooms")}
        />
        <Text label="Size" value={maze ? `${maze.width}x${maze.height}` : ""} onChange={resize} />
      </div>
      <div class="row ends">
        <Text label="Name" placeholder="maze" value={choices.value.name} onChange={renameMaze} />
        <Button onClick={newDrawing}>New drawing</Button>
      </div>
      <p class="hint keys" id="drawing-keys">
        Click or drag on the plan. By keyboard, the arrows move,{" "}
        {squares ? (
          <>
            <kbd>Space</kbd> flips a square
          </>
        ) : (
          <>
            <kbd>Shift</kbd> and an arrow flip a wall
          </>
        )}
        , <kbd>S</kbd> puts the start and <kbd>G</kbd> a goal.
      </p>
      {choices.value.solver && (
        <p class="hint">
          While you draw, the panel shows the automatic solver. Watch plays {choices.value.solver}.
        </p>
      )}
      <Shapes />
      <h3>Files</h3>
      <Save squares={squares} />
      <div class="row">
        <FileButton multiple onFiles={(files) => files.length && openFiles(files)}>
          Open a file
        </FileButton>
        <Button onClick={printWorksheet}>Print a worksheet</Button>
        <Button onClick={sharePuzzle}>Copy puzzle link</Button>
      </div>
      <p class="hint">You can also drop a maze's file or picture anywhere on the page.</p>
    </>
  );
}
