// What a player has done on one page, kept between visits. Each attempt has a key of its own, so that two
// tabs never write over each other, and goes by its level's id, so that it outlives a change to the pack.

import { sharedPlace, sharedRecords } from "./storage-migration.js";
import { PageStore } from "./storage.js";

/** @import { Card } from "./grid.js" */
/** @import { Attempt } from "./play-area.js" */
/** @import { BrowserStorage } from "./storage.js" */

/**
 * `attempt` is its unique name. One from storage format 1 or 2 has no objective, and may have no name.
 * @typedef {Attempt & {at: number, attempt: string, objective?: string, overPar?: number}} Entry
 */

/**
 * `shown` is the level last on screen, and `front` the one that the player had come to.
 * @typedef {"shown" | "front"} Bookmark
 */

export class Journal {
  #store;
  #title;
  #cards;
  #ids;

  /**
   * @param {BrowserStorage} storage
   * @param {string} title
   * @param {Card[]} cards
   */
  constructor(storage, title, cards) {
    this.#title = title;
    this.#cards = cards;
    this.#ids = new Set(cards.map((card) => card.id));
    this.#store = new PageStore(storage, title, this.#ids);
    this.#migrate(storage);
  }

  /**
   * @param {number} number The level's place on the page.
   * @param {Attempt} attempt
   */
  add(number, { score, ...attempt }) {
    const [card, isWon] = [this.#cards[number], attempt.outcome === "won"];
    const name = [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    const scoring = { objective: card.objective, overPar: isWon && card.par !== null ? score - card.par : undefined };
    // The letter keeps a spreadsheet from taking the name for a number.
    this.#store.set(`attempt:${card.id}:${name}`, { ...attempt, ...scoring, at: Date.now(), attempt: `a${name}` });
    if (!this.isWon(number)) this.#mark("front", number);
    if (isWon) this.#lower(bestKey(card), score);
  }

  get count() {
    return this.#attemptKeys().length;
  }

  /** The attempts at this page's levels, as a playtest file. */
  csv() {
    /** @type {Entry[]} */
    const entries = this.#attemptKeys().flatMap((key) => this.#store.get(key) ?? []);
    const rows = entries
      .sort((a, b) => a.at - b.at)
      .map((it) => [it.id, it.outcome, it.steps, it.seconds.toFixed(1), it.hints, it.attempt, it.objective, it.overPar]);
    return ["id,outcome,steps,seconds,hints,attempt,objective,over_par", ...rows, ""].join("\n");
  }

  clearAttempts() {
    for (const key of this.#attemptKeys()) this.#store.delete(key);
  }

  /**
   * The least score that the level has been won with.
   * @param {Card} card
   * @returns {number | undefined}
   */
  best(card) {
    return this.#store.get(bestKey(card));
  }

  /** @param {number} number */
  isWon(number) {
    return this.best(this.#cards[number]) !== undefined;
  }

  clearProgress() {
    for (const card of this.#cards) this.#store.delete(bestKey(card));
    this.#mark("front", 0);
  }

  /** @param {number} number */
  noteShown(number) {
    this.#mark("shown", number);
    if (!this.isWon(number) && number > (this.#marked("front") ?? -1)) this.#mark("front", number);
  }

  /** The level to go on with: the last one shown, or if that is won, the next to win from where the player had come to. */
  get place() {
    const [shown, count] = [this.#marked("shown"), this.#cards.length];
    if (shown !== undefined && !this.isWon(shown)) return shown;
    const front = this.#marked("front") ?? 0;
    const isOpen = (/** @type {number} */ number) => !this.isWon(number) && this.#cards[number].verdict !== "unsolvable";
    return Array.from({ length: count }, (_, ahead) => (front + ahead) % count).find(isOpen) ?? shown ?? 0;
  }

  /**
   * @param {Bookmark} bookmark
   * @param {number} number
   */
  #mark(bookmark, number) {
    this.#store.set(`${bookmark}:${this.#title}`, { number, id: this.#cards[number].id });
  }

  /**
   * Where that level is now, unless it has left the page.
   * @param {Bookmark} bookmark
   */
  #marked(bookmark) {
    return this.#find(this.#store.get(`${bookmark}:${this.#title}`));
  }

  /** @param {{number: number, id: string} | undefined} stored */
  #find(stored) {
    if (stored?.id === undefined) return undefined;
    if (this.#cards[stored.number]?.id === stored.id) return stored.number;
    const moved = this.#cards.findIndex((card) => card.id === stored.id);
    return moved >= 0 ? moved : undefined;
  }

  #attemptKeys() {
    return this.#store.keys("attempt:").filter((key) => this.#isOfThisPage(key));
  }

  /** @param {string} key Of an attempt or a best result. */
  #isOfThisPage(key) {
    return this.#ids.has(key.split(":")[1]);
  }

  /**
   * Returns whether the browser now holds a score at least as good.
   * @param {string} key
   * @param {number} score
   */
  #lower(key, score) {
    return this.#store.set(key, Math.min(score, this.#store.get(key) ?? Infinity));
  }

  /**
   * Copies what storage formats 1 and 2 hold of these levels, each thing once, so that what is cleared stays so.
   * @param {BrowserStorage} storage
   */
  #migrate(storage) {
    const taken = new Set(this.#store.get("taken"));
    const before = taken.size;
    for (const [key, value] of sharedRecords(storage)) {
      const isBest = key.startsWith("best:");
      const mark = isBest ? `${key}=${value}` : key;
      if (value === undefined || !this.#isOfThisPage(key) || taken.has(mark)) continue;
      if (isBest ? this.#lower(key, value) : this.#store.set(key, value)) taken.add(mark);
    }
    if (taken.size > before) this.#store.set("taken", [...taken]);
    const place = this.#find(sharedPlace(storage, this.#title));
    if (place !== undefined && !this.#store.get(`shown:${this.#title}`)) this.noteShown(place);
  }
}

/** @param {Card} card */
function bestKey({ id, objective }) {
  return `best:${id}:${objective}`;
}
