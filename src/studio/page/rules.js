/** The list of rules, and what the picked one speaks of on the map. */
import { element, make, makeButton, press } from "./dom.js";
import { Tint, Way, cssColor } from "./overlay.js";
import { Lane, ask, numbersOf } from "./server.js";
import { currentLevel, follow, shownRules, state, update } from "./state.js";
import { setOverlays } from "./viewport.js";
import { complain } from "./work.js";

/**
 * @typedef {import("./server.js").Section} Section
 * @typedef {import("./overlay.js").Color} Color
 */

/**
 * The bits of inlay_role, the lowest on the screen first. `titles` has the words of some kinds.
 * @type {{bit: number, color: Color, alpha: number, title: string, titles: Record<string, string>}[]}
 */
const ROLES = [
  { bit: 8, color: [120, 220, 130], alpha: 0.16, title: "through", titles: {} },
  { bit: 1, color: [200, 130, 255], alpha: 0.28, title: "region", titles: { sketch: "pinned" } },
  { bit: 16, color: [70, 210, 245], alpha: 0.25, title: "areas", titles: { count: "per" } },
  { bit: 4, color: [255, 110, 180], alpha: 0.3, title: "to", titles: { quest: "goals, keys and gates" } },
  {
    bit: 2, color: [255, 160, 40], alpha: 0.35, title: "of",
    titles: { path: "from", quest: "from", connect: "join", fill: "with", forbid: "its tiles" },
  },
];
/** @type {Color} */
const WAY = [255, 232, 58];

const lane = new Lane();
const legend = element("legend");

/** @param {{file: ?string, line: number}} source */
export const placeOf = ({ file, line }) => `${file || ""}${line ? `:${line}` : ""}`;

/**
 * @param {Section} a
 * @param {Section} b
 */
export const isSameRule = (a, b) => a.section === b.section && a.file === b.file && a.line === b.line;

/** @param {number} number picking it again drops it */
export function pickRule(number) {
  update({ picked: state.picked === number ? null : number, panel: "rules", view: "map" });
}

/**
 * @param {Color} color
 * @param {string} title
 */
function key(color, title) {
  const swatch = make("i", "swatch");
  swatch.style.background = cssColor(color);
  return make("span", "key", swatch, title);
}

async function showPicked() {
  const signal = lane.restart();
  const { rules, picked } = state, level = currentLevel();
  if (!rules || picked === null || rules !== shownRules()) {
    setOverlays("rule", []);
    legend.textContent = rules && rules.sections.length === 0
      ? "This file has no rules but those of its tiles." : "Pick a rule to see what it speaks of.";
    return;
  }
  const subject = level ? { result: level.result.id } : { rules: rules.id };
  const view = await ask("rule", { ...subject, rule: picked }, signal);
  if (view.status !== "ok") throw new Error(view.messages.map(({ text }) => text).join("\n"));
  const rule = rules.sections[picked], [kind] = rule.section.split(" ");
  const roles = ROLES.map((role) => ({ ...role, cells: view.roles.map((bits) => bits & role.bit) }))
    .filter(({ cells, bit }) => cells.includes(bit));
  const way = view.steps.length > 0 ? [new Way(rules.grid, numbersOf(view.steps), WAY)] : [];
  setOverlays("rule", [...roles.map(({ cells, color, alpha }) => new Tint(rules.grid, cells, color, alpha)), ...way]);
  legend.replaceChildren(make("span", "place", `[${rule.section}] ${placeOf(rule)}`),
    ...roles.reverse().map(({ color, title, titles }) => key(color, titles[kind] || title)),
    ...way.map(() => key(WAY, kind === "quest" ? "a winning play" : "the shortest way")),
    roles.length > 0 ? "" : "It singles out no cell of this map.");
}

function fillList() {
  const { rules } = state;
  if (!rules) return;
  element("rules").replaceChildren(...rules.sections.map((rule, number) => {
    const [kind, ...name] = rule.section.split(" ");
    const made = makeButton("rule", () => pickRule(number),
      make("span", "kind", kind), " ", make("span", "name", name.join(" ")), make("span", "measure"));
    made.title = placeOf(rule);
    return made;
  }));
}

function markList() {
  const { rules, problem, measures } = state;
  const findings = problem && problem.result && problem.result.findings || [];
  if (!rules) return;
  [...element("rules").children].forEach((made, number) => {
    const rule = rules.sections[number];
    const value = currentLevel() && measures[rules.measures.indexOf(rule.section)];
    press(made, number === state.picked);
    made.classList.toggle("clashes", findings.some((finding) => isSameRule(finding, rule)));
    made.children[2].textContent = typeof value === "number" ? String(value) : "";
  });
}

export function startRules() {
  /** @type {Section[]} */
  let before = [];
  // A save may move the picked rule. It is found again by its section, and its place among equals.
  follow(["rules"], () => {
    if (!state.rules) return;
    const { sections } = state.rules, old = state.picked === null ? null : before[state.picked];
    /** @param {Section[]} all */
    const equals = (all) => all.filter(({ section }) => old && section === old.section);
    const picked = old ? sections.indexOf(equals(sections)[equals(before).indexOf(old)]) : -1;
    before = sections;
    fillList();
    update({ picked: picked < 0 ? null : picked });
  });
  follow(["rules", "picked", "problem", "measures"], markList);
  follow(["rules", "picked", "level", "problem"], () =>
    showPicked().catch((error) => state.problem || complain(error)));
}
