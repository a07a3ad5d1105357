/** The jobs of the server, and what each answers. ../call.c lists them. */

/**
 * @typedef {object} Message
 * @property {boolean} isError
 * @property {string} text
 * @property {?string} file
 * @property {number} line 0 for none
 * @property {?string} lineText
 * @property {?string} hint
 *
 * @typedef {{status: "ok" | "error" | "impossible" | "undecided", messages: Message[]}} Outcome
 * @typedef {{section: string, file: ?string, line: number}} Section
 * @typedef {{name: string, bytes: Uint8Array}} File
 * @typedef {{text: string, settings: string[]}} Fix
 *
 * @typedef {object} Tile
 * @property {number} index
 * @property {string} name
 * @property {string[]} tags
 * @property {number} layer
 * @property {number} turn
 * @property {boolean} flip
 * @property {boolean} isPiece
 *
 * @typedef {object} Sprite
 * @property {number} x from its cell's top left, as is `y`
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {number} index of the tile whose own look it is, or -1
 * @property {Uint8Array} pixels
 *
 * @typedef {object} Plane
 * @property {string} name
 * @property {number} x
 * @property {number} y
 * @property {number} opacity
 * @property {boolean} isVisible
 * @property {Uint8Array} sprites four bytes for each cell
 *
 * @typedef {object} Loaded The members from `seed` on are there only if the load went well.
 * @property {number} id
 * @property {string} path
 * @property {string[]} options of the command that started the studio
 * @property {string[]} settings of the fixes that are being tried
 * @property {string} seed
 * @property {import("./grid.js").Geometry} geometry
 * @property {string[]} layers
 * @property {string[]} measures
 * @property {Tile[]} tiles
 * @property {Sprite[]} sprites
 * @property {Section[]} sections
 * @property {string} stem
 * @property {{title: string, ending: string, option: string, refusal: ?string}[]} formats
 *
 * @typedef {object} Searched
 * @property {number} id
 * @property {number} seconds
 * @property {string} seed of a map, as are its planes
 * @property {Plane[]} planes
 * @property {string} [text] of the report
 * @property {Section[]} [findings]
 * @property {Uint8Array} [marks] 1 for each cell that is in conflict, or that an edit changed
 * @property {Uint8Array} [kept] after painting, 1 for each slot that stays
 * @property {File[]} [files] where a seed has no map, the picture of why, for each storey
 *
 * @typedef {object} Cell
 * @property {number[]} indices for each layer, or -1
 * @property {{of: string, name: string, value: string | number | boolean}[]} properties
 * @property {{name: string, width: number, height: number, cells: number}[]} areas
 *
 * @typedef {Outcome & Searched} Result
 *
 * @typedef {object} Answers
 * @property {Outcome & Loaded} load
 * @property {{}} watch
 * @property {{stage: string, done: number}} progress
 * @property {Result} generate
 * @property {Result} paint
 * @property {Result} redo
 * @property {Result} carry
 * @property {Outcome & {fixes: Fix[]}} fixes
 * @property {{values: (?number)[]}} measures
 * @property {Cell} cell
 * @property {Outcome & {roles: Uint8Array, steps: Uint8Array}} rule
 * @property {{shapes: [number, number, number][][]}} shapes for each piece, the x, y and index of its cells
 * @property {Outcome & {files: File[]}} download
 */

/** The server no longer holds the rules or the map that a request named. */
export class Forgotten extends Error {}

/** The server does not answer. */
export class Unreachable extends Error {}

/**
 * ../reply.h has the form. Each block becomes a view of its bytes.
 * @param {ArrayBuffer} buffer
 */
function unpack(buffer) {
  const end = buffer.byteLength - 4;
  const [start] = new Uint32Array(buffer.slice(end));
  const text = new TextDecoder().decode(new Uint8Array(buffer, start, end - start));
  return JSON.parse(text, (_, value) =>
    value && typeof value.at === "number" ? new Uint8Array(buffer, value.at, value.size) : value);
}

/**
 * Aborting the signal stops the work on the server too.
 * @template {keyof Answers} Job
 * @param {Job} job
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Job]>}
 */
export async function ask(job, request, signal) {
  let response, buffer;
  try {
    response = await fetch(job, { method: "POST", body: JSON.stringify(request), signal });
    buffer = await response.arrayBuffer();
  } catch (error) {
    throw signal && signal.aborted ? error : new Unreachable();
  }
  if (signal) signal.throwIfAborted();
  if (response.status === 403) throw new Unreachable();
  if (response.status === 410) throw new Forgotten();
  if (!response.ok) throw new Error(`The studio answered: ${new TextDecoder().decode(buffer)}`);
  return unpack(buffer);
}

/** @param {Uint8Array} block */
export const numbersOf = (block) => new Uint32Array(block.buffer, block.byteOffset, block.length / 4);

/**
 * A set as the server reads it: the lengths of its runs, starting with one of zeros.
 * @param {Uint8Array} flags
 */
export function runsOf(flags) {
  const runs = [];
  for (let start = 0; start < flags.length;) {
    const found = flags.indexOf(runs.length % 2 ? 0 : 1, start);
    const end = found < 0 ? flags.length : found;
    runs.push(end - start);
    start = end;
  }
  return runs;
}

/** One request or several at a time, of which each round cancels the one before. */
export class Lane {
  constructor() {
    this.controller = new AbortController();
  }

  /** Cancels the last round, and gives the signal for the next. */
  restart() {
    this.controller.abort();
    this.controller = new AbortController();
    return this.controller.signal;
  }
}
