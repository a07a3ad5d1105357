/** Downloads, and the command that gives the same map. */
import { button, counted, element, fillMenu, find, make } from "./dom.js";
import { messageBlock } from "./problems.js";
import { ask } from "./server.js";
import { currentLevel, follow, state, update } from "./state.js";
import { complain } from "./work.js";

const format = find("format", HTMLSelectElement);
const downloads = element("downloads");

/** Chromium drops, without a word, each download after the tenth in a second. */
const MS_BETWEEN_FILES = 120;
let nextTurn = Promise.resolve();

/**
 * As one word of a POSIX shell.
 * @param {string} word
 */
const quoted = (word) => /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replace(/'/g, "'\\''")}'`;

/** @param {string} path one that starts with a dash would be an option */
const asOperand = (path) => path.startsWith("-") ? `./${path}` : path;

/** @param {import("./state.js").Level} level */
function commandFor({ rules, result, isEdited }) {
  const { option, ending } = rules.formats[format.selectedIndex];
  const name = asOperand(`${rules.stem}-${result.seed}`), path = asOperand(rules.path);
  const source = isEdited ? ["draw", path, `${name}-edited.json`] : ["generate", path, "--seed", result.seed];
  // A command never writes over a file that it reads.
  const output = isEdited ? `${name}-${ending === ".json" ? "copy" : "edited"}${ending}` : name + ending;
  const settings = rules.settings.flatMap((setting) => ["--set", setting]);
  return ["inlay", ...source, ...rules.options, ...settings, option, output].map(quoted).join(" ");
}

function clearDownloads() {
  for (const link of downloads.querySelectorAll("a")) URL.revokeObjectURL(link.href);
  downloads.replaceChildren();
}

/**
 * Clicks a link once the one before has had its time.
 * @param {HTMLAnchorElement} link
 */
function clickInTurn(link) {
  const clicked = nextTurn.then(() => link.click());
  nextTurn = clicked.then(() => new Promise((resolve) => setTimeout(resolve, MS_BETWEEN_FILES)));
  return clicked;
}

/**
 * The links stay, since a browser may ask before it takes several files.
 * @param {number} number of the format
 */
async function download(number) {
  const level = currentLevel();
  if (!level) return;
  update({ status: "Writing…" });
  const { status, messages, files } = await ask("download", { result: level.result.id, format: number });
  const links = files.map(({ name, bytes }) =>
    Object.assign(make("a", "", name), { href: URL.createObjectURL(new Blob([bytes])), download: name }));
  clearDownloads();
  downloads.append(...messages.map(messageBlock), ...links);
  await Promise.all(links.map(clickInTurn));
  update(status === "ok" ? { status: `Downloaded ${counted(links.length, "file")}` }
    : { status: "Nothing was downloaded", panel: "export" });
}

function showCommand() {
  const level = currentLevel();
  const refusal = level ? level.rules.formats[format.selectedIndex].refusal : "There is no map.";
  element("command").textContent = level && !refusal ? commandFor(level) : "";
  element("refusal").textContent = refusal;
  element("refusal").hidden = !refusal;
  element("offer").hidden = button("download").disabled = button("copy").disabled = Boolean(refusal);
  element("needs-layout").hidden = !level || !level.isEdited;
}

export function startExport() {
  format.onchange = showCommand;
  button("download").onclick = () => download(format.selectedIndex).catch(complain);
  button("download-layout").onclick = () =>
    state.rules && download(state.rules.formats.findIndex(({ ending }) => ending === ".json")).catch(complain);
  button("copy").onclick = () => navigator.clipboard.writeText(element("command").textContent || "")
    .then(() => update({ status: "Copied the command" }), complain);
  follow(["rules"], () => state.rules && fillMenu(format, state.rules.formats.map(({ title }) => title)));
  follow(["level"], clearDownloads);
  follow(["level", "rules", "problem"], showCommand);
}
