// A few levels side by side, to take one or leave them.

import { make } from "../../view/html/modules/dom.js";
import { job, openDialog } from "./dialogs.js";
import { card, figuresOf, picture } from "./thumbnail.js";
import { box, button } from "./widgets.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { Thumbnail } from "./thumbnail.js" */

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
