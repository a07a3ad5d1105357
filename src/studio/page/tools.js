/** What the pointer does on the map: moving it, selecting cells and painting. */
import { button, counted, fillMenu, find, press } from "./dom.js";
import { countOf, drawAnew, keep, keptCells, paint } from "./edits.js";
import { Tint, cssColor, traceCell } from "./overlay.js";
import { pickBrushAt } from "./palette.js";
import { noSlots } from "./session.js";
import { currentLevel, follow, shownRules, state, update } from "./state.js";
import { canvas, pan, pixelUnder, setOverlays, zoom } from "./viewport.js";

/**
 * @typedef {import("./state.js").Rules} Rules
 * @typedef {import("./overlay.js").Color} Color
 * @typedef {{move: (event: PointerEvent) => void, end?: () => void, cancel?: () => void}} Drag
 */

/** @type {Color} */ const SELECTED = [255, 255, 255];
/** @type {Color} */ const KEPT = [88, 196, 221];
/** @type {Color} */ const PAINTED = [242, 184, 75];
/** @type {Color} */ const CONFLICT = [255, 40, 60];
/** @type {Color} */ const CHANGED = [255, 140, 230];
const CHANGES_SHOW_MILLISECONDS = 1200;

const scope = find("scope", HTMLSelectElement);

/** @type {?Drag} */
let drag = null;
let isSpaceDown = false;
/** @type {Map<number, PointerEvent>} the pointers that are down, of which two pinch */
const pointers = new Map();
/** @type {Set<import("./viewport.js").Overlay>} the strokes that the server has not yet answered */
const strokes = new Set();

/**
 * @param {PointerEvent} start
 * @returns {Drag}
 */
function moveDrag(start) {
  let last = start;
  return {
    move(event) {
      pan(event.clientX - last.clientX, event.clientY - last.clientY);
      last = event;
    },
  };
}

/**
 * @param {Rules} rules
 * @param {PointerEvent} start
 * @returns {Drag}
 */
function selectDrag({ grid }, start) {
  const from = grid.locate(pixelUnder(start)), before = state.selection;
  const base = (start.shiftKey || start.altKey) && before ? before : new Uint8Array(grid.cells);
  const storeys = state.selectsAllStoreys ? [...Array(grid.depth).keys()] : [state.storey];
  return {
    move(event) {
      const to = grid.locate(pixelUnder(event));
      const selection = base.slice();
      for (let y = Math.min(from.y, to.y); (from.isInside || event !== start) && y <= Math.max(from.y, to.y); y++) {
        for (const z of storeys) {
          const row = grid.number(0, y, z);
          selection.fill(start.altKey ? 0 : 1, row + Math.min(from.x, to.x), row + Math.max(from.x, to.x) + 1);
        }
      }
      const count = countOf(selection);
      update({ selection: count ? selection : null, status: `${counted(count, "cell")} selected` });
    },
    cancel: () => update({ selection: before }),
  };
}

/**
 * A piece is placed once, where the stroke starts.
 * @param {Rules} rules
 * @param {NonNullable<typeof state.brush>} brush
 * @param {PointerEvent} start
 * @returns {Drag}
 */
function paintDrag(rules, { layer, tile }, start) {
  const { grid } = rules;
  const slots = noSlots(rules), first = rules.layers.indexOf(layer) * grid.cells;
  const path = new Path2D();
  /** @type {import("./viewport.js").Overlay} */
  const preview = {
    draw({ context }) {
      context.fillStyle = cssColor(PAINTED, 0.7);
      context.fill(path);
    },
  };
  const forget = () => {
    strokes.delete(preview);
    setOverlays("stroke", [...strokes]);
  };
  let last = pixelUnder(start);
  return {
    move(event) {
      if (tile && tile.isPiece && event !== start) return;
      const to = pixelUnder(event);
      const parts = Math.ceil(3 * Math.hypot(to[0] - last[0], to[1] - last[1]) / Math.min(...grid.tile)) || 1;
      for (let i = 1; i <= parts; i++) {
        const { x, y, isInside } =
          grid.locate([last[0] + (to[0] - last[0]) * i / parts, last[1] + (to[1] - last[1]) * i / parts]);
        const slot = first + grid.number(x, y, state.storey);
        if (!isInside || slots[slot]) continue;
        slots[slot] = 1;
        traceCell(path, grid, x, y);
      }
      last = to;
      setOverlays("stroke", [...strokes.add(preview)]);
    },
    end() {
      const isDue = slots.includes(1) && rules === state.rules;
      if (isDue) paint(slots, tile ? rules.tiles.indexOf(tile) : undefined).then(forget);
      else forget();
    },
    cancel: forget,
  };
}

/** @param {PointerEvent} event */
function point(event) {
  const rules = shownRules();
  if (!rules) return;
  const { x, y, isInside } = rules.grid.locate(pixelUnder(event));
  update({ pointed: isInside ? rules.grid.number(x, y, state.storey) : null });
}

function cancelDrag() {
  if (drag && drag.cancel) drag.cancel();
  drag = null;
}

