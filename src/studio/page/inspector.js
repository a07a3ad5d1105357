/** The card that says what lies at the cell under the pointer. */
import { counted, element, make } from "./dom.js";
import { titleOf } from "./palette.js";
import { ask } from "./server.js";
import { currentLevel, follow, state } from "./state.js";
import { complain } from "./work.js";

const card = element("cell");

/**
 * @param {string} term
 * @param {...(Node | string)} children
 */
const row = (term, ...children) => [make("dt", "", term), make("dd", "", ...children)];

/**
 * @param {import("./state.js").Level} level
 * @param {number} cell
 * @param {import("./server.js").Cell} facts
 */
function describe({ rules, kept }, cell, { indices, areas, properties }) {
  const position = rules.grid.position(cell).slice(0, rules.grid.depth > 1 ? 3 : 2);
  const tiles = indices.map((index, layer) => {
    const tile = rules.tiles.find((listed) => listed.index === index);
    if (!tile) return [];
    const note = kept[layer * rules.grid.cells + cell] ? " (kept)" : "";
    const tags = tile.tags.flatMap((tag) => [" ", make("span", "tag", tag)]);
    return row(rules.layers[layer], titleOf(tile) + note, ...tags);
  }).reverse();
  card.replaceChildren(make("h2", "", `Cell ${position.join(",")}`), make("dl", "",
    ...tiles.flat(),
    ...areas.flatMap(({ name, width, height, cells }) =>
      row("area", name, make("span", "place", ` ${width}×${height}, ${counted(cells, "cell")}`))),
    ...properties.flatMap(({ of, name, value }) => row(name, String(value), make("span", "place", ` of ${of}`)))));
}

/** One request at a time: a pointer crosses cells faster than they can be asked for. */
let isAsking = false;

async function refresh() {
  const level = currentLevel(), cell = state.pointed;
  if (!level || cell === null || cell >= level.rules.grid.cells) {
    card.hidden = true;
    return;
  }
  if (isAsking) return;
  isAsking = true;
  try {
    describe(level, cell, await ask("cell", { result: level.result.id, cell }));
  } finally {
    isAsking = false;
  }
  card.hidden = false;
  if (level !== currentLevel() || cell !== state.pointed) await refresh();
}

export function startInspector() {
  follow(["pointed", "level", "problem"], () => refresh().catch(complain));
  // The card keeps out of the pointer's way.
  element("frame").addEventListener("pointermove", ({ offsetX, offsetY }) => {
    const { clientWidth, clientHeight } = element("frame");
    if (offsetY > clientHeight - card.offsetHeight - 40) card.classList.toggle("right", offsetX < clientWidth / 2);
  });
}
