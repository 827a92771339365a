// A level, finished or not, and a copy of it to paint on. A square is its place in reading order.

import { Grid, TILES } from "../../view/html/modules/grid.js";
import { about } from "./about.js";

/**
 * It never changes once it is made.
 * @typedef {object} Drawing
 * @property {string[]} rows In the symbols of level text.
 * @property {[number, number][]} hiddenCosts Each square whose cost its symbol does not show, with that cost.
 * @property {boolean} doorBlocks
 * @property {number} [keysNeeded] Without it, the door needs all keys.
 * @property {number} [chaserSpeed] Without it, chasers have the usual speed.
 * @property {boolean} [allowsExits] Whether it may have several doors.
 * @property {string} name
 * @property {[string, string][]} fields
 */

/** @typedef {{symbol: string, allowsExits?: true} | {cost: number}} Paint */

export const [FLOOR, WALL] = ["floor", "wall"].map(
  (kind) => Object.keys(TILES).find((symbol) => TILES[symbol].kind === kind) ?? "",
);

/**
 * For the modules that draw a level.
 * @param {Drawing} drawing
 */
export function gridOf(drawing) {
  return new Grid({ ...drawing, id: "", objective: "shortest", route: null, par: null, reason: null });
}

/**
 * @param {Drawing} drawing
 * @param {string} name
 */
export function fieldOf({ fields }, name) {
  return fields.find(([own]) => own === name)?.[1];
}

/**
 * All of it that the editor can change.
 * @param {Drawing} drawing
 */
export function editableOf({ rows, hiddenCosts, doorBlocks, keysNeeded, chaserSpeed, allowsExits = false, name }) {
  return { rows, hiddenCosts, doorBlocks, keysNeeded, chaserSpeed, allowsExits, name };
}

/**
 * @param {Drawing} a
 * @param {Drawing} b
 */
export function isSame(a, b) {
  const text = (/** @type {Drawing} */ drawing) => JSON.stringify(editableOf(new Surface(drawing).drawing));
  return a === b || text(a) === text(b);
}

/**
 * An open room with a start and a door.
 * @returns {Drawing}
 */
export function blankDrawing() {
  const rows = Array.from({ length: 15 }, () => FLOOR.repeat(20));
  rows[7] = `${FLOOR}S${FLOOR.repeat(16)}D${FLOOR}`;
  return { rows, hiddenCosts: [], doorBlocks: true, name: "", fields: [] };
}

export class Surface {
  #original;

  /** @param {Drawing} drawing */
  constructor(drawing) {
    const grid = gridOf(drawing);
    this.#original = drawing;
    this.width = grid.width;
    this.symbols = [...grid.symbols].map((symbol) => (symbol in TILES ? symbol : FLOOR));
    this.costs = this.symbols.map((_, square) => grid.cost(square));
  }

  /** @returns {Drawing} */
  get drawing() {
    const all = this.symbols.join("");
    const rows = Array.from({ length: all.length / this.width }, (_, y) => all.slice(y * this.width, (y + 1) * this.width));
    return { ...this.#original, rows, hiddenCosts: [...this.costs.entries()].filter(([, cost]) => cost > 1) };
  }

  /**
   * Whether the paint is of a piece that this level may have only once.
   * @param {Paint} paint
   */
  isUnique(paint) {
    if ("cost" in paint) return false;
    const { plain, withExits, withKeysNeeded } = about.uniqueSymbols;
    const { allowsExits, keysNeeded } = this.#original;
    const limits = [allowsExits || paint.allowsExits ? withExits : plain, keysNeeded === undefined ? plain : withKeysNeeded];
    return limits.every((symbols) => symbols.includes(paint.symbol));
  }

  /**
   * A piece stands on the ground that is there. One that a level has only once moves.
   * @param {number} square
   * @param {Paint} paint
   */
  paint(square, paint) {
    const isGround = (/** @type {string} */ symbol) => ["floor", "wall", "hazard"].includes(TILES[symbol].kind);
    if ("cost" in paint) {
      if (isGround(this.symbols[square])) this.symbols[square] = FLOOR;
      this.costs[square] = paint.cost;
      return;
    }
    if (paint.allowsExits) this.#original = { ...this.#original, allowsExits: true };
    if (this.isUnique(paint)) {
      this.symbols = this.symbols.map((symbol) => (symbol === paint.symbol ? FLOOR : symbol));
    }
    if (isGround(paint.symbol)) this.costs[square] = 1;
    this.symbols[square] = paint.symbol;
  }

  /**
   * Cuts or grows it. Returns where each square has gone.
   * @param {number} width
   * @param {number} height
   * @param {{left: number, top: number}} shift How far the old squares move.
   * @param {string} padding The symbol of the new squares.
   */
  resize(width, height, { left, top }, padding) {
    const { width: oldWidth, symbols, costs } = this;
    const moved = symbols.map((_, square) => {
      const [x, y] = [(square % oldWidth) + left, Math.floor(square / oldWidth) + top];
      return x >= 0 && x < width && y >= 0 && y < height ? y * width + x : undefined;
    });
    [this.width, this.symbols, this.costs] = [width, Array(width * height).fill(padding), Array(width * height).fill(1)];
    moved.forEach((to, from) => {
      if (to !== undefined) [this.symbols[to], this.costs[to]] = [symbols[from], costs[from]];
    });
    return moved;
  }
}
