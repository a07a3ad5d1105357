/** The one place that maps between cells and the pixels of a map's picture, on any grid. */

/**
 * @typedef {[number, number]} Point
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box ends are excluded
 *
 * @typedef {object} Geometry Places repeat every second row and column, so five of them give all.
 * @property {number} width in cells, as are `height` and `depth`
 * @property {number} height
 * @property {number} depth
 * @property {Point} tile the size of the box round a cell
 * @property {Point[]} alongRow the top left of the boxes of the cells 0,0 and 1,0 and 2,0
 * @property {Point[]} alongColumn likewise of 0,0 and 0,1 and 0,2
 * @property {Point[]} outline the corners of a cell within its box, clockwise
 */

export class Grid {
  /** @param {Geometry} geometry */
  constructor({ width, height, depth, tile, alongRow, alongColumn, outline }) {
    this.width = width;
    this.height = height;
    this.depth = depth;
    this.tile = tile;
    this.outline = outline;
    this.storeyCells = width * height;
    this.cells = this.storeyCells * depth;
    const [origin] = alongRow;
    /** @type {(line: Point[], axis: number, count: number, start: number) => Int32Array} */
    const places = (line, axis, count, start) => Int32Array.from({ length: count }, (_, i) =>
      start + (i >> 1) * (line[2][axis] - origin[axis]) + (i & 1) * (line[1][axis] - origin[axis]));
    /** A cell's box starts at columnX[x] + rowX[y], columnY[x] + rowY[y]. */
    this.columnX = places(alongRow, 0, width, origin[0]);
    this.columnY = places(alongRow, 1, width, origin[1]);
    this.rowX = places(alongColumn, 0, height, 0);
    this.rowY = places(alongColumn, 1, height, 0);
    /** @param {Int32Array} line */
    const most = (line) => line.reduce((a, b) => Math.max(a, b));
    /** @type {Point} its size */
    this.picture = [most(this.columnX) + most(this.rowX) + tile[0], most(this.columnY) + most(this.rowY) + tile[1]];
    const [a, b, c, d] = [alongRow[2], alongColumn[2]].flatMap(([x, y]) =>
      [(x - origin[0]) / 2, (y - origin[1]) / 2]);
    /** From columns and rows to pixels. It is off by up to half a cell where lines are staggered. */
    this.matrix = new DOMMatrix([a, b, c, d,
      origin[0] + (tile[0] - a - c) / 2, origin[1] + (tile[1] - b - d) / 2]);
    this.inverse = this.matrix.inverse();
    this.beyond = this.findNeighbours(alongRow, alongColumn);
  }

  /**
   * For cells of each parity, the offset of the cell across each side of the outline.
   * @param {Point[]} alongRow
   * @param {Point[]} alongColumn
   * @returns {Point[][]}
   */
  findNeighbours(alongRow, alongColumn) {
    /** @type {(line: Point[], axis: number, i: number) => number} */
    const along = (line, axis, i) => (i >> 1) * (line[2][axis] - line[0][axis]) + line[i & 1][axis];
    /** @type {(x: number, y: number, axis: number) => number} */
    const place = (x, y, axis) => along(alongRow, axis, x) + along(alongColumn, axis, y);
    return [0, 1, 2, 3].map((parity) => this.outline.map((corner, side) => {
      const [x, y] = [parity & 1, parity >> 1];
      const next = this.outline[(side + 1) % this.outline.length];
      /** @param {Point} offset */
      const miss = ([dx, dy]) => Math.hypot(...[0, 1].map((axis) =>
        place(x + dx, y + dy, axis) - place(x, y, axis) - corner[axis] - next[axis] + this.tile[axis]));
      return AROUND.reduce((best, offset) => miss(offset) < miss(best) ? offset : best);
    }));
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} z
   */
  number(x, y, z) {
    return (z * this.height + y) * this.width + x;
  }

  /** @param {number} cell */
  position(cell) {
    const row = Math.floor(cell / this.width);
    return [cell % this.width, row % this.height, Math.floor(row / this.height)];
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  has(x, y) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /**
   * The top left of a cell's box.
   * @param {number} x
   * @param {number} y
   * @returns {Point}
   */
  place(x, y) {
    return [this.columnX[x] + this.rowX[y], this.columnY[x] + this.rowY[y]];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Point}
   */
  middle(x, y) {
    const [left, top] = this.place(x, y);
    return [left + this.tile[0] / 2, top + this.tile[1] / 2];
  }

  /**
   * The cell of the map that is nearest to a pixel, and whether the pixel is in it.
   * @param {Point} pixel
   */
  locate([px, py]) {
    const rough = this.inverse.transformPoint({ x: px, y: py });
    const x = Math.min(Math.max(Math.floor(rough.x), 0), this.width - 1);
    const y = Math.min(Math.max(Math.floor(rough.y), 0), this.height - 1);
    for (const [dx, dy] of [[0, 0], ...AROUND]) {
      if (!this.has(x + dx, y + dy)) continue;
      const [left, top] = this.place(x + dx, y + dy);
      const isInside = this.outline.every(([ax, ay], side) => {
        const [bx, by] = this.outline[(side + 1) % this.outline.length];
        return (bx - ax) * (py - top - ay) >= (by - ay) * (px - left - ax);
      });
      if (isInside) return { x: x + dx, y: y + dy, isInside };
    }
    return { x, y, isInside: false };
  }

  /**
   * The columns and rows that hold each cell which touches a box of pixels.
   * @param {Box} pixels
   * @returns {Box}
   */
  cellsIn({ left, top, right, bottom }) {
    const corners = [[left, top], [right, top], [left, bottom], [right, bottom]]
      .map(([x, y]) => this.inverse.transformPoint({ x, y }));
    const xs = corners.map(({ x }) => x), ys = corners.map(({ y }) => y);
    return {
      left: Math.max(Math.floor(Math.min(...xs)) - 1, 0),
      top: Math.max(Math.floor(Math.min(...ys)) - 1, 0),
      right: Math.min(Math.ceil(Math.max(...xs)) + 1, this.width),
      bottom: Math.min(Math.ceil(Math.max(...ys)) + 1, this.height),
    };
  }
}

/** @type {Point[]} */
const AROUND = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];
