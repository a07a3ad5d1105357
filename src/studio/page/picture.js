/**
 * A map's picture, from the library's sprites and planes. A large one would not fit in memory, so
 * it is made in square chunks as they come into view. Each level of detail halves the one before.
 */
import { canvasOf } from "./dom.js";
import { numbersOf } from "./server.js";

/**
 * @typedef {import("./grid.js").Grid} Grid
 * @typedef {import("./server.js").Plane} Plane
 * @typedef {{scale: number, x: number, y: number}} Camera pixel p is shown at p * scale + x, y
 * @typedef {{width: number, height: number, bytes: Uint8Array, words: Uint32Array}} Bitmap
 */

const CHUNK = 256;
const MOST_CHUNKS = 640;

/**
 * @param {number} width
 * @param {number} height
 * @param {Uint8Array} bytes
 * @returns {Bitmap}
 */
const bitmap = (width, height, bytes = new Uint8Array(4 * width * height)) =>
  ({ width, height, bytes, words: numbersOf(bytes) });

/**
 * Each pixel is the mean of up to four, by their alpha.
 * @param {Bitmap} from
 */
function halve(from) {
  const to = bitmap(Math.ceil(from.width / 2), Math.ceil(from.height / 2));
  for (let y = 0, at = 0; y < to.height; y++) {
    for (let x = 0; x < to.width; x++, at += 4) {
      let red = 0, green = 0, blue = 0, alpha = 0;
      for (let corner = 0; corner < 4; corner++) {
        const column = Math.min(2 * x + (corner & 1), from.width - 1);
        const source = 4 * (Math.min(2 * y + (corner >> 1), from.height - 1) * from.width + column);
        const weight = from.bytes[source + 3];
        red += from.bytes[source] * weight;
        green += from.bytes[source + 1] * weight;
        blue += from.bytes[source + 2] * weight;
        alpha += weight;
      }
      if (alpha > 0) to.bytes.set([red / alpha, green / alpha, blue / alpha, alpha / 4], at);
    }
  }
  return to;
}

/**
 * Lays a sprite over a chunk.
 * @param {Bitmap} chunk
 * @param {Bitmap} sprite
 * @param {number} left
 * @param {number} top
 * @param {number} opacity
 */
function blend(chunk, { width, height, bytes, words }, left, top, opacity) {
  const firstX = Math.max(-left, 0), endX = Math.min(width, CHUNK - left);
  const endY = Math.min(height, CHUNK - top);
  const below = chunk.bytes;
  for (let y = Math.max(-top, 0); y < endY; y++) {
    for (let x = firstX, from = y * width + x, to = (top + y) * CHUNK + left + x; x < endX; x++, from++, to++) {
      const alpha = bytes[4 * from + 3] * opacity;
      if (alpha === 255) {
        chunk.words[to] = words[from];
      } else if (alpha > 0) {
        const rest = below[4 * to + 3] * (255 - alpha) / 255;
        for (let channel = 0; channel < 3; channel++) {
          below[4 * to + channel] =
            (bytes[4 * from + channel] * alpha + below[4 * to + channel] * rest) / (alpha + rest) + 0.5;
        }
        below[4 * to + 3] = alpha + rest + 0.5;
      }
    }
  }
}

/** The sprites of one load of the rules, at each level of detail. */
export class Art {
  /** @param {import("./server.js").Sprite[]} sprites */
  constructor(sprites) {
    this.sprites = sprites;
    /** @type {Bitmap[][]} */
    this.levels = [];
    /** How far any sprite reaches from the top left of its cell. */
    this.reach = sprites.reduce((most, { x, y, width, height }) =>
      Math.max(most, -x, -y, x + width, y + height), 0);
  }

  /**
   * @param {number} number
   * @param {number} level
   * @returns {Bitmap}
   */
  bitmap(number, level) {
    const known = this.levels[level] || (this.levels[level] = new Array(this.sprites.length));
    if (!known[number]) {
      const { width, height, pixels } = this.sprites[number];
      known[number] = level > 0 ? halve(this.bitmap(number, level - 1)) : bitmap(width, height, pixels);
    }
    return known[number];
  }
}

