// The line under the header that says when work is not reaching the folder.

import { find, make } from "../../view/html/modules/dom.js";
import { server } from "./api.js";
import { button, prose } from "./widgets.js";

/** @import { Refusal } from "./api.js" */

/** @typedef {{refusal: Refusal, isInCookies: boolean, download: () => void}} Unsent */

const banner = find("#offline", HTMLElement);
const words = make("span");
const rescue = button("Download unsaved work", () => unsent?.download(), { look: "small" });
/** @type {Unsent | undefined} */
let unsent;
let isLost = false;
let isPressed = false;

/** @param {Unsent | undefined} work */
export function showUnsent(work) {
  unsent = work;
  show();
}

function show() {
  // The banner moves the board, which would distort a stroke that is under way.
  if (isPressed) return;
  const refusal = unsent?.refusal.kind === "lost" ? undefined : unsent?.refusal;
  const problem = isLost
    ? "The studio is not answering, so nothing is being saved. Run `keymaze studio`, and open the address that it prints"
    : refusal && `Unsaved work is not being saved in the folder: ${refusal.message}`;
  const outlook = unsent?.isInCookies === false
    ? "Download your work before you close this tab, and bring it back under Files"
    : "This browser holds unsaved work, and gives it back on any port";
  banner.hidden = !problem;
  // It keeps its room, so that the first stroke does not move the board again.
  rescue.disabled = !unsent;
  const parts = problem ? [...prose(problem), " ", ...prose(outlook)] : [];
  // A screen reader reads it out each time that it is written.
  if (make("span", {}, ...parts).textContent !== words.textContent) words.replaceChildren(...parts);
}

banner.append(words, rescue);
for (const name of ["lost", "found"]) {
  server.addEventListener(name, () => {
    isLost = name === "lost";
    show();
  });
}
addEventListener("pointerdown", () => (isPressed = true));
for (const name of ["pointerup", "pointercancel", "blur", "keydown"]) {
  addEventListener(name, () => {
    isPressed = false;
    setTimeout(show);
  });
}
