/** What tests and benchmarks ask of the page. driving.py runs this file in it. */

window.probes = (async () => {
  const { follow, state, shownRules, update } = await import("./state.js");
  const { canvas, pan, pixelUnder, setOverlays, zoom } = await import("./viewport.js");
  const { reload, showSeed } = await import("./session.js");
  const frame = () => new Promise(requestAnimationFrame);

  /** Where a pixel of the map's picture is in the window. */
  function onScreen([x, y]) {
    const [left, top] = pixelUnder({ clientX: 0, clientY: 0 });
    const [right] = pixelUnder({ clientX: 1, clientY: 0 });
    return [(x - left) / (right - left), (y - top) / (right - left)];
  }

  const middleOf = (x, y) => onScreen(shownRules().grid.middle(x, y));

  async function until(holds) {
    while (!holds()) await new Promise((resolve) => setTimeout(resolve, 4));
  }

  /** The first frame lays the page out, and by the second the map is drawn at its new size. */
  async function drawn() {
    await frame();
    await frame();
  }

  /** The first element of the selector that is shown and has the text, once nothing is being searched. */
  async function shown(selector, text) {
    const find = () => [...document.querySelectorAll(selector)]
      .find((found) => found.checkVisibility() && found.textContent.includes(text));
    await until(() => !state.isBusy && find());
    return find();
  }

  function colorsAt(places) {
    const { left, top } = canvas.getBoundingClientRect();
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return places.map(([x, y]) => {
      const at = 4 * (Math.floor(y - top) * canvas.width + Math.floor(x - left));
      return [...data.subarray(at, at + 4)];
    });
  }

  return {
    drawn,

    async middleOf(x, y) {
      await drawn();
      return middleOf(x, y);
    },

    async placeOf(selector, text) {
      const found = await shown(selector, text);
      found.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = found.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    },

    choose(selector, text) {
      const menu = document.querySelector(selector);
      menu.selectedIndex = [...menu.options].findIndex(({ label }) => label === text);
      menu.dispatchEvent(new Event("change"));
    },

    /** Nearly what loading the page again does, in a fraction of the time. */
    async reset() {
      update({
        view: "map", panel: "rules", tool: "move", storey: 0, switched: new Map(),
        selectsAllStoreys: false, selection: null, brush: null, picked: null, pointed: null,
      });
      document.activeElement.blur();
      document.getElementById("fit").click();
      document.getElementById("format").selectedIndex = 0;
      showSeed("1");
      await reload();
      await until(() => !state.isBusy);
    },

    shows: (selector, text) => shown(selector, text).then(() => {}),

    isVisible: (selector) => until(() => document.querySelector(selector).checkVisibility()),

    /** Marks the map, or the lack of one, so that `changed` can wait for another. */
    mark() {
      window.marked = [state.level, state.problem];
    },

    changed: () => until(() => !state.isBusy &&
      (state.level !== window.marked[0] || state.problem !== window.marked[1])),

    clearStatus: () => update({ status: "" }),

    dropTints: () => ["kept", "marks", "selection"].forEach((name) => setOverlays(name, [])),

    /** The colour on the screen in the middle of each cell, row by row. */
    async cellColors() {
      await drawn();
      const { width, height } = shownRules().grid;
      return colorsAt(Array.from({ length: width * height }, (_, i) => middleOf(i % width, Math.floor(i / width))));
    },

    /** How many pixels of the page's own picture of the map differ from those of a PNG. */
    async differences(base64) {
      const { Picture } = await import("./picture.js");
      const { rules: { grid, art }, result } = state.level;
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
      const picture = new Picture(grid, art, result.planes.filter(({ isVisible }) => isVisible), state.storey);
      if (String(grid.picture) !== String([image.width, image.height])) return -1;
      const [own, given] = [
        (context) => picture.draw(context, { scale: 1, x: 0, y: 0 }),
        (context) => context.drawImage(image, 0, 0),
      ].map((draw) => {
        const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
        draw(context);
        return context.getImageData(0, 0, image.width, image.height).data;
      });
      return own.filter((value, i) => Math.abs(value - given[i]) > 3).length;
    },

    /** `changeTime` then gives when the next map is on the screen, and the seconds of its search. */
    timeNextChange() {
      const before = state.level;
      window.changeTime = (async () => {
        await new Promise((resolve) => follow(["level"], () => state.level === before || resolve()));
        await frame();
        return [Date.now() / 1000, state.level.result.seconds];
      })();
    },

    changeTime: () => window.changeTime,

    /** The milliseconds of each frame, while the map moves by 12 pixels in each. */
    async panFrames(zoomFactor, count) {
      zoom(zoomFactor);
      await drawn();
      const times = [await frame()];
      for (let i = 0; i < count; i++) {
        pan(12 * Math.cos(i / 30), 12 * Math.sin(i / 30));
        times.push(await frame());
      }
      return times.slice(1).map((time, i) => time - times[i]);
    },
  };
})();
