// The chosen slot of a pack, enlarged, with what can be done to it.

import { make } from "../../view/html/modules/dom.js";
import { isOffTarget } from "./pack.js";
import { parLabel, picture } from "./thumbnail.js";
import { box, button, figure } from "./widgets.js";

/** @import { Slot } from "./pack.js" */

/** @typedef {Record<"edit" | "replace" | "insert" | "move" | "remove", () => unknown>} SlotActions */

/**
 * @param {Slot} slot
 * @param {number} place
 * @param {SlotActions} actions
 */
export function slotPanel(slot, place, actions) {
  const { level, by, value, target, tolerance, chapter } = slot;
  const facts = new Map([[by, figure(value)], ["target", `${figure(target)} ± ${figure(tolerance)}`]]);
  if (level) facts.set(parLabel(level.objective), figure(level.par));
  for (const name of /** @type {const} */ (["difficulty", "trickiness"])) {
    if (level && name !== by) facts.set(name, figure(level[name]));
  }
  if (chapter) facts.set("chapter", chapter);
  const trouble = !level ? "It has no level. Replace it to fill it." : level.route === null ? "It cannot be won." : isOffTarget(slot) ? "It is off its target." : "";
  const edit = Object.assign(button("Edit", actions.edit, { icon: "pen", look: "primary" }), { disabled: !level });
  return [
    make("h2", {}, make("span", { className: "soft" }, `Slot ${place + 1}`), level?.drawing.name ?? "Empty"),
    level ? picture(level) : box("picture vacant", "No level"),
    box(
      "details",
      trouble && make("p", { className: "trouble" }, trouble),
      make("dl", { className: "facts" }, ...[...facts].flatMap(([name, text]) => [make("dt", {}, name), make("dd", {}, text)])),
    ),
    box(
      "pair",
      edit,
      button("Replace…", actions.replace, { icon: "swap" }),
      button("Insert before…", actions.insert, { icon: "plus" }),
      button("Move to…", actions.move, { icon: "pan" }),
      button("Remove…", actions.remove, { icon: "trash" }),
    ),
  ];
}