/** @param {PointerEvent} event */
function onDown(event) {
  const level = currentLevel();
  point(event);
  if (event.button === 2) {
    if (level && state.pointed !== null) pickBrushAt(level, state.pointed);
    return;
  }
  canvas.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, event);
  cancelDrag();
  if (pointers.size > 1) return;
  const moves = !level || event.button === 1 || isSpaceDown;
  if (!moves && state.tool === "paint" && state.brush) drag = paintDrag(level.rules, state.brush, event);
  else if (!moves && (state.tool === "select" || event.shiftKey)) drag = selectDrag(level.rules, event);
  else drag = moveDrag(event);
  drag.move(event);
}

/** @param {PointerEvent} event */
function onMove(event) {
  const before = pointers.get(event.pointerId);
  const other = [...pointers.values()].find(({ pointerId }) => pointerId !== event.pointerId);
  if (before) pointers.set(event.pointerId, event);
  if (before && other) {
    /** @param {PointerEvent} one */
    const span = (one) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
    zoom(span(event) / span(before), other);
  } else if (drag) {
    drag.move(event);
  }
  point(event);
}

/** @param {PointerEvent} event */
function onUp(event) {
  pointers.delete(event.pointerId);
  if (event.type === "pointercancel") cancelDrag();
  if (drag && drag.end) drag.end();
  drag = null;
}

/** @param {WheelEvent} event */
function onWheel(event) {
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
  event.preventDefault();
  // A pinch on a touch pad comes as small turns with Ctrl.
  zoom(2 ** Math.min(Math.max(-pixels / (event.ctrlKey ? 60 : 240), -0.5), 0.5), event);
}

/**
 * Acts on the selection, or else the whole map, on the layers of the menu.
 * @param {(slots: Uint8Array) => void} action
 */
function withSlots(action) {
  const level = currentLevel();
  if (!level) return;
  const { grid, layers } = level.rules;
  const cells = state.selection || new Uint8Array(grid.cells).fill(1);
  const slots = noSlots(level.rules);
  layers.forEach((_, layer) => {
    if (scope.selectedIndex === 0 || scope.selectedIndex === layer + 1) slots.set(cells, layer * grid.cells);
  });
  action(slots);
}

function followMarks() {
  let timer = 0;
  follow(["level", "rules", "problem"], () => {
    const level = currentLevel();
    const cells = level && keptCells(level);
    setOverlays("kept", level && cells && cells.includes(1) ? [new Tint(level.rules.grid, cells, KEPT, 0.16)] : []);
    const { problem } = state, rules = shownRules();
    const result = problem ? problem.result : level && level.result;
    // A backdrop has its marks drawn in.
    const marks = result && !result.files && result.marks;
    const fits = rules && marks && marks.length === rules.grid.cells && marks.includes(1);
    setOverlays("marks", fits ? [new Tint(rules.grid, marks, problem ? CONFLICT : CHANGED, 0.3)] : []);
    clearTimeout(timer);
    if (!problem) timer = setTimeout(() => setOverlays("marks", []), CHANGES_SHOW_MILLISECONDS);
  });
}

function showEditButtons() {
  const level = currentLevel(), { selection } = state;
  const hasKept = level !== null && level.kept.includes(1);
  button("anew").disabled = !level;
  button("anew").textContent = hasKept && !selection ? "Draw the rest anew" : "Draw anew";
  button("keep").disabled = !level || (!selection && scope.selectedIndex === 0);
  button("release").disabled = !hasKept;
}

function followSelection() {
  let size = "";
  follow(["rules"], () => {
    if (!state.rules) return;
    const { grid: { width, height, depth }, layers } = state.rules;
    if (size !== String([width, height, depth])) update({ selection: null });
    size = String([width, height, depth]);
    fillMenu(scope, ["all layers", ...layers]);
    scope.hidden = layers.length === 1;
  });
  follow(["selection", "level", "rules", "problem"], () => {
    const rules = shownRules(), { selection } = state;
    const isShown = selection && rules && selection.length === rules.grid.cells;
    setOverlays("selection", isShown ? [new Tint(rules.grid, selection, SELECTED, 0.12)] : []);
    showEditButtons();
  });
  scope.onchange = showEditButtons;
}

export function startTools() {
  const showCursor = () => canvas.classList.toggle("moves", state.tool === "move" || isSpaceDown);
  canvas.onpointerdown = onDown;
  canvas.onpointermove = onMove;
  canvas.onpointerup = canvas.onpointercancel = onUp;
  canvas.onpointerleave = ({ pointerType }) => pointerType === "touch" || update({ pointed: null });
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.addEventListener("wheel", onWheel, { passive: false });
  onkeydown = onkeyup = (event) => {
    if (event.key === "Escape") cancelDrag();
    if (event.key !== " " || event.target instanceof HTMLInputElement) return;
    // Over the map, the space bar must not also press the button that was clicked last.
    if (canvas.matches(":hover")) event.preventDefault();
    isSpaceDown = event.type === "keydown";
    showCursor();
  };
  for (const tool of /** @type {const} */ (["move", "select", "paint"])) {
    button(`tool-${tool}`).onclick = () => update(tool === "paint" ? { tool, panel: "tiles" } : { tool });
    follow(["tool"], () => press(button(`tool-${tool}`), state.tool === tool));
  }
  follow(["tool"], showCursor);
  button("anew").onclick = () => withSlots(drawAnew);
  for (const id of ["keep", "release"]) {
    button(id).onclick = () => withSlots((slots) => {
      update({ selection: null });
      keep(slots, id === "keep");
    });
  }
  followSelection();
  followMarks();
}
