/** Starts each part of the page, and runs its frame: the header, the tabs and the status line. */
import { button, element, find, press } from "./dom.js";
import { startExport } from "./export.js";
import { startGallery } from "./gallery.js";
import { startInspector } from "./inspector.js";
import { startKeys } from "./keys.js";
import { startLayers } from "./layers.js";
import { startPalette } from "./palette.js";
import { startProblems } from "./problems.js";
import { startRules } from "./rules.js";
import { cancel, randomSeed, showSeed, startSession, travel } from "./session.js";
import { currentLevel, follow, shownRules, state, update } from "./state.js";
import { startTools } from "./tools.js";
import { startViewport } from "./viewport.js";

function startSeed() {
  const field = find("seed", HTMLInputElement);
  /** @param {number} by */
  const step = (by) => showSeed(String(BigInt.asUintN(64, BigInt(state.seed) + BigInt(by))));
  button("previous-seed").onclick = () => step(-1);
  button("next-seed").onclick = () => step(1);
  button("random-seed").onclick = () => showSeed(randomSeed());
  field.onchange = () => {
    const text = field.value.trim();
    const isSeed = /^\d+$/.test(text) && BigInt.asUintN(64, BigInt(text)) === BigInt(text);
    field.setCustomValidity(isSeed ? "" : "A seed is a whole number from 0 to 2^64-1.");
    if (!field.reportValidity()) return;
    showSeed(String(BigInt(text)));
    field.blur();
  };
  follow(["seed"], () => {
    field.value = state.seed;
    field.setCustomValidity("");
    button("previous-seed").disabled = Number(state.seed) === 0;
  });
}

function startHeader() {
  button("undo").onclick = () => travel(-1);
  button("redo").onclick = () => travel(1);
  button("show-map").onclick = () => update({ view: "map" });
  button("show-seeds").onclick = () => update({ view: state.view === "seeds" ? "map" : "seeds" });
  follow(["canUndo", "canRedo"], () => {
    button("undo").disabled = !state.canUndo;
    button("redo").disabled = !state.canRedo;
  });
  follow(["view"], () => {
    press(button("show-map"), state.view === "map");
    press(button("show-seeds"), state.view === "seeds");
    element("stage").hidden = state.view !== "map";
    element("gallery").hidden = state.view !== "seeds";
  });
  follow(["loaded"], () => {
    if (!state.loaded) return;
    const { path } = state.loaded, name = path.slice(path.lastIndexOf("/") + 1);
    Object.assign(element("file"), { textContent: name, title: path });
    document.title = `${name} – inlay studio`;
  });
}

function startTabs() {
  for (const panel of /** @type {const} */ (["rules", "tiles", "layers", "export"])) {
    button(`tab-${panel}`).onclick = () => update({ panel });
    follow(["panel"], () => {
      press(button(`tab-${panel}`), state.panel === panel);
      element(`panel-${panel}`).hidden = state.panel !== panel;
    });
  }
}

function startFooter() {
  const bar = find("progress", HTMLProgressElement);
  button("cancel").onclick = cancel;
  follow(["isBusy"], () => document.body.setAttribute("aria-busy", String(state.isBusy)));
  follow(["status", "progress"], () => {
    const { status, progress } = state;
    element("status").textContent = progress ? "" : status;
    element("working").hidden = !progress;
    element("stage-name").textContent = progress && progress.stage;
    if (progress && progress.done >= 0) bar.value = progress.done;
    else bar.removeAttribute("value");
  });
  follow(["rules", "level", "problem"], () => {
    const rules = shownRules();
    if (!rules) return;
    const { width, height, depth } = rules.grid;
    const level = currentLevel(), isEdited = level && level.isEdited;
    element("facts").textContent = `${isEdited ? "edited · " : ""}${width}×${height}${depth > 1 ? `×${depth}` : ""}`;
  });
}

startSeed();
startHeader();
startTabs();
startFooter();
startLayers();
startViewport();
startTools();
startPalette();
startInspector();
startRules();
startProblems();
startGallery();
startExport();
startKeys();
startSession();
