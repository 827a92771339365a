// What a player has done, kept between visits. Each attempt has a key of its own, so that two tabs
// never write over each other, and goes by its level's id, so that it outlives a change to the pack.

/** @import { Card } from "./grid.js" */
/** @import { Attempt } from "./play-area.js" */
/** @import { Shelf } from "./shelf.js" */

/**
 * `attempt` tells it from every other. One that was taken over from the first release has none.
 * @typedef {Attempt & {at: number, attempt: string, objective?: string, overPar?: number}} Entry
 */

/** The first release kept a list of rows under `keymaze TITLE ID`. */
const FIRST_RELEASE_KEY = /^keymaze .* m[0-9a-f]{16}$/s;

export class Journal {
  #shelf;
  #cards;
  #placeKey;

  /**
   * @param {Shelf} shelf
   * @param {string} title
   * @param {Card[]} cards
   */
  constructor(shelf, title, cards) {
    this.#shelf = shelf;
    this.#cards = cards;
    this.#placeKey = `keymaze:place:${title}`;
    for (const key of shelf.keys("keymaze ")) {
      if (FIRST_RELEASE_KEY.test(key)) this.#takeOver(key);
    }
  }

  /**
   * @param {Card} card
   * @param {Attempt} attempt
   */
  add(card, { score, ...attempt }) {
    const name = [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    // The letter keeps a spreadsheet from taking the name for a number.
    const entry = { ...attempt, at: Date.now(), attempt: `a${name}`, objective: card.objective };
    const overPar = attempt.outcome === "won" ? score - (card.par ?? 0) : undefined;
    this.#shelf.set(`keymaze:attempt:${card.id}:${name}`, { ...entry, overPar });
    if (attempt.outcome === "won") this.#noteWin(card, score);
  }

  get count() {
    return this.#attemptKeys().length;
  }

  /** The attempts at this page's levels, as a playtest file. */
  csv() {
    /** @type {Entry[]} */
    const entries = this.#attemptKeys().flatMap((key) => this.#shelf.get(key) ?? []);
    const rows = entries
      .sort((a, b) => a.at - b.at)
      .map((it) => [it.id, it.outcome, it.steps, it.seconds.toFixed(1), it.hints, it.attempt, it.objective, it.overPar]);
    return ["id,outcome,steps,seconds,hints,attempt,objective,over_par", ...rows, ""].join("\n");
  }

  clearAttempts() {
    for (const key of this.#attemptKeys()) this.#shelf.delete(key);
  }

  /**
   * The least score that the level has been won with.
   * @param {Pick<Card, "id" | "objective">} card
   * @returns {number | undefined}
   */
  best(card) {
    return this.#shelf.get(bestKey(card));
  }

  clearProgress() {
    for (const card of this.#cards) this.#shelf.delete(bestKey(card));
  }

  /** The level to go on with: the last one shown, or if that has left the page the first not yet won. */
  get place() {
    const { number, id } = this.#shelf.get(this.#placeKey) ?? {};
    if (id !== undefined && this.#cards[number]?.id === id) return Number(number);
    const moved = this.#cards.findIndex((card) => card.id === id);
    return moved >= 0 ? moved : Math.max(0, this.#cards.findIndex((card) => this.best(card) === undefined));
  }

  set place(number) {
    this.#shelf.set(this.#placeKey, { number, id: this.#cards[number].id });
  }

  #attemptKeys() {
    const ids = new Set(this.#cards.map((card) => card.id));
    return this.#shelf.keys("keymaze:attempt:").filter((key) => ids.has(key.split(":")[2]));
  }

  /**
   * @param {Pick<Card, "id" | "objective">} card
   * @param {number} score
   */
  #noteWin(card, score) {
    if (score < (this.best(card) ?? Infinity)) this.#shelf.set(bestKey(card), score);
  }

  /**
   * Copies the rows that are new since the last time. The list itself stays, for a page that still uses it.
   * @param {string} key
   */
  #takeOver(key) {
    const [rows, takenKey] = [this.#shelf.get(key), `keymaze:taken:${key}`];
    if (!Array.isArray(rows)) return;
    let isStored = true;
    for (let number = this.#shelf.get(takenKey) ?? 0; number < rows.length; number += 1) {
      const [id, outcome, ...figures] = String(rows[number]).split(",");
      const [steps, seconds, hints] = figures.map(Number);
      if (![steps, seconds, hints].every(Number.isFinite)) continue;
      const entry = { id, outcome, steps, seconds, hints, at: number, attempt: "" };
      isStored = this.#shelf.set(`keymaze:attempt:${id}:${number} of ${key}`, entry) && isStored;
      if (outcome === "won") this.#noteWin({ id, objective: "shortest" }, steps);
    }
    if (isStored) this.#shelf.set(takenKey, rows.length);
  }
}

/** @param {Pick<Card, "id" | "objective">} card */
function bestKey({ id, objective }) {
  return `keymaze:best:${id}:${objective}`;
}
