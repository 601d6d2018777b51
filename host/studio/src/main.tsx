import "./style.css";
import { render } from "preact";
import { App } from "./App";
import { catalogue } from "./catalogue";
import type { Choices } from "./python/calls";
import { adopt, choices } from "./state/choices";
import { openFiles } from "./state/documents";
import { redoChange, undoChange } from "./state/drawing";
import { startLinks } from "./state/link";
import { randomSeed } from "./state/maze";
import { tab } from "./state/place";
import { isCalm, startClock, step, togglePlay, view } from "./state/playback";
import { isLoading, override, startShows, withCue } from "./state/show";

const REST_MS = 4000;

/** The page's own keys, wherever the thing in focus has no use for them. */
function press(event: KeyboardEvent) {
  const target = event.target as Element;
  const key = event.key.toLowerCase();
  if (event.defaultPrevented || target.closest("input[type=text], textarea, .editor")) return;
  if (event.ctrlKey || event.metaKey) {
    if (tab.value !== "draw" || !["z", "y"].includes(key)) return;
    (key === "y" || event.shiftKey ? redoChange : undoChange)();
  } else if (event.altKey || override.value) return;
  else if (key === " " && !target.closest("button, summary, select, input:not([type=range])"))
    togglePlay();
  else if (["arrowleft", "arrowright"].includes(key) && !target.closest("input, select"))
    step(key === "arrowright");
  else return;
  event.preventDefault();
}

/** A button that kept the focus after a click would take the next Space for another click. */
function releaseFocus(event: MouseEvent) {
  const isByPointer = event.detail > 0;
  if (isByPointer) (event.target as Element).closest("button")?.blur();
}

function drop(event: DragEvent) {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (!files.length) return;
  event.preventDefault();
  event.stopPropagation(); // the editor would paste a file into the open one
  openFiles(files);
}

/** Left alone, the page plays one maze after another, as a board does. */
function playOnUntilTouched() {
  const timer = setInterval(() => {
    if (!isLoading.value && view.value?.isOver) adopt({ seed: String(randomSeed()) });
  }, REST_MS);
  // "storage" means that the user is at work in another tab.
  for (const kind of ["pointerdown", "keydown", "input", "drop", "hashchange", "storage"]) {
    addEventListener(kind, () => clearInterval(timer), { once: true, capture: true });
  }
}

addEventListener("keydown", press);
addEventListener("click", releaseFocus, { capture: true });
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", drop, { capture: true });

if (!location.hash && !choices.value.maze && tab.value === "watch") {
  if (!isCalm) playOnUntilTouched();
  // The frames that play while Python starts are of the default show, which then carries on.
  const usual = Object.entries(catalogue.defaults) as [keyof Choices, string][];
  if (usual.every(([key, value]) => choices.value[key] === value)) withCue("here", () => {});
}
startLinks();
startShows();
startClock();
render(<App />, document.body);
