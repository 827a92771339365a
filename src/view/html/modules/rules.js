// The rules of a move, and what a route is measured by. A test holds them against the library's.

import { MOVES } from "./grid.js";

/** @import { Grid, Move, Objective } from "./grid.js" */

/**
 * A square, and a bit for each key held, in the order of `Grid.keys`.
 * @typedef {{square: number, held: number}} Player
 */
/** @typedef {"wall" | "hazard" | "gate" | "door"} Stop */
/** @typedef {{steps: number, exposure: number, cost: number}} Figures */

/** @type {Figures} */
export const NO_FIGURES = { steps: 0, exposure: 0, cost: 0 };

/**
 * For each objective, the figure that its par is of, and by how much one route is worse than another.
 * @type {Record<Objective, {figure: keyof Figures, compare: (a: Figures, b: Figures) => number}>}
 */
export const OBJECTIVES = {
  shortest: { figure: "steps", compare: (a, b) => a.steps - b.steps || a.exposure - b.exposure || a.cost - b.cost },
  cheapest: { figure: "cost", compare: (a, b) => a.cost - b.cost || a.steps - b.steps || a.exposure - b.exposure },
  safest: { figure: "exposure", compare: (a, b) => a.exposure - b.exposure || a.steps - b.steps || a.cost - b.cost },
};

/**
 * @param {Grid} grid
 * @param {number} held
 */
export function isDoorOpen(grid, held) {
  return held === 2 ** grid.keys.length - 1;
}

/**
 * @param {Grid} grid
 * @param {Player} player
 */
export function isWon(grid, { square, held }) {
  return square === grid.door && isDoorOpen(grid, held);
}

/**
 * Whether a key of this `colour` is held.
 * @param {Grid} grid
 * @param {number} held
 * @param {string | null} colour
 */
export function holdsColour(grid, held, colour) {
  return grid.keys.some((key, number) => held & (1 << number) && grid.tile(key).colour === colour);
}

/**
 * What keeps a player who has the `held` keys out of `square`, if anything does.
 * @param {Grid} grid
 * @param {number} square
 * @param {number} held
 * @returns {Stop | undefined}
 */
export function barrier(grid, square, held) {
  const { kind, colour } = grid.tile(square);
  if (kind === "wall" || kind === "hazard") return kind;
  if (kind === "gate" && !holdsColour(grid, held, colour)) return kind;
  if (kind === "door" && grid.card.doorBlocks && !isDoorOpen(grid, held)) return kind;
  return undefined;
}

/**
 * Where `move` leads, and what stops it there, if anything does.
 * @param {Grid} grid
 * @param {Player} player
 * @param {Move} move
 * @returns {Player & {stop?: Stop}}
 */
export function step(grid, player, move) {
  const square = grid.beside(player.square, move);
  if (square === undefined) return { ...player, stop: "wall" };
  const key = grid.keys.indexOf(square);
  const held = key < 0 ? player.held : player.held | (1 << key);
  return { square, held, stop: barrier(grid, square, player.held) };
}

/**
 * The figures of a route once it has entered `square` too.
 * @param {Grid} grid
 * @param {Figures} figures
 * @param {number} square
 * @returns {Figures}
 */
export function entering(grid, { steps, exposure, cost }, square) {
  const isExposed = MOVES.some((move) => grid.tile(grid.beside(square, move) ?? square).kind === "hazard");
  return { steps: steps + 1, exposure: exposure + Number(isExposed), cost: cost + grid.cost(square) };
}
