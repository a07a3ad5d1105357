/** Painting, drawing anew and keeping. Each edit that gives a map is a step of the history. */
import { counted } from "./dom.js";
import { addEdit } from "./history.js";
import { ask, numbersOf, runsOf } from "./server.js";
import { explain, noSlots, randomSeed, summary } from "./session.js";
import { currentLevel, state, update } from "./state.js";
import { work } from "./work.js";

/**
 * @typedef {import("./state.js").Level} Level
 * @typedef {import("./server.js").Result} Result
 *
 * @callback Edit
 * @param {Level} level
 * @param {{result: number, ticket: number}} request to add to
 * @param {AbortSignal} signal
 * @returns {Promise<{result: Result, kept: Uint8Array}>}
 *
 * @typedef {(after: Level, before: Level) => string} Status what to say of an edit that went well
 */

/** Edits wait for one another, so that no quick stroke is lost. */
let queue = Promise.resolve();

/**
 * @param {Edit} change
 * @param {Status} status
 * @param {boolean} releasesAll
 */
function edit(change, status, releasesAll = false) {
  const { rules, seed } = state;
  queue = queue.then(async () => {
    const shown = currentLevel();
    if (!shown || shown.rules !== rules || shown.result.seed !== seed) return;
    await work(async (ticket, signal) => {
      const before = releasesAll ? { ...shown, kept: noSlots(rules) } : shown;
      const { result, kept } = await change(before, { result: before.result.id, ticket }, signal);
      if (result.status === "ok") {
        const level = { rules, result, isEdited: true, kept };
        addEdit(level);
        update({ level, problem: null, status: status(level, before) });
        return;
      }
      const again = { title: "Release what was kept, and try again", run: () => edit(change, status, true) };
      const canRelease = result.status !== "error" && before.kept.includes(1);
      await explain(result, { isOfEdit: true, remedies: canRelease ? [again] : [] }, ticket, signal);
    });
  });
  return queue;
}

/**
 * @param {Uint8Array} stroke 1 for each slot
 * @param {number | undefined} tile among those of the rules, or none to erase
 */
export function paint(stroke, tile) {
  return edit(async (level, request, signal) => {
    const result = await ask("paint", { ...request, tile, stroke: runsOf(stroke), kept: runsOf(level.kept) }, signal);
    return { result, kept: result.kept || level.kept };
  }, ({ result }) => summary(result));
}

/** @type {Status} */
function redrawnStatus(after, before) {
  const differs = new Uint8Array(after.rules.grid.cells);
  for (const { name, sprites } of after.result.planes) {
    const old = before.result.planes.find((plane) => plane.name === name);
    const others = old && numbersOf(old.sprites);
    numbersOf(sprites).forEach((sprite, cell) => {
      if (sprite !== (others ? others[cell] : 0)) differs[cell] = 1;
    });
  }
  const count = countOf(differs);
  return count > 0 ? `Drawn anew: ${counted(count, "cell")} changed` : "Drawn anew, but it came out the same";
}

/** @param {Uint8Array} slots of which those that are kept stay */
export function drawAnew(slots) {
  return edit(async ({ kept }, request, signal) => {
    const sets = { slots: runsOf(slots), kept: runsOf(kept) };
    return { result: await ask("redo", { ...request, ...sets, seed: randomSeed() }, signal), kept };
  }, redrawnStatus);
}

/**
 * The server then holds the map as an edited one, which outlasts saves.
 * @param {Uint8Array} slots
 * @param {boolean} isKept
 */
export function keep(slots, isKept) {
  return edit(async (level, request, signal) => {
    const kept = level.kept.map((flag, slot) => slots[slot] ? Number(isKept) : flag);
    const result = await ask("carry", { ...request, rules: level.rules.id, kept: runsOf(kept) }, signal);
    return { result, kept };
  }, (level) => `${counted(countOf(keptCells(level)), "cell")} kept`);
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

/** @param {Uint8Array} flags */
export const countOf = (flags) => flags.reduce((sum, flag) => sum + flag, 0);
