// A game's figures and its result, in words and stars.

import { OBJECTIVES } from "./grid.js";
import { counted } from "./words.js";

/** @import { Game } from "./game.js" */
/** @import { Card, Figures } from "./grid.js" */

/** @type {Record<keyof Figures, string>} */
const FIGURE_NAMES = { steps: "Steps", cost: "Cost", exposure: "Beside hazards" };
/** A win with two stars is at most this share over par. */
const NEAR_PAR = 0.25;

/**
 * The figure that par is of comes first, and then any other that matters on the level.
 * @param {Game} game
 */
export function figuresLine({ grid, figures }) {
  const scored = OBJECTIVES[grid.card.objective].figure;
  const others = /** @type {(keyof Figures)[]} */ (grid.hasCosts ? ["steps", "cost"] : ["steps"]);
  return [
    `${FIGURE_NAMES[scored]} ${figures[scored]} / par ${parOf(grid.card)}`,
    ...others.filter((figure) => figure !== scored).map((figure) => `${FIGURE_NAMES[figure]} ${figures[figure]}`),
  ].join(" · ");
}

/** @param {Card} card */
export function parOf({ par, verdict }) {
  return par ?? (verdict === "undecided" ? "unknown" : "none");
}

/** @param {Game} game */
export function statusLine(game) {
  const { grid, scene } = game;
  const needed = grid.level.keysNeeded;
  const open = grid.doors.length > 1 ? "Doors open" : "Door open";
  const parts = [figuresLine(game), scene.keysMissing > 0 ? `Keys ${needed - scene.keysMissing}/${needed}` : open];
  if (grid.hasLocks) parts.push(`Small keys ${scene.smallKeys}`);
  return parts.join(" · ");
}

/**
 * Three for par, two for near it, and one for any other win. Without a par, a win gets a tick.
 * @param {Card} card
 * @param {number} score
 */
export function starsFor({ par }, score) {
  if (par === null) return "✓";
  const over = score - par;
  if (over <= 0) return "★★★";
  return over <= Math.max(2, NEAR_PAR * par) ? "★★☆" : "★☆☆";
}

/**
 * @param {Card} card
 * @param {number} score
 */
export function againstPar({ par }, score) {
  if (par === null) return "par unknown";
  return score === par ? "at par" : `${score - par} over par`;
}

/** @param {Game} game */
export function verdict({ grid: { card }, score }) {
  return score === card.par ? "Won at par!" : `Won, ${againstPar(card, score)}.`;
}

/**
 * @param {Game} game
 * @param {number} seconds
 */
export function resultLine(game, seconds) {
  return [figuresLine(game), `${seconds.toFixed(0)} s`, ...(game.hints ? [counted(game.hints, "hint")] : [])].join(" · ");
}
