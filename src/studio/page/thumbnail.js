// A level among many: its picture, and the figures under it.

import { make } from "../../view/html/modules/dom.js";
import { OBJECTIVES } from "../../view/html/modules/rules.js";
import { drawGround, drawPieces } from "../../view/html/modules/scenery.js";
import { Trail } from "../../view/html/modules/trail.js";
import { gridOf } from "./drawing.js";
import { shaded } from "./marks.js";
import { box } from "./widgets.js";

/** @import { Objective } from "../../view/html/modules/grid.js" */
/** @import { Drawing } from "./drawing.js" */

/**
 * An unfinished or unsolvable level has no route and no figures.
 * @typedef {object} Thumbnail
 * @property {Drawing} drawing
 * @property {Objective | null} objective What its route and its par are by.
 * @property {string | null} route
 * @property {number | null} par
 * @property {number | null} difficulty
 * @property {number | null} trickiness
 */

/**
 * @param {{drawing: Drawing, route?: string | null}} level
 * @param {number[]} [changed] Squares to point out.
 */
export function picture({ drawing, route }, changed = []) {
  const grid = gridOf(drawing);
  const line = route ? new Trail(grid, route).drawLine(grid.whole) : "";
  const parts = drawGround(grid, grid.whole) + line + drawPieces(grid, grid.whole) + shaded(grid, changed, "changed");
  return make("div", { className: "picture", innerHTML: `<svg class="level" viewBox="0 0 ${grid.width} ${grid.height}" aria-hidden="true">${parts}</svg>` });
}

/**
 * Par is in steps unless it says otherwise.
 * @param {Objective | null} objective
 */
export function parLabel(objective) {
  return objective && objective !== "shortest" ? `par, ${OBJECTIVES[objective].figure}` : "par";
}

/** @param {Thumbnail} level */
export function figuresOf({ objective, par, difficulty, trickiness }) {
  if (par === null) return box("figures bad", "Cannot be won");
  const one = (/** @type {string} */ label, /** @type {string} */ value) => make("span", {}, make("b", {}, value), label);
  return box("figures", one(parLabel(objective), String(par)), one("difficulty", difficulty?.toFixed(1) ?? "–"), one("trickiness", trickiness?.toFixed(1) ?? "–"));
}

/**
 * A card that opens something, with buttons of its own beside its title.
 * @param {string} title
 * @param {() => unknown} onOpen
 * @param {{face: Node, caption?: Node | string, actions?: Node[]}} parts
 */
export function card(title, onOpen, { face, caption = "", actions = [] }) {
  const open = make("button", { className: "face", ariaLabel: title, onclick: () => void onOpen() }, face);
  return make("article", { className: "card" }, open, box("title", make("h3", { title }, title), ...actions), caption);
}
