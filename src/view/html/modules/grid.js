// A level as keymaze hands it to a page, and its squares. A square is its place in reading order.

import { pageData } from "./dom.js";

/**
 * A row of keymaze's tile table.
 * @typedef {object} Tile
 * @property {"floor" | "wall" | "hazard" | "start" | "door" | "key" | "gate"} kind
 * @property {string | null} colour What ties a key to its gates.
 * @property {string} name
 * @property {[string, string]} drawing Its shape, and the variable of the style sheet that colours it.
 */

/** @typedef {"D" | "L" | "R" | "U"} Move */
/** @typedef {"shortest" | "cheapest" | "safest"} Objective */
/** @typedef {{left: number, top: number, width: number, height: number}} Region */

/**
 * @typedef {object} Card
 * @property {string} name
 * @property {string | null} [chapter]
 * @property {string} id
 * @property {string[]} rows In the symbols of level text.
 * @property {[number, number][]} hiddenCosts Each square whose cost its symbol does not show, with that cost.
 * @property {boolean} doorBlocks
 * @property {Objective} objective
 * @property {string | null} route A best one, if it can be won.
 * @property {number | null} par The objective's figure on that route.
 * @property {string | null} reason Why it cannot be won.
 * @property {string} moveOrder Of equally good moves, the solver takes the first in this.
 */

/** @type {Record<string, Tile>} */
export const TILES = pageData("tiles");

/** The same by character code, which a search looks up far faster. A digit is floor. */
const TILE_OF_CODE = Array.from({ length: 128 }, (_, code) => TILES[String.fromCharCode(code)] ?? TILES["."]);

/** @type {Record<Move, [number, number]>} */
export const OFFSETS = { D: [0, 1], L: [-1, 0], R: [1, 0], U: [0, -1] };

/** @param {string} letters */
export function movesOf(letters) {
  return /** @type {Move[]} */ ([...letters]);
}

export const MOVES = movesOf("DLRU");

export class Grid {
  /** @param {Card} card */
  constructor(card) {
    this.card = card;
    this.width = card.rows[0].length;
    this.height = card.rows.length;
    /** @type {Region} */
    this.whole = { left: 0, top: 0, width: this.width, height: this.height };
    this.symbols = card.rows.join("");
    this.hiddenCosts = new Map(card.hiddenCosts);
    this.hasCosts = this.hiddenCosts.size > 0 || /\d/.test(this.symbols);
    this.start = this.squaresOf("start")[0];
    this.door = this.squaresOf("door")[0];
    this.keys = this.squaresOf("key");
  }

  /** @param {Tile["kind"]} kind */
  squaresOf(kind) {
    const squares = [];
    for (const symbol of Object.keys(TILES).filter((symbol) => TILES[symbol].kind === kind)) {
      let square = -1;
      while ((square = this.symbols.indexOf(symbol, square + 1)) >= 0) squares.push(square);
    }
    return squares.sort((a, b) => a - b);
  }

  /** @param {number} square */
  tile(square) {
    return TILE_OF_CODE[this.symbols.charCodeAt(square)];
  }

  /** @param {number} square */
  cost(square) {
    if (!this.hasCosts) return 1;
    return this.hiddenCosts.get(square) ?? (Number(this.symbols[square]) || 1);
  }

  /**
   * Its x and y.
   * @param {number} square
   */
  place(square) {
    return [square % this.width, Math.floor(square / this.width)];
  }

  /**
   * The square that `move` leads to, unless that is past the edge.
   * @param {number} square
   * @param {Move} move
   */
  beside(square, move) {
    const { width } = this;
    if (move === "L") return square % width > 0 ? square - 1 : undefined;
    if (move === "R") return (square + 1) % width > 0 ? square + 1 : undefined;
    if (move === "U") return square >= width ? square - width : undefined;
    return square + width < this.symbols.length ? square + width : undefined;
  }

  /**
   * @param {number} square
   * @param {Region} region
   */
  isWithin(square, { left, top, width, height }) {
    const [x, y] = this.place(square);
    return x >= left && x < left + width && y >= top && y < top + height;
  }
}
