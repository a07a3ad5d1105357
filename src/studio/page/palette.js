/** The tiles to paint with. */
import { element, find, make, makeButton, press } from "./dom.js";
import { Lane, ask } from "./server.js";
import { follow, state, update } from "./state.js";
import { thumbnailOf } from "./thumbnail.js";
import { complain } from "./work.js";

/**
 * @typedef {import("./server.js").Tile} Tile
 * @typedef {import("./state.js").Rules} Rules
 */

const MOST_SHOWN_TILES = 400;

const filter = find("filter", HTMLInputElement);
const lane = new Lane();

/** @type {Map<HTMLElement, {layer: string, tile: ?Tile}>} */
const brushes = new Map();

/**
 * Such as "road, flipped, turned 90°".
 * @param {Tile} tile
 */
export const titleOf = ({ name, flip, turn }) => `${name}${flip ? ", flipped" : ""}${turn ? `, turned ${turn}°` : ""}`;

/**
 * @param {typeof state.brush} a
 * @param {typeof state.brush} b
 */
const isSame = (a, b) => a !== null && b !== null && a.layer === b.layer &&
  (a.tile ? titleOf(a.tile) : null) === (b.tile ? titleOf(b.tile) : null);

/**
 * The topmost tile of a cell becomes the brush.
 * @param {import("./state.js").Level} level
 * @param {number} cell
 */
export function pickBrushAt({ rules, result }, cell) {
  ask("cell", { result: result.id, cell }).then(({ indices }) => {
    const top = indices.filter((index) => index >= 0).pop();
    const tile = rules.tiles.find(({ index }) => index === top);
    if (tile && rules === state.rules) {
      update({ brush: { layer: rules.layers[tile.layer], tile }, tool: "paint", panel: "tiles" });
    }
  }, complain);
}

/**
 * @param {string} layer
 * @param {?Tile} tile
 */
function brushButton(layer, tile) {
  const made = makeButton("tile", () => update({ brush: { layer, tile }, tool: "paint", view: "map" }),
    make("b", "", tile ? "" : "×"), make("span", "", tile ? tile.name : "erase"));
  made.title = tile ? titleOf(tile) : `Erase on ${layer}`;
  brushes.set(made, { layer, tile });
  return made;
}

/**
 * Gives each button its picture. The server knows the shapes of the pieces.
 * @param {Rules} rules
 */
async function drawBrushes(rules) {
  const signal = lane.restart();
  const sprites = new Map(rules.sprites.map((sprite) => [sprite.index, sprite]));
  /** @type {(made: HTMLElement, shape: number[][]) => void} */
  const draw = (made, shape) => {
    const cells = shape.flatMap(([x, y, index]) => {
      const sprite = sprites.get(index);
      return sprite ? [{ x, y, sprite }] : [];
    });
    if (cells.length > 0) made.children[0].replaceWith(thumbnailOf(rules.grid, cells));
  };
  /** @type {Map<HTMLElement, number>} */
  const pieces = new Map();
  for (const [made, { tile }] of brushes) {
    if (tile && tile.isPiece) pieces.set(made, rules.tiles.indexOf(tile));
    else if (tile) draw(made, [[0, 0, tile.index]]);
  }
  if (pieces.size === 0) return;
  const { shapes } = await ask("shapes", { rules: rules.id, tiles: [...pieces.values()] }, signal);
  [...pieces.keys()].forEach((made, i) => draw(made, shapes[i]));
}

/**
 * One for each pose, with those of a name together. A piece has an index for each of its cells.
 * @param {Tile[]} tiles
 */
function posesOf(tiles) {
  /** @type {Map<string, Map<string, Tile>>} */
  const names = new Map();
  for (const tile of tiles) names.set(tile.name, (names.get(tile.name) || new Map()).set(titleOf(tile), tile));
  return [...names.values()].flatMap((poses) =>
    [...poses.values()].sort((a, b) => Number(a.flip) - Number(b.flip) || a.turn - b.turn));
}

function showBrush() {
  const { brush } = state;
  for (const [made, its] of brushes) press(made, isSame(its, brush));
  element("brush").textContent = brush && brush.tile
    ? `Painting ${titleOf(brush.tile)}. Painted cells are kept, and the rest is repaired.`
    : brush ? `Erasing on ${brush.layer}.` : "Pick a tile here, or right-click one on the map.";
}

function fillPalette() {
  const { rules } = state;
  if (!rules || state.panel !== "tiles") return;
  const word = filter.value.trim().toLowerCase();
  const found = rules.tiles.filter(({ name, tags }) =>
    [name, ...tags].some((text) => text.toLowerCase().includes(word)));
  brushes.clear();
  element("palette").replaceChildren(...rules.layers.flatMap((layer, number) => {
    const tiles = posesOf(found.filter((tile) => tile.layer === number));
    const shown = [...number > 0 ? [null] : [], ...tiles.slice(0, MOST_SHOWN_TILES)];
    const rest = tiles.length - MOST_SHOWN_TILES;
    return tiles.length === 0 ? [] : [
      make("h2", "", layer),
      make("div", "tiles", ...shown.map((tile) => brushButton(layer, tile))),
      make("p", "hint", rest > 0 ? `Type a name to find the other ${rest}.` : ""),
    ];
  }));
  drawBrushes(rules).catch(complain);
  showBrush();
}

export function startPalette() {
  filter.oninput = fillPalette;
  follow(["rules"], () => {
    const { rules, brush } = state;
    if (!rules || !brush) return;
    const tiles = rules.layers.includes(brush.layer) ? [null, ...rules.tiles] : [];
    const tile = tiles.find((its) => isSame(brush, { layer: its ? rules.layers[its.layer] : brush.layer, tile: its }));
    update({ brush: tile === undefined ? null : { layer: brush.layer, tile } });
  });
  follow(["rules", "panel"], fillPalette);
  follow(["brush"], showBrush);
}
