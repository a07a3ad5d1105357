/** Follows the saves, and draws the map of each step of the history. */
import { Grid } from "./grid.js";
import { addStep, currentStep, moveInHistory, startHistory } from "./history.js";
import { Art } from "./picture.js";
import { Forgotten, Lane, ask, runsOf } from "./server.js";
import { currentLevel, follow, state, update } from "./state.js";
import { complain, stopWork, work } from "./work.js";

/**
 * @typedef {import("./history.js").Edited} Edited
 * @typedef {import("./state.js").Rules} Rules
 * @typedef {import("./state.js").Problem} Problem
 * @typedef {import("./server.js").Result} Result
 */

const loading = new Lane(), watching = new Lane(), measuring = new Lane();

/** @param {Rules} rules */
export const noSlots = (rules) => new Uint8Array(rules.grid.cells * rules.layers.length);

/**
 * The kept slots of an edited map on the map of other rules, which may have another size or other layers.
 * @param {Edited} edited
 * @param {Rules} rules
 */
function keptUnder({ size: [width, height, depth], layers, kept }, rules) {
  const moved = noSlots(rules), { grid } = rules;
  const places = layers.map((name) => rules.layers.indexOf(name));
  for (let run = 0, start = 0; run < kept.length; start += kept[run++]) {
    for (let slot = start; run % 2 === 1 && slot < start + kept[run]; slot++) {
      const row = Math.floor(slot / width), storey = Math.floor(row / height);
      const x = slot % width, y = row % height, z = storey % depth, layer = places[Math.floor(storey / depth)];
      if (layer >= 0 && grid.has(x, y) && z < grid.depth) moved[layer * grid.cells + grid.number(x, y, z)] = 1;
    }
  }
  return moved;
}

/** @param {Result} result */
export function summary({ text = "", seconds, marks }) {
  if (text.startsWith("repaired")) return `R${text.slice(1).trim()}`;
  if (marks) return "The map keeps the rules";
  return `Drawn in ${seconds < 1 ? `${Math.ceil(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`}`;
}

/**
 * The storey that is shown, unless only others have marked cells.
 * @param {Uint8Array} [marks]
 */
function storeyWith(marks) {
  const { rules, storey } = state;
  if (!rules || !marks || !marks.includes(1)) return storey;
  const { storeyCells } = rules.grid;
  const isInView = marks.subarray(storey * storeyCells, (storey + 1) * storeyCells).includes(1);
  return isInView ? storey : Math.floor(marks.indexOf(1) / storeyCells);
}

/**
 * Says why a search gave no map, and then looks for fixes.
 * @param {Result} result
 * @param {Partial<Problem>} more
 * @param {number} ticket
 * @param {AbortSignal} signal
 */
export async function explain(result, more, ticket, signal) {
  const titles = {
    impossible: result.files ? "No map keeps these rules" : "These cells clash with the rules",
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
  update({ problem, status: title, storey: storeyWith(result.marks) });
  if (!seeksFixes) return;
  const { fixes } = await ask("fixes", { result: result.id, ticket }, signal);
  update({ problem: { ...problem, fixes, seeksFixes: false } });
}

/**
 * @param {Rules} rules
 * @param {Edited} edited
 * @param {number} ticket
 * @param {AbortSignal} signal
 */
async function carry(rules, edited, ticket, signal) {
  const kept = keptUnder(edited, rules);
  const remedies = [{ title: "Leave the edits, and draw the seed", run: () => showSeed(state.seed) }];
  const request = { rules: rules.id, result: edited.result, kept: runsOf(kept), ticket };
  try {
    const result = await ask("carry", request, signal);
    if (result.status === "ok") {
      update({ level: { rules, result, isEdited: true, kept }, problem: null, status: summary(result) });
      return;
    }
    const released = { seed: state.seed, edited: { ...edited, kept: [] } };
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
  const { edited, level, seed: chosen } = currentStep();
  const seed = chosen === null && rules ? rules.seed : chosen || state.seed;
  update({ seed });
  if (!rules) return;
  work(async (ticket, signal) => {
    if (level && level.rules === rules) {
      update({ level, problem: null, status: "Edited" });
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

/** @param {import("./history.js").Step} step */
function takeStep(step) {
  addStep(step);
  show();
}

/** @param {-1 | 1} way back to undo, forth to redo */
export function travel(way) {
  if (moveInHistory(way)) show();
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
  startHistory();
  document.addEventListener("visibilitychange", watch);
  addEventListener("forgotten", () => reload());
  follow(["level"], () => {
    const signal = measuring.restart();
    update({ measures: [] });
    if (!state.level) return;
    ask("measures", { result: state.level.result.id }, signal)
      .then(({ values }) => update({ measures: values }), complain);
  });
  reload();
}
