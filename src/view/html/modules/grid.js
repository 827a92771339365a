// A level as keymaze hands it to a page, and its squares. A square is its place in reading order.

import { pageData } from "./dom.js";
import { engine } from "./engine.js";

/** @import { Level } from "./bindings.js" */

/**
 * A row of keymaze's tile table.
 * @typedef {object} Tile
 * @property {"floor" | "wall" | "hazard" | "start" | "door" | "key" | "gate" | "ice" | "arrow" | "small key" | "lock" | "patrol" | "chaser"} kind
 * @property {string | null} colour What ties a key to its gates.
 * @property {Move | null} facing Where an arrow points, or a patrol faces.
 * @property {boolean} carriesSlide Whether a slide goes on over it.
 * @property {string} name
 * @property {[string, string]} drawing Its shape, and the variable of the style sheet that colours it.
 */

/** @typedef {"D" | "L" | "R" | "U" | "W"} Move */
/** @typedef {"shortest" | "cheapest" | "safest"} Objective */
/** @typedef {{steps: number, exposure: number, cost: number}} Figures */
/** @typedef {{left: number, top: number, width: number, height: number}} Region */

/**
 * @typedef {object} Card
 * @property {string} name
 * @property {string | null} [chapter]
 * @property {string} id
 * @property {string[]} rows In the symbols of level text.
 * @property {[number, number][]} hiddenCosts Each square whose cost its symbol does not show, with that cost.
 * @property {boolean} doorBlocks
 * @property {number | null} [keysNeeded] How many keys open the door, unless it needs them all.
 * @property {number | null} [chaserSpeed] Unless it is the usual one.
 * @property {Objective} objective
 * @property {string | null} route A best one, if one was found.
 * @property {number | null} par The objective's figure on that route.
 * @property {string | null} reason Why none was.
 * @property {"unsolvable" | "undecided" | null} [verdict] What that means: `undecided` if the search gave up.
 * @property {string[]} [newRules] The names of those of its rules that no level before it on the page has.
 */

/** @type {Record<string, Tile>} */
export const TILES = pageData("tiles");

/** The same by character code, which is far faster to look up. A digit is floor. */
const TILE_OF_CODE = Array.from({ length: 128 }, (_, code) => TILES[String.fromCharCode(code)] ?? TILES["."]);

/** @type {Record<Move, [number, number]>} */
export const OFFSETS = { D: [0, 1], L: [-1, 0], R: [1, 0], U: [0, -1], W: [0, 0] };

/**
 * For each objective, the figure that its par is of.
 * @type {Record<Objective, {figure: keyof Figures}>}
 */
export const OBJECTIVES = { shortest: { figure: "steps" }, cheapest: { figure: "cost" }, safest: { figure: "exposure" } };

/** @param {string} letters */
export function movesOf(letters) {
  return /** @type {Move[]} */ ([...letters]);
}

/** The four that go somewhere. */
export const MOVES = movesOf("DLRU");

export class Grid {
  /** @type {Level | undefined} */
  #level;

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
    this.doors = this.squaresOf("door");
    this.keys = this.squaresOf("key");
    this.hasIce = this.has("ice");
    this.hasLocks = this.has("lock") || this.has("small key");
  }

  /** Level text with all that bears on play. */
  get text() {
    const { rows, hiddenCosts, doorBlocks, keysNeeded, chaserSpeed, objective } = this.card;
    const fields = {
      mechanics: "all",
      objective,
      "closed-door": doorBlocks ? "blocks" : "passable",
      "keys-needed": keysNeeded,
      "chaser-speed": chaserSpeed,
      costs: hiddenCosts.map(([square, cost]) => `${this.place(square)}=${cost}`).join(" ") || null,
    };
    const given = Object.entries(fields).filter(([, value]) => value !== null && value !== undefined);
    return [...given.map(([name, value]) => `${name}: ${value}`), ...rows].join("\n");
  }

  /** The level in the engine. An unfinished drawing has none, and throws. */
  get level() {
    return (this.#level ??= new (engine().Level)(this.text));
  }

  /** @param {Tile["kind"]} kind */
  has(kind) {
    return Object.keys(TILES).some((symbol) => TILES[symbol].kind === kind && this.symbols.includes(symbol));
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
   * The next square in the direction of `move`, unless that is past the edge.
   * @param {number} square
   * @param {Move} move
   */
  beside(square, move) {
    const { width } = this;
    if (move === "W") return square;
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
