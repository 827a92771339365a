import * as engine from "./engine.js";
import { TILES } from "./tile.js";

/** @import { Square, Tile } from "./tile.js" */

/** @typedef {"shortest" | "cheapest" | "safest"} Objective */

/**
 * A best route and its figures.
 * @typedef {object} Solved
 * @property {true} solvable
 * @property {null} reason
 * @property {string} route The letters of its moves.
 * @property {number} steps Its moves.
 * @property {number} exposure Those that end beside a hazard or a mover.
 * @property {number} cost The costs of the squares that it enters.
 * @property {Square[]} keyOrder The keys, in the order picked up.
 * @property {number} difficulty The level's, from 0 to 100.
 * @property {"easy" | "medium" | "hard" | "expert"} tier
 */

/**
 * Why no route was found: `reason` is what is in the way, such as `walls`. If the search gave up, it
 * is `limit`, and `solvable` is null.
 * @typedef {{solvable: false | null, reason: string} & Record<Exclude<keyof Solved, "solvable" | "reason">, null>} Unsolved
 */

/** @typedef {Solved | Unsolved} Solution */

const WALL = /** @type {Tile} */ (TILES.find((tile) => tile.kind === "wall"));

/** A valid level. It never changes. */
export class Level {
  /** @type {{text: string, codes: Uint8Array, costs: Uint16Array}} */
  #grid;

  /**
   * The same as `Level.parse`.
   * @param {string} text
   */
  constructor(text) {
    const level = engine.parse(engine.checkedText(text, "level text"));
    this.#grid = level;
    /** @readonly @type {number} */
    this.width = level.width;
    /** @readonly @type {number} */
    this.height = level.height;
    /** @readonly @type {string | null} */
    this.name = level.name;
    /**
     * Its place in its seed's sequence, or its slot in its pack.
     * @readonly @type {number | null}
     */
    this.index = level.index;
    /**
     * The other fields of its text, such as `chapter`.
     * @readonly @type {Readonly<Record<string, string>>}
     */
    this.fields = Object.fromEntries(level.fields);
    /**
     * What makes a route the best.
     * @readonly @type {Objective}
     */
    this.objective = level.objective;
    /**
     * Those that it uses, such as `ice`.
     * @readonly @type {readonly string[]}
     */
    this.mechanics = level.mechanics;
    /**
     * The rules that it adds to the plain game, each with a sentence or two for the player.
     * @readonly @type {readonly {name: string, text: string}[]}
     */
    this.rules = level.rules;
    Object.freeze(this);
  }

  /**
   * Reads the text of one level, or throws an error that names the line and the fix.
   * @param {string} text
   */
  static parse(text) {
    return new Level(text);
  }

  /**
   * Reads any number of levels, such as a pack's `levels.txt`.
   * @param {string} text
   * @returns {Level[]}
   */
  static parseAll(text) {
    return engine.parseAll(engine.checkedText(text, "level text")).map(Level.parse);
  }

  /**
   * Whether `x,y` is one of its squares.
   * @param {number} x
   * @param {number} y
   */
  contains(x, y) {
    return Number.isInteger(x) && Number.isInteger(y) && x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /**
   * The tile before the first move. Beyond the edge all is wall.
   * @param {number} x
   * @param {number} y
   * @returns {Tile}
   */
  tileAt(x, y) {
    return this.contains(x, y) ? TILES[this.#grid.codes[x + y * this.width]] : WALL;
  }

  /**
   * What it costs to enter a square.
   * @param {number} x
   * @param {number} y
   */
  costAt(x, y) {
    return (this.contains(x, y) && this.#grid.costs[x + y * this.width]) || 1;
  }

  /**
   * Finds the best route, exactly. An unsolvable level is no error.
   * @param {Objective} [objective] By default, the level's own.
   * @returns {Solution}
   */
  solve(objective = this.objective) {
    return engine.solve(this.#grid.text, engine.checkedText(objective, "the name of an objective"));
  }

  /**
   * Its values in some of the columns of `keymaze columns`, such as `trickiness`, or else in all. One
   * that does not apply is null.
   * @param {...string} columns
   * @returns {Record<string, number | string | boolean | null>}
   */
  measure(...columns) {
    return engine.measure(this.#grid.text, columns.join(",") || "all");
  }

  /** Its level text. */
  toString() {
    return this.#grid.text;
  }

  /** Its level text, so that it can be stored as part of any JSON. */
  toJSON() {
    return this.#grid.text;
  }
}
