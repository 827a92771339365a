// Reads storage formats 1 and 2, whose keys all pages share. Nothing here writes to them: a page in one
// of those formats may still be in use, and another pack may have the same levels.

/** @import { BrowserStorage } from "./storage.js" */

/** Format 1 is a list of rows under `keymaze TITLE ID`. */
const FORMAT_1_KEY = /^keymaze .* m[0-9a-f]{16}$/s;

/**
 * Each attempt and best result, under the key that a journal has for it.
 * @param {BrowserStorage} storage
 * @returns {Generator<[string, any]>}
 */
export function* sharedRecords(storage) {
  for (const key of [...storage.keys("keymaze:attempt:"), ...storage.keys("keymaze:best:")]) {
    yield [key.slice("keymaze:".length), storage.get(key)];
  }
  for (const key of storage.keys("keymaze ").filter((key) => FORMAT_1_KEY.test(key))) {
    const rows = storage.get(key);
    if (!Array.isArray(rows)) continue;
    // So many rows are in format 2 as well, where the player may have cleared them.
    for (let number = storage.get(`keymaze:taken:${key}`) ?? 0; number < rows.length; number += 1) {
      const [id, outcome, ...figures] = String(rows[number]).split(",");
      const [steps, seconds, hints] = figures.map(Number);
      if (![steps, seconds, hints].every(Number.isFinite)) continue;
      yield [`attempt:${id}:${number} of ${key}`, { id, outcome, steps, seconds, hints, at: number, attempt: "" }];
      if (outcome === "won") yield [`best:${id}:shortest`, steps];
    }
  }
}

/**
 * The level that a page of this title last showed.
 * @param {BrowserStorage} storage
 * @param {string} title
 */
export function sharedPlace(storage, title) {
  return storage.get(`keymaze:place:${title}`);
}
