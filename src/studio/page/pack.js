// A pack as the server shows it, and a change to one.

import { askingToReplace, job, warnOf } from "./dialogs.js";

/** @import { Bookmark } from "./drafts.js" */
/** @import { Thumbnail } from "./thumbnail.js" */

/**
 * An empty one has no level, no bookmark and no value.
 * @typedef {object} Slot
 * @property {string | null} chapter
 * @property {string} by
 * @property {number} target
 * @property {number} tolerance
 * @property {number | null} value
 * @property {Thumbnail | null} level
 * @property {Bookmark | null} bookmark
 */

/**
 * @typedef {object} Pack
 * @property {string} path
 * @property {string} name
 * @property {string} by
 * @property {number} stamp
 * @property {string[]} exports
 * @property {string[]} byHand What was done to levels.txt, and has not been accepted yet.
 * @property {Slot[]} slots
 * @property {string[]} remarks
 */

/** @param {Slot} slot */
export function isOffTarget({ value, target, tolerance }) {
  // The last digits of a difference are noise.
  return value === null || Math.abs(value - target) > tolerance + 1e-9;
}

/**
 * The pack after the edit, unless the user would not let a file go for it.
 * @param {{path: string, stamp?: number}} pack With a stamp, it fails if the pack has changed since.
 * @param {{kind: string} & Record<string, unknown>} edit
 * @returns {Promise<Pack | undefined>}
 */
export async function editPack({ path, stamp }, edit) {
  /** @type {Pack | undefined} */
  const pack = await askingToReplace((force) => job("Updating the pack", "pack/edit", { path, stamp, edit, force }));
  warnOf(pack?.remarks ?? []);
  return pack;
}
