// A route as SVG. It keeps to the right, so that a way out and back shows as two lanes; arrows give
// its direction, each leg has a hue of its own, and the keys are numbered in the order taken. A dot
// marks where a slide ends, and an hourglass where the player waits.

import { OFFSETS, movesOf } from "./grid.js";
import { badgeShape, waitShape } from "./scenery.js";

/** @import { Grid, Move, Region } from "./grid.js" */

const LANE = 0.19;
const ARROW_EVERY = 3;

/**
 * The way from one square to the next. A slide is several.
 * @typedef {object} Stride
 * @property {number} square Where it begins.
 * @property {Move} move
 * @property {number} leg How many keys are held before it.
 * @property {boolean} endsSlide
 */

export class Trail {
  #grid;
  /** @type {Stride[]} */
  #strides = [];
  /** @type {number[]} */
  #keyOrder = [];
  /**
   * How many turns are waited on each square.
   * @type {Map<number, number>}
   */
  #waits = new Map();

  /**
   * @param {Grid} grid
   * @param {string} route
   */
  constructor(grid, route) {
    this.#grid = grid;
    if (!route) return;
    const walk = grid.level.walk(route);
    const { squares, lengths, keys } = walk;
    walk.free();
    this.#keyOrder = [...keys];
    const moves = movesOf(route);
    let square = grid.start;
    let leg = 0;
    lengths.forEach((length, number) => {
      if (length === 0) this.#waits.set(square, (this.#waits.get(square) ?? 0) + 1);
      for (let entered = 1; entered <= length; entered += 1) {
        this.#strides.push({ square, move: moves[number], leg, endsSlide: length > 1 && entered === length });
        square = squares[this.#strides.length - 1];
        if (square === keys[leg]) leg += 1;
      }
    });
  }

  /**
   * The line. It thickens with the region, to stay visible.
   * @param {Region} region
   */
  drawLine(region) {
    const legs = Array.from({ length: this.#keyOrder.length + 1 }, () => ({ line: "", arrows: "", stops: "" }));
    this.#strides.forEach(({ square, move, leg, endsSlide }, number) => {
      if (!this.#grid.isWithin(square, region)) return;
      const [before, after] = [this.#strides[number - 1]?.move, this.#strides[number + 1]?.move];
      const [[x, y], [dx, dy]] = [this.#grid.place(square), OFFSETS[move]];
      const from = corner(x, y, move, before);
      const to = corner(x + dx, y + dy, move, after);
      const isTurningBack = after !== undefined && OFFSETS[after][0] === -dx && OFFSETS[after][1] === -dy;
      legs[leg].line += `M${from}L${to}${isTurningBack ? `L${corner(x + dx, y + dy, after)}` : ""}`;
      if (endsSlide) legs[leg].stops += `M${to}h0`;
      if (number % ARROW_EVERY === 1) legs[leg].arrows += arrow(corner(x + dx * 0.7, y + dy * 0.7, move), dx, dy);
    });
    const drawn = legs.map(({ line, arrows, stops }, leg) => {
      const along = (leg / Math.max(legs.length - 1, 1)).toFixed(2);
      const dots = stops && `<path class="line stops" d="${stops}"/>`;
      return `<g style="--along: ${along}"><path class="line" d="${line}"/><path class="arrows" d="${arrows}"/>${dots}</g>`;
    });
    const width = Math.max(0.13, region.width / 180, region.height / 135).toFixed(2);
    return `<g class="route" stroke-width="${width}">${drawn.join("")}</g>`;
  }

  /**
   * The keys' numbers and the signs for waiting. They grow with the region, to stay legible.
   * @param {Region} region
   */
  drawOrder({ width, height }) {
    const grid = this.#grid;
    const scale = Math.max(1.15, width / 24, height / 18);
    const within = (/** @type {number} */ at, /** @type {number} */ length) =>
      Math.max(0.4 * scale, Math.min(at, length - 0.4 * scale)).toFixed(2);
    const badges = this.#keyOrder.map((square, number) => {
      const [x, y] = grid.place(square);
      const at = [within(x + 0.8 + 0.2 * scale, grid.width), within(y > 0 ? y + 0.1 - 0.2 * scale : 1 + 0.2 * scale, grid.height)];
      return `<g transform="translate(${at}) scale(${scale.toFixed(2)})">${badgeShape(number + 1)}</g>`;
    });
    const waits = [...this.#waits].map(([square, turns]) => {
      const at = grid.place(square).map((at) => at + 0.5);
      return `<g transform="translate(${at}) scale(${scale.toFixed(2)})">${waitShape(turns)}</g>`;
    });
    return `<g class="route">${badges.join("")}${waits.join("")}</g>`;
  }
}

/**
 * Where the lane of `move` crosses the square at `x`, `y`, or meets the lane of the `other` move there.
 * @param {number} x
 * @param {number} y
 * @param {Move} move
 * @param {Move} [other]
 */
function corner(x, y, move, other = move) {
  const [[dx, dy], [otherX, otherY]] = [OFFSETS[move], OFFSETS[other]];
  return `${(x + 0.5 - LANE * (dy || otherY)).toFixed(2)} ${(y + 0.5 + LANE * (dx || otherX)).toFixed(2)}`;
}

/**
 * @param {string} tip
 * @param {number} dx
 * @param {number} dy
 */
function arrow(tip, dx, dy) {
  return `M${tip}l${-0.42 * dx - 0.21 * dy} ${-0.42 * dy + 0.21 * dx}l${0.42 * dy} ${-0.42 * dx}z`;
}