export class Picture {
  /**
   * @param {Grid} grid
   * @param {Art} art
   * @param {Plane[]} planes those to show, the lowest first
   * @param {number} storey
   */
  constructor(grid, art, planes, storey) {
    this.grid = grid;
    this.art = art;
    this.planes = planes;
    this.storey = storey;
    /** @type {Map<string, HTMLCanvasElement>} the longest unused first */
    this.chunks = new Map();
  }

  /**
   * @param {Bitmap} chunk
   * @param {Plane} plane
   * @param {number} level
   * @param {number} left of the chunk in pixels of its level, as is `top`
   * @param {number} top
   */
  addPlane(chunk, plane, level, left, top) {
    const { grid, art } = this;
    const { columnX, columnY, rowX, rowY } = grid;
    const numbers = numbersOf(plane.sprites);
    const cells = grid.cellsIn({
      left: (left << level) - plane.x - art.reach,
      top: (top << level) - plane.y - art.reach,
      right: (left + CHUNK << level) - plane.x + art.reach,
      bottom: (top + CHUNK << level) - plane.y + art.reach,
    });
    for (let y = cells.top; y < cells.bottom; y++) {
      const row = grid.number(0, y, this.storey);
      for (let x = cells.left; x < cells.right; x++) {
        const number = numbers[row + x];
        if (number === 0) continue;
        const sprite = art.sprites[number];
        blend(chunk, art.bitmap(number, level),
          (columnX[x] + rowX[y] + plane.x + sprite.x >> level) - left,
          (columnY[x] + rowY[y] + plane.y + sprite.y >> level) - top, plane.opacity);
      }
    }
  }

  /**
   * @param {number} level
   * @param {number} column
   * @param {number} row
   */
  chunk(level, column, row) {
    const key = `${level} ${column} ${row}`;
    let canvas = this.chunks.get(key);
    if (!canvas) {
      const chunk = bitmap(CHUNK, CHUNK);
      for (const plane of this.planes) this.addPlane(chunk, plane, level, column * CHUNK, row * CHUNK);
      canvas = canvasOf(new Uint8ClampedArray(chunk.bytes.buffer), CHUNK);
    }
    this.chunks.delete(key);
    this.chunks.set(key, canvas);
    if (this.chunks.size > MOST_CHUNKS) this.chunks.delete(this.chunks.keys().next().value);
    return canvas;
  }

  /**
   * @param {CanvasRenderingContext2D} context with no transform
   * @param {Camera} camera in the pixels of its canvas
   */
  draw(context, { scale, x, y }) {
    const coarsest = Math.floor(Math.log2(Math.min(...this.grid.tile)));
    const level = Math.min(Math.max(Math.floor(0.25 - Math.log2(scale)), 0), coarsest);
    const side = (CHUNK << level) * scale;
    const [width, height] = this.grid.picture.map((size) => Math.round(size * scale));
    const right = Math.min(context.canvas.width - x, width);
    const bottom = Math.min(context.canvas.height - y, height);
    context.save();
    context.beginPath();
    context.rect(Math.round(x), Math.round(y), width, height);
    context.clip();
    context.imageSmoothingEnabled = side < CHUNK;
    for (let row = Math.max(Math.floor(-y / side), 0); row * side < bottom; row++) {
      for (let column = Math.max(Math.floor(-x / side), 0); column * side < right; column++) {
        // Whole pixels, or a seam would show between chunks.
        const left = Math.round(x + column * side), top = Math.round(y + row * side);
        context.drawImage(this.chunk(level, column, row), left, top,
          Math.round(x + (column + 1) * side) - left, Math.round(y + (row + 1) * side) - top);
      }
    }
    context.restore();
  }
}

/**
 * The camera that shows all of a picture in the middle of a frame.
 * @param {import("./grid.js").Point} picture
 * @param {number} width
 * @param {number} height
 * @param {number} margin
 * @returns {Camera}
 */
export function fitted([across, down], width, height, margin) {
  const most = Math.min(Math.max(width - 2 * margin, 1) / across, Math.max(height - 2 * margin, 1) / down);
  const scale = most > 2 ? Math.floor(most) : most;
  return { scale, x: Math.round((width - across * scale) / 2), y: Math.round((height - down * scale) / 2) };
}
