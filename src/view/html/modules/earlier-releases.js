// What the pages of earlier releases stored, for all pages at once. It is only read: a page of theirs
// may still be using it, and another pack may have the same levels.

/** @import { Shelf } from "./shelf.js" */

/** The first release kept a list of rows under `keymaze TITLE ID`. */
const FIRST_RELEASE_KEY = /^keymaze .* m[0-9a-f]{16}$/s;

/**
 * Each attempt and best result, under the key that a journal has for it.
 * @param {Shelf} shelf
 * @returns {Generator<[string, any]>}
 */
export function* earlierRecords(shelf) {
  for (const key of [...shelf.keys("keymaze:attempt:"), ...shelf.keys("keymaze:best:")]) {
    yield [key.slice("keymaze:".length), shelf.get(key)];
  }
  for (const key of shelf.keys("keymaze ").filter((key) => FIRST_RELEASE_KEY.test(key))) {
    const rows = shelf.get(key);
    if (!Array.isArray(rows)) continue;
    // The second release took over so many, and the player may have cleared those since.
    for (let number = shelf.get(`keymaze:taken:${key}`) ?? 0; number < rows.length; number += 1) {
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
 * @param {Shelf} shelf
 * @param {string} title
 */
export function earlierPlace(shelf, title) {
  return shelf.get(`keymaze:place:${title}`);
}
