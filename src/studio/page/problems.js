/** Errors and warnings at their lines, conflicts, and the fixes to try. */
import { button, counted, element, make, makeButton } from "./dom.js";
import { isSameRule, pickRule, placeOf } from "./rules.js";
import { reload } from "./session.js";
import { follow, state, update } from "./state.js";

/** @typedef {import("./state.js").Problem} Problem */

const panel = element("problem");

/** The warnings that the user has closed stay away until they change. */
let closedWarnings = "";

/** @param {import("./server.js").Message} message */
export function messageBlock(message) {
  const { isError, text, file, line, lineText, hint } = message;
  return make("div", "message",
    make("p", "", make("b", "", file ? `${placeOf(message)}: ` : ""), isError ? "" : "warning: ", text),
    lineText ? make("pre", "source", make("span", "place", String(line)), lineText) : "",
    hint ? make("p", "hint", hint) : "");
}

/** @param {Problem} problem */
function findingButtons({ result }) {
  const sections = state.rules ? state.rules.sections : [];
  const numbers = (result && result.findings || [])
    .map((finding) => sections.findIndex((rule) => isSameRule(rule, finding))).filter((number) => number >= 0);
  return numbers.map((number) => makeButton("", () => pickRule(number), `Show [${sections[number].section}]`));
}

/** @param {Problem} problem */
function fixBlocks({ result, fixes, seeksFixes }) {
  if (seeksFixes) return [make("p", "hint", "Looking for a fix…")];
  if (!result || !fixes) return [];
  return fixes.map(({ text, settings }, fix) => make("div", "fix",
    makeButton("primary", () => reload({ result: result.id, fix }), "Try this fix"),
    make("div", "", text, ...settings.map((setting) => make("code", "", setting)))));
}

/** @param {Problem} problem */
function problemBlocks(problem) {
  const { title, messages = [], text, remedies = [], isOfEdit } = problem;
  const buttons = [
    ...remedies.map((remedy) => makeButton("", remedy.run, remedy.title)),
    ...findingButtons(problem),
    ...isOfEdit ? [makeButton("", () => update({ problem: null }), "Close")] : [],
  ];
  return [
    make("h2", "", title),
    ...messages.map(messageBlock),
    ...text ? [make("pre", "", text.trim())] : [],
    ...fixBlocks(problem),
    ...buttons.length > 0 ? [make("div", "findings", ...buttons)] : [],
  ];
}

function warningBlocks() {
  const { rules, level } = state;
  const warnings = [...rules ? rules.messages : [], ...level && level.rules === rules ? level.result.messages : []];
  const all = warnings.map(({ text }) => text).join("\n");
  if (all === "" || all === closedWarnings) return [];
  const close = () => {
    closedWarnings = all;
    showProblem();
  };
  const title = make("h2", "", counted(warnings.length, "warning"));
  return [title, ...warnings.map(messageBlock), makeButton("", close, "Close")];
}

function showProblem() {
  const blocks = state.problem ? problemBlocks(state.problem) : warningBlocks();
  panel.replaceChildren(...blocks);
  panel.hidden = blocks.length === 0;
  panel.classList.toggle("mild", !state.problem);
}

export function startProblems() {
  button("stop-trying").onclick = () => reload();
  follow(["problem", "rules", "level"], showProblem);
  follow(["loaded"], () => {
    const settings = state.loaded ? state.loaded.settings : [];
    element("trying").hidden = settings.length === 0;
    element("tried").replaceChildren(...settings.map((setting) => make("code", "", setting)));
  });
}
