// A level among many, with its picture and figures, and a dialog to choose one of several.

import { make } from "../../view/html/modules/dom.js";
import { OBJECTIVES } from "../../view/html/modules/grid.js";
import { drawGround, drawPieces } from "../../view/html/modules/scenery.js";
import { Trail } from "../../view/html/modules/trail.js";
import { job, openDialog } from "./dialogs.js";
import { gridOf } from "./drawing.js";
import { shaded } from "./marks.js";
import { box, button } from "./widgets.js";

/** @import { Objective } from "../../view/html/modules/grid.js" */
/** @import { Drawing } from "./drawing.js" */

/**
 * An unfinished, unsolvable or undecided level has no route and no figures.
 * @typedef {object} Thumbnail
 * @property {Drawing} drawing
 * @property {string[]} mechanics
 * @property {boolean} isUndecided Whether the search gave up at its limit.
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
export function whyNoRoute({ isUndecided }) {
  return isUndecided ? "Too many states to solve" : "Cannot be won";
}

/** @param {Thumbnail} level */
export function figuresOf(level) {
  const { objective, par, difficulty, trickiness, mechanics, isUndecided } = level;
  if (par === null) return box(isUndecided ? "figures" : "figures bad", whyNoRoute(level));
  const one = (/** @type {string} */ label, /** @type {string} */ value) => make("span", {}, make("b", {}, value), label);
  const named = mechanics.length > 0 ? make("small", {}, mechanics.join(", ")) : "";
  return box("figures", one(parLabel(objective), String(par)), one("difficulty", difficulty?.toFixed(1) ?? "–"), one("trickiness", trickiness?.toFixed(1) ?? "–"), named);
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

/** @typedef {{title: string, level: Thumbnail | {drawing: Drawing}, changed?: number[]}} Offer */

/**
 * @typedef {object} Search
 * @property {string} title
 * @property {string} lead What the levels are.
 * @property {string} none What to say if there is none.
 * @property {string} route
 * @property {object} request
 * @property {(found: any[]) => Offer[]} offers
 */

/**
 * Searches, and again for as long as the user asks for others.
 * @param {Search} search
 * @returns {Promise<Drawing | undefined>}
 */
export async function chooseLevel(search) {
  const offers = search.offers(await job("Searching", search.route, search.request));
  /** @type {Drawing | "more" | undefined} */
  const answer = await new Promise((resolve) => {
    const end = (/** @type {Drawing | "more"} */ answer) => () => {
      resolve(answer);
      dialog.close();
    };
    const cards = offers.map(({ title, level, changed }) =>
      card(title, end(level.drawing), {
        face: picture(level, changed),
        caption: "par" in level ? figuresOf(level) : "",
        actions: [button("Take", end(level.drawing), { look: "primary small" })],
      }),
    );
    const leave = button("Leave it as it is", () => dialog.close());
    const body = box("body", make("p", {}, cards.length > 0 ? search.lead : search.none), box("cards", ...cards));
    const dialog = openDialog(search.title, cards.length > 0 ? "wide" : "", body, box("actions", button("Search again", end("more"), { icon: "dice" }), leave));
    dialog.style.setProperty("--columns", String(cards.length === 4 ? 2 : Math.max(2, Math.min(cards.length, 3))));
    leave.focus({ preventScroll: true });
    dialog.addEventListener("close", () => resolve(undefined));
  });
  return answer === "more" ? chooseLevel(search) : answer;
}
