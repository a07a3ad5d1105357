/** Switching the layers of the art, and the storeys. */
import { button, element, make, press } from "./dom.js";
import { follow, shownRules, state, update } from "./state.js";
import { isShown } from "./viewport.js";

/** @param {import("./server.js").Plane} plane */
function planeSwitch(plane) {
  const box = make("input", "");
  box.type = "checkbox";
  box.checked = isShown(plane);
  box.onchange = () => update({ switched: new Map(state.switched).set(plane.name, box.checked) });
  return make("label", "", box, plane.name);
}

export function startLayers() {
  button("storey-down").onclick = () => update({ storey: state.storey - 1, pointed: null });
  button("storey-up").onclick = () => update({ storey: state.storey + 1, pointed: null });
  button("all-storeys").onclick = () => update({ selectsAllStoreys: !state.selectsAllStoreys, tool: "select" });
  follow(["selectsAllStoreys"], () => press(button("all-storeys"), state.selectsAllStoreys));
  follow(["level"], () => {
    element("planes").replaceChildren(...state.level ? state.level.result.planes.map(planeSwitch).reverse() : []);
  });
  follow(["rules", "level", "problem", "storey"], () => {
    const rules = shownRules(), depth = rules ? rules.grid.depth : 1;
    update({ storey: Math.min(state.storey, depth - 1) });
    element("storeys").hidden = depth === 1;
    element("storey").textContent = `Storey ${state.storey}`;
    button("storey-down").disabled = state.storey === 0;
    button("storey-up").disabled = state.storey === depth - 1;
  });
}
