// The library's tables, and the folder that the studio works in.

import { call, server, shareToken } from "./api.js";
import { find } from "../../view/html/modules/dom.js";

/**
 * @typedef {object} Setting
 * @property {string} name
 * @property {string} group
 * @property {string} meaning
 * @property {{kind: "figure" | "switch" | "one_of" | "some_of" | "drawing", words?: string[]}} takes
 */

/**
 * @typedef {object} About
 * @property {string} folder
 * @property {number} folderStamp
 * @property {boolean} isPack
 * @property {{name: string, about: string}[]} presets The default comes first.
 * @property {Setting[]} settings
 * @property {Record<string, string>} measures The meaning of each column that is a number.
 * @property {string[]} readable
 * @property {string[]} writable
 * @property {string[]} curves
 * @property {import("../../view/html/modules/grid.js").Objective[]} objectives
 * @property {string} uniqueSymbols The tiles that a level has at most one of.
 * @property {number} mostSquares
 */

const banner = find("#offline", HTMLElement);
banner.textContent =
  "The studio is not answering. Run keymaze studio, and open the address that it prints. Your unsaved work is kept.";
server.addEventListener("lost", () => (banner.hidden = false));
server.addEventListener("found", () => (banner.hidden = true));

/** @returns {Promise<About>} */
async function ask() {
  try {
    return await call("about");
  } catch {
    await new Promise((resume) => server.addEventListener("found", resume, { once: true }));
    return ask();
  }
}

/** No other module runs until the server has answered. */
export const about = await ask();
shareToken(about.folderStamp);
