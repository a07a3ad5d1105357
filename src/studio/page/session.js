/** Follows the saves, draws the map of each step of the history, and makes the edits. */
import { counted } from "./dom.js";
import { Grid } from "./grid.js";
import { Art } from "./picture.js";
import { Forgotten, Lane, ask, runsOf } from "./server.js";
import { currentLevel, follow, state, update } from "./state.js";
import { complain, stopWork, work } from "./work.js";

/**
 * @typedef {import("./state.js").Level} Level
 * @typedef {import("./state.js").Rules} Rules
 * @typedef {import("./state.js").Problem} Problem
 * @typedef {import("./server.js").Result} Result
 *
 * @typedef {object} Step What to show, whatever the rules are by then.
 * @property {?string} seed null for that of the rules
 * @property {Level} [edited] later rules repair this, so a save that is taken back loses nothing
 */

const MOST_STEPS = 100;
const MOST_SLOTS_IN_STEPS = 100e6;

/** @type {Step[]} */
let steps = [{ seed: null }];
let now = 0;

const loading = new Lane(), watching = new Lane(), measuring = new Lane();

/** @param {Rules} rules */
export const noSlots = (rules) => new Uint8Array(rules.grid.cells * rules.layers.length);

/**
 * The kept slots of a level on the map of other rules, which may have another size or other layers.
 * @param {Level} level
 * @param {Rules} rules
 */
function keptUnder({ rules: old, kept }, rules) {
  const moved = noSlots(rules);
  for (let slot = kept.indexOf(1); slot >= 0; slot = kept.indexOf(1, slot + 1)) {
    const layer = rules.layers.indexOf(old.layers[Math.floor(slot / old.grid.cells)]);
    const [x, y, z] = old.grid.position(slot % old.grid.cells);
    if (layer >= 0 && rules.grid.has(x, y) && z < rules.grid.depth) {
      moved[layer * rules.grid.cells + rules.grid.number(x, y, z)] = 1;
    }
  }
  return moved;
}

