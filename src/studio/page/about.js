// The library's tables, and the folder that the studio works in.

import { call, server, shareToken } from "./api.js";
import "./banner.js";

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
 * @property {number} folderSecret
 * @property {boolean} isPack
 * @property {{name: string, about: string}[]} presets The default comes first.
 * @property {{name: string, about: string}} game The preset that is a whole pack, in chapters.
 * @property {Setting[]} settings
 * @property {Record<string, string>} measures The meaning of each column that is a number.
 * @property {string[]} readable
 * @property {string[]} writable
 * @property {string[]} curves
 * @property {import("../../view/html/modules/grid.js").Objective[]} objectives
 * @property {Record<"plain" | "withExits" | "withKeysNeeded", string>} uniqueSymbols The tiles that a level has at most one of.
 * @property {number} mostKeys
 * @property {number} mostSquares
 */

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
