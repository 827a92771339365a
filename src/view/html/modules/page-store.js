// The part of the browser's storage that belongs to one page. A browser may give all local files the
// same storage, and packs may share a name or levels, so it goes by the page's address.

/** @import { Shelf } from "./shelf.js" */

/**
 * What a page was when it was last opened.
 * @typedef {{title: string, sample: string[], at: number}} Visit
 */

const VISITS = "keymaze:visit:";
/** So many of a page's ids are enough to know its pack by. */
const SAMPLED_IDS = 100;

export class PageStore {
  #shelf;
  #prefix;

  /**
   * At a new address it begins as a copy of what the same pack has stored at another, so that to move
   * a page loses nothing.
   * @param {Shelf} shelf
   * @param {string} title
   * @param {Set<string>} ids Of the page's levels.
   */
  constructor(shelf, title, ids) {
    const page = hashOf(location.pathname.replace(/\/index\.html$/, "/"));
    this.#shelf = shelf;
    this.#prefix = prefixOf(page);
    const twin = shelf.get(VISITS + page) ? undefined : latestTwin(shelf, title, ids);
    if (twin) {
      const theirs = prefixOf(twin);
      for (const key of shelf.keys(theirs)) this.set(key.slice(theirs.length), shelf.get(key) ?? null);
    }
    shelf.set(VISITS + page, { title, sample: [...ids].sort().slice(0, SAMPLED_IDS), at: Date.now() });
  }

  /** @param {string} prefix */
  keys(prefix) {
    return this.#shelf.keys(this.#prefix + prefix).map((key) => key.slice(this.#prefix.length));
  }

  /** @param {string} key */
  get(key) {
    return this.#shelf.get(this.#prefix + key);
  }

  /**
   * Tells whether the browser took it.
   * @param {string} key
   * @param {unknown} value
   */
  set(key, value) {
    return this.#shelf.set(this.#prefix + key, value);
  }

  /** @param {string} key */
  delete(key) {
    this.#shelf.delete(this.#prefix + key);
  }
}

/** @param {string} page */
function prefixOf(page) {
  return `keymaze:page:${page}:`;
}

/**
 * The page last opened that has this title, and most of whose levels are among these.
 * @param {Shelf} shelf
 * @param {string} title
 * @param {Set<string>} ids
 * @returns {string | undefined}
 */
function latestTwin(shelf, title, ids) {
  /** @type {(Partial<Visit> & {page: string})[]} */
  const visits = shelf.keys(VISITS).map((key) => ({ ...shelf.get(key), page: key.slice(VISITS.length) }));
  const isTwin = (/** @type {Partial<Visit>} */ { title: theirs, sample }) =>
    theirs === title && Array.isArray(sample) && 2 * sample.filter((id) => ids.has(id)).length > sample.length;
  return visits.filter(isTwin).sort((a, b) => Number(b.at) - Number(a.at))[0]?.page;
}

/**
 * FNV-1a. It keeps keys short, and the player's paths out of a storage that other pages can read.
 * @param {string} text
 */
function hashOf(text) {
  const mix = (/** @type {bigint} */ hash, /** @type {number} */ byte) => BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return new TextEncoder().encode(text).reduce(mix, 0xcbf29ce484222325n).toString(36);
}
