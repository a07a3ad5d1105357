/**
 * The steps that Undo and Redo go through. The browser stores them, and the server holds the edited
 * maps that they name, so they outlast the page for as long as the studio runs.
 */
import { runsOf } from "./server.js";
import { update } from "./state.js";

/**
 * @typedef {import("./state.js").Level} Level
 *
 * @typedef {object} Edited A map on the server. Later rules repair it, so a save that is taken back loses nothing.
 * @property {number} result
 * @property {number[]} size its width, height and depth
 * @property {string[]} layers
 * @property {number[]} kept the runs of the slots that are kept
 *
 * @typedef {object} Step What to show, whatever the rules are by then.
 * @property {?string} seed null for that of the rules
 * @property {Edited} [edited]
 * @property {Level} [level] the edited map as it was made. It is not stored
 */

const MOST_STEPS = 100;
const MOST_SLOTS_IN_STEPS = 100e6;

/** The start of the token tells this run of the studio from others on the same port. */
const RUN = location.pathname.slice(0, 9);

/** @type {Step[]} */
let steps = [{ seed: null }];
let now = 0;
let isStored = true;

export const currentStep = () => steps[now];

const tell = () => update({ canUndo: now > 0, canRedo: now + 1 < steps.length });

function store() {
  const plain = steps.map(({ seed, edited }) => ({ seed, edited }));
  try {
    localStorage.setItem("history", JSON.stringify({ run: RUN, steps: plain, now }));
    isStored = true;
  } catch {
    isStored = false;
  }
}

/** @param {Step} step */
export function addStep(step) {
  const slots = step.level ? step.level.kept.length : 1;
  const room = Math.max(Math.min(MOST_STEPS, Math.floor(MOST_SLOTS_IN_STEPS / slots)), 2);
  steps = [...steps.slice(0, now + 1), step].slice(-room);
  moveTo(steps.length - 1);
}

/** @param {Level} level */
export function addEdit(level) {
  const { rules: { grid, layers }, result, kept } = level;
  const edited = { result: result.id, size: [grid.width, grid.height, grid.depth], layers, kept: runsOf(kept) };
  addStep({ seed: result.seed, edited, level });
}

/** @param {number} place */
function moveTo(place) {
  now = place;
  store();
  tell();
}

/**
 * False if there is no step that way.
 * @param {-1 | 1} way
 */
export function moveInHistory(way) {
  if (!steps[now + way]) return false;
  moveTo(now + way);
  return true;
}

export function startHistory() {
  try {
    const stored = JSON.parse(localStorage.getItem("history") || "{}");
    if (stored.run === RUN) ({ steps, now } = stored);
  } catch {
    // The browser refuses storage, which store() will find too.
  }
  tell();
  addEventListener("beforeunload", (event) => {
    if (!isStored && steps.some(({ edited }) => edited)) event.preventDefault();
  });
}
