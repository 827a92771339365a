// The browser's storage, with whatever it refuses kept in memory for as long as the page is open.

export class BrowserStorage {
  /** @type {Map<string, string>} */
  #refused = new Map();

  constructor() {
    this.set("keymaze:probe", true);
    this.isBlocked = this.#refused.size > 0;
    this.delete("keymaze:probe");
  }

  /** Whether anything will be lost when the page is closed. */
  get isLosing() {
    return this.isBlocked || this.#refused.size > 0;
  }

  /** @param {string} prefix */
  keys(prefix) {
    const keys = new Set([...(unlessBlocked(() => Object.keys(localStorage)) ?? []), ...this.#refused.keys()]);
    return [...keys].filter((key) => key.startsWith(prefix));
  }

  /**
   * Nothing, if it is not there or is damaged.
   * @param {string} key
   * @returns {any}
   */
  get(key) {
    return unlessBlocked(() => JSON.parse(this.#refused.get(key) ?? localStorage.getItem(key) ?? "")) ?? undefined;
  }

  /**
   * Returns whether the browser took it.
   * @param {string} key
   * @param {unknown} value
   */
  set(key, value) {
    try {
      localStorage.setItem(key, JSON.stringify(value));
      this.#refused.delete(key);
      return true;
    } catch {
      this.#refused.set(key, JSON.stringify(value));
      return false;
    }
  }

  /** @param {string} key */
  delete(key) {
    this.#refused.delete(key);
    unlessBlocked(() => localStorage.removeItem(key));
  }
}

/**
 * Where storage is blocked, even to name it throws.
 * @template Result
 * @param {() => Result} work
 */
function unlessBlocked(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

// The part of the browser's storage that belongs to one page. A browser may give all local files the
// same storage, and packs may share a name or levels, so it goes by the page's address.

/**
 * What a page was when it was last opened.
 * @typedef {{title: string, sample: string[], at: number}} Visit
 */

const VISITS = "keymaze:visit:";
/** So many of a page's ids are enough to know its pack by. */
const SAMPLED_IDS = 100;

export class PageStore {
  #storage;
  #prefix;

  /**
   * At a new address it begins as a copy of what the same pack has stored at another, so that to move
   * a page loses nothing.
   * @param {BrowserStorage} storage
   * @param {string} title
   * @param {Set<string>} ids Of the page's levels.
   */
  constructor(storage, title, ids) {
    const page = hashOf(location.pathname.replace(/\/index\.html$/, "/"));
    this.#storage = storage;
    this.#prefix = prefixOf(page);
    const twin = storage.get(VISITS + page) ? undefined : latestTwin(storage, title, ids);
    if (twin) {
      const theirs = prefixOf(twin);
      for (const key of storage.keys(theirs)) this.set(key.slice(theirs.length), storage.get(key) ?? null);
    }
    storage.set(VISITS + page, { title, sample: [...ids].sort().slice(0, SAMPLED_IDS), at: Date.now() });
  }

  /** @param {string} prefix */
  keys(prefix) {
    return this.#storage.keys(this.#prefix + prefix).map((key) => key.slice(this.#prefix.length));
  }

  /** @param {string} key */
  get(key) {
    return this.#storage.get(this.#prefix + key);
  }

  /**
   * Returns whether the browser took it.
   * @param {string} key
   * @param {unknown} value
   */
  set(key, value) {
    return this.#storage.set(this.#prefix + key, value);
  }

  /** @param {string} key */
  delete(key) {
    this.#storage.delete(this.#prefix + key);
  }
}

/** @param {string} page */
function prefixOf(page) {
  return `keymaze:page:${page}:`;
}

/**
 * The page last opened that has this title, and most of whose levels are among these.
 * @param {BrowserStorage} storage
 * @param {string} title
 * @param {Set<string>} ids
 * @returns {string | undefined}
 */
function latestTwin(storage, title, ids) {
  /** @type {(Partial<Visit> & {page: string})[]} */
  const visits = storage.keys(VISITS).map((key) => ({ ...storage.get(key), page: key.slice(VISITS.length) }));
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
