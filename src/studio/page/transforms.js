// Changes to a whole level: a variant that a search finds, another size, and another orientation.

import { make } from "../../view/html/modules/dom.js";
import { counted } from "../../view/html/modules/words.js";
import { about } from "./about.js";
import { Refusal, call } from "./api.js";
import { fillIn } from "./dialogs.js";
import { FLOOR, Surface, WALL } from "./drawing.js";
import { chooseLevel } from "./thumbnail.js";
import { box, choice, field } from "./widgets.js";

/** @import { Solvable } from "./assessment.js" */
/** @import { Work } from "./painting.js" */
/** @import { Thumbnail } from "./thumbnail.js" */

const LONGEST_SIDE = 4096;

/**
 * @param {"trickier" | "tighter"} wish
 * @param {Work} work
 * @param {Solvable} now
 */
export function chooseVariant(wish, { drawing, locked }, now) {
  const kept = locked.length > 0 ? `${counted(locked.length, "pinned square")} kept.` : "Pin squares to keep them as they are.";
  const unlock = locked.length > 0 ? " Unpin some squares to give it more room." : "";
  const isTrickier = wish === "trickier";
  const { trickiness, idle } = now.review ?? {};
  const state = isTrickier ? trickiness && `Trickiness is ${trickiness.value.toFixed(1)} now. ` : idle && `It has ${counted(idle.length, "idle piece")} now. `;
  const isTight = idle?.length === 0 && locked.length === 0;
  /** @param {{level: Thumbnail, changed: number[], idle: number}} variant */
  const offer = ({ level, changed, idle }) => {
    const changes = counted(changed.length, "change");
    return { title: isTrickier ? changes : `${changes}, ${idle} idle`, level, changed };
  };
  return chooseLevel({
    title: isTrickier ? "Make it trickier" : "Tighten",
    lead: `${state ?? ""}The changed squares are outlined. ${kept}`,
    none: !isTrickier && isTight
      ? "It is tight already: every hazard and gate lengthens the route, and all of its floor can be reached."
      : `The search found nothing ${wish}.${unlock}`,
    route: "level/variants",
    request: { drawing, objective: now.card.objective, wish, locked },
    offers: (found) => found.map(offer),
  });
}

/** @typedef {"mirror" | "flip" | "rotate"} Turn */

/**
 * The engine does it, since arrows and patrols turn with the grid.
 * @param {Work} work
 * @param {Turn} turn
 * @returns {Promise<Work>}
 */
export function turned(work, turn) {
  return call("level/turn", { ...work, turn });
}

/**
 * @param {Work} work
 * @returns {Promise<Work | undefined>}
 */
export function chooseSize({ drawing, locked }) {
  const [oldWidth, oldHeight] = [drawing.rows[0].length, drawing.rows.length];
  const side = (/** @type {string} */ name, /** @type {number} */ value) =>
    make("input", { type: "number", name, min: "1", max: String(LONGEST_SIDE), value: String(value), required: true });
  const fields = [
    box("pair", field("Width", side("width", oldWidth)), field("Height", side("height", oldHeight))),
    box("pair", field("Grow or cut at", choice("across", [["0", "the right"], ["1", "the left"], ["0.5", "both sides"]])),
      field("and at", choice("down", [["0", "the bottom"], ["1", "the top"], ["0.5", "both ends"]]))),
    field("New squares are", choice("padding", [[FLOOR, "floor"], [WALL, "wall"]])),
  ];
  return fillIn("Resize", fields, "Resize", ({ padding, ...numbers }) => {
    const [width, height, across, down] = ["width", "height", "across", "down"].map((name) => Number(numbers[name]));
    if (width * height > about.mostSquares) {
      throw new Refusal({ kind: "tooLarge", message: `the studio's limit is ${counted(about.mostSquares, "square")}; make a side shorter` });
    }
    const surface = new Surface(drawing);
    const shift = { left: Math.trunc((width - oldWidth) * across), top: Math.trunc((height - oldHeight) * down) };
    const moved = surface.resize(width, height, shift, padding);
    return { drawing: surface.drawing, locked: locked.flatMap((square) => moved[square] ?? []) };
  });
}
