// A game's figures and its result, in words and stars.

import { OBJECTIVES } from "./rules.js";
import { counted } from "./words.js";

/** @import { Game } from "./game.js" */
/** @import { Card } from "./grid.js" */
/** @import { Figures } from "./rules.js" */

/** @type {Record<keyof Figures, string>} */
const FIGURE_NAMES = { steps: "Steps", cost: "Cost", exposure: "Beside hazards" };
/** A win with two stars is at most this share over par. */
const NEAR_PAR = 0.25;

/**
 * The figure that par is of comes first, and then any other that matters on the level.
 * @param {Game} game
 */
export function figuresLine({ grid, position: { figures } }) {
  const scored = OBJECTIVES[grid.card.objective].figure;
  const others = /** @type {(keyof Figures)[]} */ (grid.hasCosts ? ["steps", "cost"] : ["steps"]);
  return [
    `${FIGURE_NAMES[scored]} ${figures[scored]} / par ${grid.card.par ?? "none"}`,
    ...others.filter((figure) => figure !== scored).map((figure) => `${FIGURE_NAMES[figure]} ${figures[figure]}`),
  ].join(" · ");
}

/** @param {Game} game */
export function statusLine(game) {
  const [held, keys] = [game.keysHeld, game.grid.keys.length];
  return `${figuresLine(game)} · ${held < keys ? `Keys ${held}/${keys}` : "Door open"}`;
}

/**
 * Three for par, two for near it, and one for any other win.
 * @param {Card} card
 * @param {number} score
 */
export function starsFor({ par }, score) {
  const over = score - (par ?? 0);
  if (over <= 0) return "★★★";
  return over <= Math.max(2, NEAR_PAR * (par ?? 0)) ? "★★☆" : "★☆☆";
}

/**
 * @param {Card} card
 * @param {number} score
 */
export function againstPar({ par }, score) {
  return score === par ? "at par" : `${score - (par ?? 0)} over par`;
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
