/** What the page knows, and the means by which its parts hear of a change. */

/**
 * @typedef {import("./server.js").Result} Result
 * @typedef {import("./server.js").Message} Message
 *
 * @typedef {import("./server.js").Loaded & {
 *   messages: Message[], grid: import("./grid.js").Grid, art: import("./picture.js").Art}} Rules
 *
 * @typedef {object} Level a map with the rules that it keeps
 * @property {Rules} rules
 * @property {Result} result
 * @property {boolean} isEdited
 * @property {Uint8Array} kept 1 for each slot, a cell on one layer, that edits leave as it is
 *
 * @typedef {object} Problem
 * @property {string} title
 * @property {Message[]} [messages]
 * @property {string} [text]
 * @property {Result} [result] of the search that found no map
 * @property {boolean} [isOfEdit] the map that is shown is still good
 * @property {import("./server.js").Fix[]} [fixes] missing while they are looked for
 * @property {boolean} [seeksFixes]
 * @property {ImageBitmap[]} [backdrops] for each storey
 * @property {{title: string, run: () => void}[]} [remedies]
 */

export const state = {
  /** @type {?import("./server.js").Loaded} the latest load, even if it failed */
  loaded: null,
  /** @type {?Rules} null while the files have an error */
  rules: null,
  /** @type {?Level} the latest that was drawn, which may be of earlier rules */
  level: null,
  /** @type {?Problem} */
  problem: null,
  /** @type {(?number)[]} of the level, for each measure of its rules */
  measures: [],
  /** The seed that is shown or is being searched. */
  seed: "",
  canUndo: false,
  canRedo: false,
  /** @type {?{stage: string, done: number}} while a search takes long */
  progress: null,
  isBusy: true,
  status: "",

  /** @type {"map" | "seeds"} */
  view: "map",
  /** @type {"rules" | "tiles" | "layers" | "export"} */
  panel: "rules",
  /** @type {"move" | "select" | "paint"} */
  tool: "move",
  storey: 0,
  selectsAllStoreys: false,
  /** @type {Map<string, boolean>} whether to show each plane that the user has switched */
  switched: new Map(),
  /** @type {?Uint8Array} 1 for each cell */
  selection: null,
  /** @type {?{layer: string, tile: ?import("./server.js").Tile}} no tile erases */
  brush: null,
  /** @type {?number} the rule that is picked, among the sections of `rules` */
  picked: null,
  /** @type {?number} the cell under the pointer */
  pointed: null,
};

/** @typedef {typeof state} State */

/** @type {{keys: (keyof State)[], listener: () => void}[]} */
const listeners = [];

/**
 * Calls the listener now, and after each change to one of these members.
 * @param {(keyof State)[]} keys
 * @param {() => void} listener
 */
export function follow(keys, listener) {
  listeners.push({ keys, listener });
  listener();
}

/** @param {Partial<State>} changes */
export function update(changes) {
  const before = { ...state };
  Object.assign(state, changes);
  const due = listeners.filter(({ keys }) => keys.some((key) => state[key] !== before[key]));
  for (const { listener } of due) listener();
}

/** The level, unless later rules or a later seed have no map, or none yet. */
export function currentLevel() {
  const { level, problem } = state;
  const isCurrent = level && level.rules === state.rules && (!problem || problem.isOfEdit);
  return isCurrent ? level : null;
}

/** The rules whose grid is on the screen. */
export function shownRules() {
  if (state.problem && state.problem.backdrops && state.rules) return state.rules;
  return state.level ? state.level.rules : state.rules;
}
