/** The tiles to paint with. */
import { canvasOf, element, find, make, makeButton, press } from "./dom.js";
import { ask } from "./server.js";
import { follow, state, update } from "./state.js";
import { complain } from "./work.js";

/**
 * @typedef {import("./server.js").Tile} Tile
 * @typedef {import("./state.js").Rules} Rules
 */

const MOST_SHOWN_TILES = 400;

const filter = find("filter", HTMLInputElement);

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
 * @param {Rules} rules
 * @param {string} layer
 * @param {?Tile} tile
 */
function brushButton(rules, layer, tile) {
  const sprite = tile && rules.sprites.find(({ index }) => index === tile.index);
  const look = sprite ? canvasOf(new Uint8ClampedArray(sprite.pixels), sprite.width) : make("b", "", "×");
  const made = makeButton("tile", () => update({ brush: { layer, tile }, tool: "paint", view: "map" }),
    look, make("span", "", tile ? tile.name : "erase"));
  made.title = tile ? titleOf(tile) : `Erase on ${layer}`;
  brushes.set(made, { layer, tile });
  return made;
}

function showBrush() {
  const { brush } = state;
  for (const [made, its] of brushes) press(made, isSame(its, brush));
  element("brush").textContent = brush && brush.tile
    ? `Painting ${titleOf(brush.tile)}. Painted cells are kept, and the rest is repaired.`
    : brush ? `Erasing on ${brush.layer}.` : "Pick a tile here, or right-click one on the map.";
}

/** A piece has an index for each of its cells, but one button for each pose. */
function fillPalette() {
  const { rules } = state;
  if (!rules || state.panel !== "tiles") return;
  const word = filter.value.trim().toLowerCase();
  const found = rules.tiles.filter(({ name, tags }) =>
    [name, ...tags].some((text) => text.toLowerCase().includes(word)));
  brushes.clear();
  element("palette").replaceChildren(...rules.layers.flatMap((layer, number) => {
    const titles = new Set();
    const tiles = found.filter((tile) =>
      tile.layer === number && !titles.has(titleOf(tile)) && titles.add(titleOf(tile)));
    const shown = [...number > 0 ? [null] : [], ...tiles.slice(0, MOST_SHOWN_TILES)];
    const rest = tiles.length - MOST_SHOWN_TILES;
    return tiles.length === 0 ? [] : [
      make("h2", "", layer),
      make("div", "tiles", ...shown.map((tile) => brushButton(rules, layer, tile))),
      make("p", "hint", rest > 0 ? `Type a name to find the other ${rest}.` : ""),
    ];
  }));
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
