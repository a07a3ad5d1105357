/** The keyboard. A button of index.html names its keys in `data-key`, and its job in `title`. */
import { button, element, find, make } from "./dom.js";
import { cancel } from "./session.js";
import { state, update } from "./state.js";
import { pan } from "./viewport.js";

const PAN_PIXELS = 80;

/** @type {Map<string, [number, number]>} */
const ARROWS = new Map([["ArrowLeft", [1, 0]], ["ArrowRight", [-1, 0]], ["ArrowUp", [0, 1]], ["ArrowDown", [0, -1]]]);

/** @type {Map<string, HTMLButtonElement>} */
const buttons = new Map();
const help = find("help", HTMLDialogElement);

/** @param {KeyboardEvent} event some keyboards need Alt or AltGr for a bracket */
function nameOf({ key, ctrlKey, metaKey, shiftKey, altKey }) {
  const plain = key.length === 1 ? key.toLowerCase() : key;
  if ((ctrlKey || metaKey) && !altKey) return `Ctrl+${shiftKey ? "Shift+" : ""}${plain}`;
  return altKey && !"[]".includes(key) ? `Alt+${plain}` : plain;
}

/** Each press lets go of one thing. */
function escape() {
  if (state.progress) cancel();
  else if (state.problem && state.problem.isOfEdit) update({ problem: null });
  else if (state.view === "seeds") update({ view: "map" });
  else update(state.selection ? { selection: null } : { picked: null });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { target } = event, name = nameOf(event);
  const isTyping = target instanceof HTMLInputElement && target.type !== "checkbox";
  if (isTyping && name === "Escape") target.blur();
  if (help.open || isTyping) return;
  const control = buttons.get(name), arrow = ARROWS.get(name);
  const canPan = state.view === "map" && !(target instanceof HTMLSelectElement);
  if (name === "Escape") escape();
  else if (control) control.click();
  else if (arrow && canPan) pan(PAN_PIXELS * arrow[0], PAN_PIXELS * arrow[1]);
  else return;
  event.preventDefault();
}

export function startKeys() {
  const rows = [...document.querySelectorAll("button")].flatMap((control) => {
    if (!control.dataset.key) return [];
    const names = control.dataset.key.split(" "), job = control.title;
    const shown = names[0].replace(/\b[a-z]$/, (letter) => letter.toUpperCase());
    for (const name of names) buttons.set(name, control);
    control.title = `${job} (${shown})`;
    return [make("dt", "", make("kbd", "", shown)), make("dd", "", job)];
  });
  element("keys").prepend(...rows);
  button("show-help").onclick = () => help.showModal();
  document.addEventListener("keydown", onKey);
}
