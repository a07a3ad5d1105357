/** The picture of a tile or a piece on its button. */
import { canvasOf, contextOf, make } from "./dom.js";

/**
 * @typedef {import("./server.js").Sprite} Sprite
 * @typedef {import("./grid.js").Box} Box
 */

/** As studio.css shows it. */
const SIDE = 48;

/**
 * @param {Box} box
 * @param {number} x
 * @param {number} y
 */
function include(box, x, y) {
  box.left = Math.min(box.left, x);
  box.top = Math.min(box.top, y);
  box.right = Math.max(box.right, x + 1);
  box.bottom = Math.max(box.bottom, y + 1);
}

/**
 * It shows the cells, and all that their art paints round them. Tall art is mostly empty, and is cropped.
 * @param {import("./grid.js").Grid} grid
 * @param {{x: number, y: number, sprite: Sprite}[]} cells at least one, in reading order
 */
export function thumbnailOf(grid, cells) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  const parts = cells.map(({ x, y, sprite }) => {
    const [cellLeft, cellTop] = grid.place(x, y), left = cellLeft + sprite.x, top = cellTop + sprite.y;
    include(box, cellLeft, cellTop);
    include(box, cellLeft + grid.tile[0] - 1, cellTop + grid.tile[1] - 1);
    for (let at = 0; at < sprite.width * sprite.height; at++) {
      if (sprite.pixels[4 * at + 3] > 0) include(box, left + at % sprite.width, top + Math.floor(at / sprite.width));
    }
    return { left, top, sprite };
  });
  const canvas = make("canvas", "");
  canvas.width = box.right - box.left;
  canvas.height = box.bottom - box.top;
  canvas.classList.toggle("enlarged", Math.max(canvas.width, canvas.height) <= SIDE);
  for (const { left, top, sprite: { pixels, width } } of parts) {
    contextOf(canvas).drawImage(canvasOf(new Uint8ClampedArray(pixels), width), left - box.left, top - box.top);
  }
  return canvas;
}
