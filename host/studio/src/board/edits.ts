/**
 * What the board holds, and what the user has changed of it.
 *
 * A change is made in the pane, or by choosing something by hand elsewhere on the page. Once such
 * a choice has been installed, discarded or overruled in the pane, it no longer counts.
 */

import { batch, computed, signal } from "@preact/signals";
import { catalogue } from "../catalogue";
import type { Choices } from "../python/calls";
import { choices, touched } from "../state/choices";
import { mazeName, plan } from "../state/maze";
import { files, isFile } from "../state/solvers";
import { storedForBrowser, storedForTab } from "../state/storage";
import type { Edits, Holding, NamedMaze, Wiring } from "./calls";

/** The changes that were made in the pane itself. */
interface Draft extends Partial<Wiring> {
  preset?: string;
  show: Edits["show"];
  ourSolvers?: string[];
  addedSolvers: string[];
  removedSolvers: string[];
  storesThisMaze?: boolean;
  addedMazes: NamedMaze[];
  removedMazes: string[];
}

const UNCHANGED: Draft = {
  show: {},
  addedSolvers: [],
  removedSolvers: [],
  addedMazes: [],
  removedMazes: [],
};
const SHOW_CHOICES = ["theme", "pace", "size", "loops"] as const;
const BOARD_CHOICES = [...SHOW_CHOICES, "builder", "solver", "maze"] as const;

export const holding = signal<Holding | null>(null);
export const draft = storedForTab("boardDraft", UNCHANGED);
/** The board's solvers that are files of this page, so that an edit to one is a change. */
export const linkedSolvers = storedForTab<string[]>("boardSolvers", []);
/** Kept for each preset, and never in a link: a supply is a fact about one desk. */
const wirings = storedForBrowser<Record<string, Wiring>>("wirings", {});
/** The board as it was last read, which a pulled cable does not forget. */
const lastRead = storedForTab("boardLastRead", { isBlank: false, panel: "" });

/** The page's choice, if it counts as a change. */
const chosen = (key: keyof Choices) =>
  touched.value.includes(key) ? choices.value[key] : undefined;

/** A board that has no panel gets the one on screen. */
const preset = computed(() =>
  holding.value?.panel ? (draft.value.preset ?? "") : choices.value.panel,
);

export const storesThisMaze = computed(() => draft.value.storesThisMaze ?? Boolean(chosen("maze")));

function showEdits() {
  const show = { ...draft.value.show };
  for (const key of SHOW_CHOICES) show[key] = chosen(key) ?? show[key];
  const builder = chosen("builder");
  return builder ? { ...show, builders: [builder] } : show;
}

/** A solver that is chosen on the page takes the place of ours. The owner's files stay. */
function solverEdits() {
  const { ourSolvers, addedSolvers, removedSolvers } = draft.value;
  const solver = chosen("solver");
  const held = holding.value?.solvers.map(({ name }) => name) ?? [];
  const names = [
    ...linkedSolvers.value.filter((name) => held.includes(name) && !removedSolvers.includes(name)),
    ...addedSolvers,
    ...(solver && isFile(solver) ? [solver] : []),
  ];
  return {
    our_solvers: solver ? catalogue.solvers.filter((name) => name === solver) : ourSolvers,
    added_solvers: Object.fromEntries(
      Object.entries(files.value).filter(([name]) => names.includes(name)),
    ),
    removed_solvers: removedSolvers,
  };
}

export const edits = computed((): Edits => {
  const { wiring, supply, addedMazes, removedMazes } = draft.value;
  const token = storesThisMaze.value && (choices.value.maze || plan.value?.token);
  return {
    preset: preset.value,
    ...(preset.value ? wirings.value[preset.value] : { wiring, supply }),
    show: showEdits(),
    ...solverEdits(),
    added_mazes: [...(token ? [{ name: mazeName.value, token }] : []), ...addedMazes],
    removed_mazes: removedMazes,
  };
});

/** A change made in the pane, which overrules these choices of the page. */
export function edit(changes: Partial<Draft>, ...overruled: (keyof Choices)[]) {
  batch(() => {
    draft.value = { ...draft.value, ...changes };
    touched.value = touched.value.filter((key) => !overruled.includes(key));
  });
}

export function editShow(changes: Edits["show"], ...overruled: (keyof Choices)[]) {
  edit({ show: { ...draft.value.show, ...changes } }, ...overruled);
}

/** What the page's chosen solver has changed so far stays, as the pane's own change. */
export function editSolvers(changes: Partial<Draft>) {
  const { our_solvers, added_solvers } = edits.value;
  edit({ ourSolvers: our_solvers, addedSolvers: Object.keys(added_solvers), ...changes }, "solver");
}

export function editWiring(changes: Partial<Wiring>, name = preset.value) {
  if (!name) return edit(changes);
  const before = wirings.value[name] ?? { wiring: "", supply: "" };
  wirings.value = { ...wirings.value, [name]: { ...before, ...changes } };
}

export function discardEdits() {
  batch(() => {
    draft.value = UNCHANGED;
    linkedSolvers.value = [];
    edit({}, ...BOARD_CHOICES);
  });
}

/** Forgets the edits that an install has stored. A choice that was made while it ran still counts. */
export function settle(installed: Edits, asChosen: Choices) {
  batch(() => {
    draft.value = UNCHANGED;
    linkedSolvers.value = Object.keys(installed.added_solvers);
    edit({}, ...BOARD_CHOICES.filter((key) => choices.value[key] === asChosen[key]));
  });
}

export function hold(read: Holding) {
  const panel = JSON.stringify(read.panel);
  batch(() => {
    // The text of a panel file was made from one panel, and must not be put on another.
    if (panel !== lastRead.value.panel) edit({ wiring: undefined, supply: undefined });
    // A blank board has nothing to lose, so it gets what is on screen, even if a link chose that.
    if (read.isBlank && !lastRead.value.isBlank) {
      const unusual = BOARD_CHOICES.filter((key) => choices.value[key] !== catalogue.defaults[key]);
      touched.value = [...new Set([...touched.value, ...unusual])];
    }
    lastRead.value = { isBlank: read.isBlank, panel };
    holding.value = read;
  });
}
