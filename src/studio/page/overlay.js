/** What is drawn over a map: tinted sets of cells, and the arrows of a way. */
import { canvasOf } from "./dom.js";

/**
 * @typedef {import("./grid.js").Grid} Grid
 * @typedef {[number, number, number]} Color
 *
 * @typedef {object} Scene The context draws in the pixels of the map's picture.
 * @property {CanvasRenderingContext2D} context
 * @property {import("./grid.js").Box} cells those in view
 * @property {number} storey
 * @property {number} pixel how many of the picture's pixels make one on the screen
 */

/** With more cells in view, a tint is a bitmap with a pixel for each cell, and has no outline. */
const MOST_OUTLINED_CELLS = 12000;

/**
 * @param {Color} color
 * @param {number} alpha
 */
export const cssColor = (color, alpha = 1) => `rgba(${color.join(",")},${alpha})`;

/**
 * @param {Path2D} path
 * @param {Grid} grid
 * @param {number} x
 * @param {number} y
 */
export function traceCell(path, grid, x, y) {
  const [left, top] = grid.place(x, y);
  const [lastX, lastY] = grid.outline[grid.outline.length - 1];
  path.moveTo(left + lastX, top + lastY);
  for (const [dx, dy] of grid.outline) path.lineTo(left + dx, top + dy);
}

/**
 * A line with a dark rim, which shows on any ground.
 * @param {Scene} scene
 * @param {Path2D} path
 * @param {string} style
 * @param {number} width on the screen
 */
export function strokeRimmed({ context, pixel }, path, style, width) {
  context.lineJoin = "bevel";
  context.lineCap = "square";
  context.strokeStyle = "#0009";
  context.lineWidth = (width + 2) * pixel;
  context.stroke(path);
  context.strokeStyle = style;
  context.lineWidth = width * pixel;
  context.stroke(path);
}

export class Tint {
  /**
   * @param {Grid} grid
   * @param {Uint8Array} cells which must not change. Those that are not 0 are tinted
   * @param {Color} color
   * @param {number} alpha
   */
  constructor(grid, cells, color, alpha) {
    this.grid = grid;
    this.cells = cells;
    this.color = color;
    this.alpha = alpha;
    /** @type {HTMLCanvasElement[]} for each storey */
    this.bitmaps = [];
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { left, top, right, bottom } = scene.cells;
    if ((right - left) * (bottom - top) > MOST_OUTLINED_CELLS) this.drawBitmap(scene);
    else this.drawOutlined(scene);
  }

  /** @param {Scene} scene */
  drawBitmap({ context, storey, pixel }) {
    const { grid } = this;
    if (!this.bitmaps[storey]) {
      const rgba = new Uint8ClampedArray(4 * grid.storeyCells);
      const color = Uint8Array.of(...this.color, 255 * Math.min(2 * this.alpha, 1));
      const [word] = new Uint32Array(color.buffer), words = new Uint32Array(rgba.buffer);
      for (let cell = 0; cell < words.length; cell++) {
        if (this.cells[storey * words.length + cell]) words[cell] = word;
      }
      this.bitmaps[storey] = canvasOf(rgba, grid.width);
    }
    const { a, b, c, d, e, f } = grid.matrix;
    context.save();
    context.transform(a, b, c, d, e, f);
    context.imageSmoothingEnabled = grid.tile[0] < pixel;
    context.drawImage(this.bitmaps[storey], 0, 0);
    context.restore();
  }

  /** @param {Scene} scene */
  drawOutlined(scene) {
    const { grid, cells } = this;
    const inside = new Path2D(), edge = new Path2D();
    /** @type {(x: number, y: number) => boolean} */
    const isIn = (x, y) => grid.has(x, y) && cells[grid.number(x, y, scene.storey)] !== 0;
    for (let y = scene.cells.top; y < scene.cells.bottom; y++) {
      for (let x = scene.cells.left; x < scene.cells.right; x++) {
        if (!isIn(x, y)) continue;
        const [left, top] = grid.place(x, y);
        traceCell(inside, grid, x, y);
        grid.beyond[(x & 1) + 2 * (y & 1)].forEach(([dx, dy], side) => {
          if (isIn(x + dx, y + dy)) return;
          const from = grid.outline[side], to = grid.outline[(side + 1) % grid.outline.length];
          edge.moveTo(left + from[0], top + from[1]);
          edge.lineTo(left + to[0], top + to[1]);
        });
      }
    }
    scene.context.fillStyle = cssColor(this.color, this.alpha);
    scene.context.fill(inside);
    strokeRimmed(scene, edge, cssColor(this.color), 1.5);
  }
}

const STEPS_BETWEEN_ARROWS = 4;

export class Way {
  /**
   * @param {Grid} grid
   * @param {Uint32Array} steps two cells for each
   * @param {Color} color
   */
  constructor(grid, steps, color) {
    this.color = color;
    this.paths = Array.from({ length: grid.depth }, () => new Path2D());
    const size = Math.min(...grid.tile) / 4;
    /** @type {(from: number, to: number) => number} */
    const nameOf = (from, to) => from * grid.cells + to;
    const all = new Set();
    for (let i = 0; i < steps.length; i += 2) all.add(nameOf(steps[i], steps[i + 1]));
    for (let i = 0; 2 * i < steps.length; i++) {
      const [x, y, z] = grid.position(steps[2 * i]), [toX, toY, toZ] = grid.position(steps[2 * i + 1]);
      const start = grid.middle(x, y), end = grid.middle(toX, toY);
      const [dx, dy] = [Math.abs(toX - x), Math.abs(toY - y)];
      const crossesSeam = dx > Math.max(grid.width / 2, 1) || dy > Math.max(grid.height / 2, 1);
      if (z !== toZ || crossesSeam) {
        this.addRing(z, start, size);
        this.addRing(toZ, end, size);
        continue;
      }
      this.paths[z].moveTo(...start);
      this.paths[z].lineTo(...end);
      const isOneWay = !all.has(nameOf(steps[2 * i + 1], steps[2 * i]));
      if (isOneWay && (i % STEPS_BETWEEN_ARROWS === 1 || dx > 1 || dy > 1)) this.addArrow(z, start, end, size);
    }
  }

  /**
   * Where the way leaves the picture, or comes back.
   * @param {number} storey
   * @param {import("./grid.js").Point} middle
   * @param {number} radius
   */
  addRing(storey, [x, y], radius) {
    this.paths[storey].moveTo(x + radius, y);
    this.paths[storey].arc(x, y, radius, 0, 2 * Math.PI);
  }

  /**
   * @param {number} storey
   * @param {import("./grid.js").Point} start
   * @param {import("./grid.js").Point} end
   * @param {number} size
   */
  addArrow(storey, start, [x, y], size) {
    const angle = Math.atan2(start[1] - y, start[0] - x);
    const path = this.paths[storey];
    path.moveTo(x + 1.4 * size * Math.cos(angle - 0.7), y + 1.4 * size * Math.sin(angle - 0.7));
    path.lineTo(x, y);
    path.lineTo(x + 1.4 * size * Math.cos(angle + 0.7), y + 1.4 * size * Math.sin(angle + 0.7));
  }

  /** @param {Scene} scene */
  draw(scene) {
    strokeRimmed(scene, this.paths[scene.storey], cssColor(this.color), 2);
  }
}