/** @param {Result} result */
function summary({ text = "", seconds, marks }) {
  if (text.startsWith("repaired")) return `R${text.slice(1).trim()}`;
  if (marks) return "The map keeps the rules";
  return `Drawn in ${seconds < 1 ? `${Math.ceil(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`}`;
}

/**
 * Says why a search gave no map, and then looks for fixes.
 * @param {Result} result
 * @param {Partial<Problem>} more
 * @param {number} ticket
 * @param {AbortSignal} signal
 */
async function explain(result, more, ticket, signal) {
  const titles = {
    impossible: result.marks ? "These cells clash with the rules" : "No map keeps these rules",
    undecided: "No map was found within the limit",
    error: "That cannot be done",
  };
  const title = titles[result.status === "ok" ? "error" : result.status];
  const backdrops = result.files && result.files.length > 0
    ? await Promise.all(result.files.map(({ bytes }) => createImageBitmap(new Blob([bytes]))))
    : undefined;
  signal.throwIfAborted();
  const seeksFixes = result.status !== "error" && !more.isOfEdit;
  const problem = { title, messages: result.messages, text: result.text, result, backdrops, seeksFixes, ...more };
  update({ problem, status: title });
  if (!seeksFixes) return;
  const { fixes } = await ask("fixes", { result: result.id, ticket }, signal);
  update({ problem: { ...problem, fixes, seeksFixes: false } });
}

/**
 * @param {Rules} rules
 * @param {Level} edited
 * @param {number} ticket
 * @param {AbortSignal} signal
 */
async function carry(rules, edited, ticket, signal) {
  const kept = keptUnder(edited, rules);
  const remedies = [{ title: "Leave the edits, and draw the seed", run: () => showSeed(state.seed) }];
  const request = { rules: rules.id, result: edited.result.id, kept: runsOf(kept), ticket };
  try {
    const result = await ask("carry", request, signal);
    if (result.status === "ok") {
      update({ level: { rules, result, isEdited: true, kept }, problem: null, status: summary(result) });
      return;
    }
    const released = { seed: state.seed, edited: { ...edited, kept: noSlots(edited.rules) } };
    if (kept.includes(1)) remedies.unshift({ title: "Release the kept cells", run: () => takeStep(released) });
    await explain(result, { remedies }, ticket, signal);
  } catch (error) {
    if (!(error instanceof Forgotten)) throw error;
    update({ problem: { title: "The studio no longer holds this edited map", remedies } });
  }
}

/** Shows the current step under the current rules. */
function show() {
  const { rules } = state;
  const { edited, seed: chosen } = steps[now];
  const seed = chosen === null && rules ? rules.seed : chosen || state.seed;
  update({ seed, canUndo: now > 0, canRedo: now + 1 < steps.length });
  if (!rules) return;
  work(async (ticket, signal) => {
    if (edited && edited.rules === rules) {
      update({ level: edited, problem: null, status: "Edited" });
    } else if (edited) {
      await carry(rules, edited, ticket, signal);
    } else {
      const result = await ask("generate", { rules: rules.id, seed, ticket }, signal);
      if (result.status === "ok") showDrawn(rules, result);
      else await explain(result, {}, ticket, signal);
    }
  });
}

/**
 * @param {Rules} rules
 * @param {Result} result
 */
function showDrawn(rules, result) {
  const level = { rules, result, isEdited: false, kept: noSlots(rules) };
  update({ level, problem: null, status: summary(result) });
}

/* History */

/** @param {Step} step */
function addStep(step) {
  const slots = step.edited ? step.edited.kept.length : 1;
  const room = Math.max(Math.min(MOST_STEPS, Math.floor(MOST_SLOTS_IN_STEPS / slots)), 2);
  steps = [...steps.slice(0, now + 1), step].slice(-room);
  now = steps.length - 1;
  update({ canUndo: true, canRedo: false });
}

/** @param {Step} step */
function takeStep(step) {
  addStep(step);
  show();
}

/** @param {-1 | 1} way back to undo, forth to redo */
export function travel(way) {
  if (!steps[now + way]) return;
  now += way;
  show();
}

/**
 * @param {string} seed
 * @param {Result} [drawn] its map under the current rules, where that is at hand
 */
export function showSeed(seed, drawn) {
  if (!drawn || !state.rules) {
    takeStep({ seed });
    return;
  }
  stopWork();
  addStep({ seed });
  update({ seed });
  showDrawn(state.rules, drawn);
}

/** Stops a search at the user's wish. */
export function cancel() {
  if (!state.isBusy) return;
  stopWork();
  const level = currentLevel();
  if (state.problem || (level && level.result.seed === state.seed)) {
    update({ status: "Stopped" });
  } else {
    const remedies = [{ title: "Search again", run: () => reload() }];
    update({ status: "Stopped", problem: { title: "The search was stopped", remedies } });
  }
}

/* Edits */

/**
 * @callback Edit
 * @param {Level} level
 * @param {{result: number, ticket: number}} request to add to
 * @param {AbortSignal} signal
 * @returns {Promise<{result: Result, kept: Uint8Array}>}
 */

/** Edits wait for one another, so that no quick stroke is lost. */
let edits = Promise.resolve();

/**
 * @param {Edit} change
 * @param {(level: Level) => Level} prepare
 */
function edit(change, prepare = (level) => level) {
  const { rules, seed } = state;
  edits = edits.then(async () => {
    const shown = currentLevel();
    if (!shown || shown.rules !== rules || shown.result.seed !== seed) return;
    await work(async (ticket, signal) => {
      const level = prepare(shown);
      const { result, kept } = await change(level, { result: level.result.id, ticket }, signal);
      if (result.status === "ok") {
        const edited = { rules: level.rules, result, isEdited: true, kept };
        addStep({ seed, edited });
        update({ level: edited, problem: null, status: summary(result) });
        return;
      }
      const again = () => edit(change, (old) => ({ ...old, kept: noSlots(old.rules) }));
      const canRelease = result.status !== "error" && level.kept.includes(1);
      const remedies = canRelease ? [{ title: "Release what was kept, and try again", run: again }] : [];
      await explain(result, { isOfEdit: true, remedies }, ticket, signal);
    });
  });
  return edits;
}

/**
 * @param {Uint8Array} stroke 1 for each slot
 * @param {number | undefined} tile among those of the rules, or none to erase
 */
export function paint(stroke, tile) {
  return edit(async (level, request, signal) => {
    const result = await ask("paint", { ...request, tile, stroke: runsOf(stroke), kept: runsOf(level.kept) }, signal);
    return { result, kept: result.kept || level.kept };
  });
}

/** @param {Uint8Array} slots of which those that are kept stay */
export function drawAnew(slots) {
  return edit(async ({ kept }, request, signal) => {
    const open = runsOf(slots.map((flag, slot) => flag & ~kept[slot]));
    return { result: await ask("redo", { ...request, slots: open, seed: randomSeed() }, signal), kept };
  });
}

/**
 * The server then holds the map as an edited one, which outlasts saves.
 * @param {Uint8Array} slots
 * @param {boolean} isKept
 */
export async function keep(slots, isKept) {
  await edit(async (level, request, signal) => {
    const kept = level.kept.map((flag, slot) => slots[slot] ? Number(isKept) : flag);
    const result = await ask("carry", { ...request, rules: level.rules.id, kept: runsOf(kept) }, signal);
    return { result, kept };
  });
  const level = currentLevel();
  if (!level || state.problem) return;
  update({ status: `${counted(keptCells(level).reduce((sum, flag) => sum + flag, 0), "cell")} kept` });
}

/**
 * 1 for each cell that is kept on any layer.
 * @param {Level} level
 */
export function keptCells({ rules, kept }) {
  const cells = new Uint8Array(rules.grid.cells);
  for (let slot = kept.indexOf(1); slot >= 0; slot = kept.indexOf(1, slot + 1)) cells[slot % cells.length] = 1;
  return cells;
}

export const randomSeed = () => String(Math.floor(Math.random() * 1e6));

/* Loading */

/** A hidden tab does not watch, since a browser allows one server only six connections. */
function watch() {
  const signal = watching.restart();
  if (document.hidden || !state.loaded) return;
  ask("watch", { rules: state.loaded.id }, signal)
    .then(() => reload(), (error) => error instanceof Forgotten ? reload() : complain(error));
}

/** @param {{result: number, fix: number} | {}} request with a fix to try, on top of those before */
export async function reload(request = {}) {
  const signal = loading.restart();
  stopWork();
  update({ isBusy: true });
  try {
    const loaded = await ask("load", request, signal);
    if (loaded.status === "ok") {
      const rules = { ...loaded, grid: new Grid(loaded.geometry), art: new Art(loaded.sprites) };
      update({ loaded, rules, problem: null });
      show();
    } else {
      const title = "The rules cannot be loaded";
      update({ loaded, rules: null, problem: { title, messages: loaded.messages }, status: title, isBusy: false });
    }
    watch();
  } catch (error) {
    if (!signal.aborted) update({ isBusy: false });
    complain(error);
  }
}

export function startSession() {
  document.addEventListener("visibilitychange", watch);
  addEventListener("forgotten", () => reload());
  addEventListener("beforeunload", (event) => {
    if (steps[now].edited) event.preventDefault();
  });
  follow(["level"], () => {
    const signal = measuring.restart();
    update({ measures: [] });
    if (!state.level) return;
    ask("measures", { result: state.level.result.id }, signal)
      .then(({ values }) => update({ measures: values }), complain);
  });
  reload();
}
