/** The canvas of the map: its camera, and what is drawn on it. */
import { button, contextOf, element, find } from "./dom.js";
import { strokeRimmed, traceCell } from "./overlay.js";
import { Picture, fitted } from "./picture.js";
import { currentLevel, follow, shownRules, state } from "./state.js";

/**
 * @typedef {import("./grid.js").Point} Point
 * @typedef {{draw: (scene: import("./overlay.js").Scene) => void}} Overlay
 */

const MARGIN = 14;
const ZOOM_STEP = Math.SQRT2;
const LARGEST_CELL = 256;
const FLOOR_COLOR = "#262a33";

export const canvas = find("map", HTMLCanvasElement);
const context = contextOf(canvas);

/** In the canvas's own pixels, of which a dense screen has several to one of the page's. */
let camera = { scale: 1, x: 0, y: 0 };
/** Until the user moves it, the camera follows the sizes of the window and of the map. */
let isFitted = true;
let isDue = false;
/** @type {?Picture} */
let picture = null;

/** @type {Record<"kept" | "rule" | "marks" | "selection" | "stroke", Overlay[]>} the lowest first */
const overlays = { kept: [], rule: [], marks: [], selection: [], stroke: [] };

/**
 * @param {keyof overlays} name
 * @param {Overlay[]} list
 */
export function setOverlays(name, list) {
  overlays[name] = list;
  redraw();
}

/** @param {import("./grid.js").Grid} grid */
function drawOverlays(grid) {
  const [left, top] = toPicture([0, 0]), [right, bottom] = toPicture([canvas.width, canvas.height]);
  const cells = grid.cellsIn({ left, top, right, bottom });
  const scene = { context, cells, storey: state.storey, pixel: devicePixelRatio / camera.scale };
  context.setTransform(camera.scale, 0, 0, camera.scale, camera.x, camera.y);
  for (const overlay of Object.values(overlays).flat()) overlay.draw(scene);
  if (state.pointed !== null && state.pointed < grid.cells) {
    const [x, y] = grid.position(state.pointed);
    const outline = new Path2D();
    traceCell(outline, grid, x, y);
    strokeRimmed(scene, outline, "#fff", 1.5);
  }
}

/**
 * Upper storeys are mostly air, so a faint floor shows where their cells are.
 * @param {import("./grid.js").Grid} grid
 */
function drawFloor({ matrix, width, height }) {
  context.setTransform(new DOMMatrix([camera.scale, 0, 0, camera.scale, camera.x, camera.y]).multiply(matrix));
  context.fillStyle = FLOOR_COLOR;
  context.fillRect(0, 0, width, height);
  context.resetTransform();
}

function draw() {
  const rules = shownRules();
  const backdrops = state.problem && state.problem.backdrops;
  isDue = false;
  context.resetTransform();
  context.clearRect(0, 0, canvas.width, canvas.height);
  if (!rules) return;
  if (isFitted) camera = fitted(rules.grid.picture, canvas.width, canvas.height, MARGIN * devicePixelRatio);
  if (backdrops) {
    const [width, height] = rules.grid.picture.map((size) => size * camera.scale);
    const image = backdrops[state.storey] || backdrops[0];
    context.imageSmoothingEnabled = width < image.width;
    context.drawImage(image, camera.x, camera.y, width, height);
  } else if (picture) {
    if (rules.grid.depth > 1) drawFloor(rules.grid);
    picture.draw(context, camera);
  }
  drawOverlays(rules.grid);
}

function redraw() {
  if (!isDue) requestAnimationFrame(draw);
  isDue = true;
}

/**
 * @param {Point} onCanvas
 * @returns {Point}
 */
const toPicture = ([x, y]) => [(x - camera.x) / camera.scale, (y - camera.y) / camera.scale];

/**
 * @param {{clientX: number, clientY: number}} pointer
 * @returns {Point}
 */
function toCanvas({ clientX, clientY }) {
  const { left, top } = canvas.getBoundingClientRect();
  return [(clientX - left) * devicePixelRatio, (clientY - top) * devicePixelRatio];
}

/**
 * The pixel of the map's picture under a pointer.
 * @param {{clientX: number, clientY: number}} pointer
 */
export const pixelUnder = (pointer) => toPicture(toCanvas(pointer));

/**
 * Some of the map always stays in view.
 * @param {number} scale
 * @param {number} x
 * @param {number} y
 */
function moveCamera(scale, x, y) {
  const rules = shownRules();
  if (!rules) return;
  const [width, height] = rules.grid.picture.map((size) => size * scale), rest = 4 * MARGIN;
  camera = {
    scale,
    x: Math.min(Math.max(x, rest - width), canvas.width - rest),
    y: Math.min(Math.max(y, rest - height), canvas.height - rest),
  };
  isFitted = false;
  redraw();
}

/**
 * By pixels of the page.
 * @param {number} dx
 * @param {number} dy
 */
export function pan(dx, dy) {
  moveCamera(camera.scale, camera.x + dx * devicePixelRatio, camera.y + dy * devicePixelRatio);
}

/**
 * @param {number} factor
 * @param {{clientX: number, clientY: number}} [pointer] what lies under it stays; else the middle
 */
export function zoom(factor, pointer) {
  const rules = shownRules();
  if (!rules) return;
  const [x, y] = pointer ? toCanvas(pointer) : [canvas.width / 2, canvas.height / 2];
  const whole = fitted(rules.grid.picture, canvas.width, canvas.height, 0).scale;
  const most = Math.max(LARGEST_CELL * devicePixelRatio / rules.grid.tile[0], whole);
  const scale = Math.min(Math.max(camera.scale * factor, Math.min(whole / 2, 1)), most);
  const change = scale / camera.scale;
  moveCamera(scale, x - (x - camera.x) * change, y - (y - camera.y) * change);
}

function fit() {
  isFitted = true;
  redraw();
}

/** @param {import("./server.js").Plane} plane */
export const isShown = ({ name, isVisible }) =>
  state.switched.has(name) ? Boolean(state.switched.get(name)) : isVisible;

export function startViewport() {
  button("zoom-in").onclick = () => zoom(ZOOM_STEP);
  button("zoom-out").onclick = () => zoom(1 / ZOOM_STEP);
  button("fit").onclick = fit;
  new ResizeObserver(() => {
    if (canvas.clientWidth === 0) return;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    draw();
  }).observe(element("frame"));
  follow(["level", "switched", "storey"], () => {
    const { level, storey } = state;
    const before = picture && String(picture.grid.picture);
    picture = level && new Picture(level.rules.grid, level.rules.art, level.result.planes.filter(isShown),
      Math.min(storey, level.rules.grid.depth - 1));
    if (picture && String(picture.grid.picture) !== before) fit();
    redraw();
  });
  follow(["problem", "level", "rules", "progress"], () => {
    const { problem, progress } = state;
    const isStale = !currentLevel() && (problem ? !problem.backdrops : progress !== null);
    canvas.classList.toggle("stale", isStale);
    redraw();
  });
  follow(["pointed"], redraw);
}
