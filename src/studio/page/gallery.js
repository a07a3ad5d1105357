/** Many seeds side by side. */
import { button, contextOf, element, fillMenu, find, make, makeButton } from "./dom.js";
import { Picture, fitted } from "./picture.js";
import { Lane, ask } from "./server.js";
import { showSeed } from "./session.js";
import { follow, state, update } from "./state.js";
import { isShown } from "./viewport.js";
import { complain } from "./work.js";

/**
 * @typedef {import("./state.js").Rules} Rules
 *
 * @typedef {object} Card
 * @property {bigint} seed
 * @property {HTMLButtonElement} element
 * @property {HTMLCanvasElement} canvas
 * @property {?(?number)[]} measures null until its search has ended
 * @property {string} note in place of the measures
 * @property {import("./server.js").Result} [result] saves a search when it is picked
 */

const SEEDS_AT_A_TIME = 12;
const MOST_SEEDS = 180;
const SEARCHES_AT_ONCE = 2;
const THUMBNAIL_WIDTH = 480;
const MOST_CELLS_HELD = 256 * 256;
const SHOWN_MEASURES = 3;

const sort = find("sort", HTMLSelectElement), order = find("order", HTMLSelectElement);
const lane = new Lane();

/** @type {Card[]} by their seeds */
let cards = [];
/** @type {?Rules} those that the cards are of */
let drawnFor = null;

/**
 * @param {Card} card
 * @param {number} measure
 */
const valueOf = ({ measures }, measure) => measures && typeof measures[measure] === "number" ? measures[measure] : null;

/** The measure that sorts, and the first that tell the seeds apart. Lengths of ways go first. */
function measuresToShow() {
  const names = drawnFor ? drawnFor.measures : [];
  /** @param {number} measure */
  const isLength = (measure) => Number(/^(path|quest) /.test(names[measure]));
  const all = names.map((_, measure) => measure).sort((a, b) => isLength(b) - isLength(a));
  const drawn = cards.filter(({ measures }) => measures && measures.length > 0);
  const telling = all.filter((measure) => new Set(drawn.map((card) => valueOf(card, measure))).size > 1);
  const sorting = all.filter((measure) => measure === sort.selectedIndex - 1);
  return [...new Set([...sorting, ...telling])].slice(0, SHOWN_MEASURES);
}

/** Cards with no value come last. */
function arrange() {
  const by = sort.selectedIndex - 1, sign = Number(order.value), shown = measuresToShow();
  const names = drawnFor ? drawnFor.measures : [];
  /** @param {Card} card */
  const rank = (card) => {
    const value = by < 0 ? cards.indexOf(card) : valueOf(card, by);
    return value === null ? Number.MAX_VALUE : sign * value;
  };
  const list = element("cards");
  [...cards].sort((a, b) => rank(a) - rank(b)).forEach((card, place) => {
    const lines = card.note ? [make("span", "", card.note)] : shown.map((measure) => {
      const value = valueOf(card, measure);
      const text = value === null ? "none" : String(value);
      return make("span", measure === by ? "sorted" : "", names[measure], make("b", "", text));
    });
    card.element.children[2].replaceChildren(...lines);
    card.element.setAttribute("aria-current", String(String(card.seed) === state.seed));
    if (list.children[place] !== card.element) list.insertBefore(card.element, list.children[place] || null);
  });
}

/**
 * @param {Rules} rules
 * @param {Card} card
 * @param {AbortSignal} signal
 */
async function fillCard(rules, card, signal) {
  const result = await ask("generate", { rules: rules.id, seed: String(card.seed) }, signal);
  const { grid, art } = rules, { canvas } = card;
  if (result.status !== "ok") {
    card.measures = [];
    card.note = result.status === "impossible" ? "no map exists" : "no map was found";
    return;
  }
  const { values } = await ask("measures", { result: result.id }, signal);
  new Picture(grid, art, result.planes.filter(isShown), state.storey)
    .draw(contextOf(canvas), fitted(grid.picture, canvas.width, canvas.height, 0));
  Object.assign(card, { measures: values, note: "", result: grid.cells <= MOST_CELLS_HELD ? result : undefined });
}

/** Searches for the cards that are still empty, while they are in view. */
function fillCards() {
  const signal = lane.restart(), rules = drawnFor;
  const waiting = cards.filter(({ measures }) => !measures);
  if (!rules || rules !== state.rules || state.view !== "seeds") return;
  const search = async () => {
    for (let card = waiting.shift(); card; card = waiting.shift()) {
      await fillCard(rules, card, signal);
      arrange();
    }
  };
  for (let i = 0; i < SEARCHES_AT_ONCE; i++) search().catch(complain);
}

/**
 * @param {Rules} rules
 * @param {bigint} seed
 * @returns {Card}
 */
function makeCard({ grid }, seed) {
  const canvas = make("canvas", "");
  canvas.width = THUMBNAIL_WIDTH;
  canvas.height = Math.min(Math.ceil(THUMBNAIL_WIDTH * grid.picture[1] / grid.picture[0]), 1.5 * THUMBNAIL_WIDTH);
  const pick = () => {
    showSeed(String(seed), drawnFor === state.rules ? card.result : undefined);
    update({ view: "map" });
  };
  const made = makeButton("card", pick, canvas, make("b", "", `Seed ${seed}`), make("div", "measures"));
  /** @type {Card} */
  const card = { seed, element: made, canvas, measures: null, note: "drawing…" };
  return card;
}

/**
 * @param {Rules} rules
 * @param {bigint} first
 * @param {number} count
 */
function addCards(rules, first, count) {
  for (let i = 0; i < count; i++) cards.push(makeCard(rules, BigInt.asUintN(64, first + BigInt(i))));
  button("more-seeds").disabled = cards.length >= MOST_SEEDS;
  arrange();
}

/** The cards start at the seed that is shown, and stay for as long as that is one of them. */
function refresh() {
  const { rules, seed } = state;
  if (rules && state.view === "seeds") {
    const hasSeed = cards.some((card) => String(card.seed) === seed);
    if (rules !== drawnFor || !hasSeed) {
      const first = hasSeed ? cards[0].seed : BigInt(seed || rules.seed);
      const count = hasSeed ? cards.length : SEEDS_AT_A_TIME;
      drawnFor = rules;
      cards = [];
      element("cards").replaceChildren();
      fillMenu(sort, ["seed", ...rules.measures]);
      addCards(rules, first, count);
    }
    arrange();
  }
  fillCards();
}

export function startGallery() {
  sort.onchange = order.onchange = arrange;
  button("more-seeds").onclick = () => {
    if (drawnFor) addCards(drawnFor, cards[cards.length - 1].seed + BigInt(1), SEEDS_AT_A_TIME);
    fillCards();
  };
  follow(["switched", "storey"], () => {
    drawnFor = null;
  });
  follow(["rules", "view", "seed", "switched", "storey"], refresh);
}
