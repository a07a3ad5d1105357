/** Finding and making elements. Text only ever becomes text nodes, so no name can be markup. */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page lacks #${id}.`);
  return found;
}

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);

/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} className
 * @param {() => void} action
 * @param {...(Node | string)} children
 */
export function makeButton(className, action, ...children) {
  const made = make("button", className, ...children);
  made.onclick = action;
  return made;
}

/**
 * @param {Element} control
 * @param {boolean} isPressed
 */
export function press(control, isPressed) {
  control.setAttribute("aria-pressed", String(isPressed));
}

/**
 * Gives a menu new options, and keeps the choice if one of its name is still there.
 * @param {HTMLSelectElement} menu
 * @param {string[]} titles
 */
export function fillMenu(menu, titles) {
  const chosen = menu.selectedOptions.length > 0 ? menu.selectedOptions[0].label : "";
  menu.replaceChildren(...titles.map((title) => new Option(title)));
  menu.selectedIndex = Math.max(titles.indexOf(chosen), 0);
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("The browser cannot draw.");
  return context;
}

/**
 * @param {Uint8ClampedArray} rgba
 * @param {number} width
 */
export function canvasOf(rgba, width) {
  const canvas = make("canvas", "");
  const image = new ImageData(rgba, width);
  canvas.width = image.width;
  canvas.height = image.height;
  contextOf(canvas).putImageData(image, 0, 0);
  return canvas;
}

/**
 * Such as "1 cell" or "12 cells".
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
