// What the server makes of a drawing.

/** @import { Card } from "../../view/html/modules/grid.js" */
/** @import { Figures } from "../../view/html/modules/rules.js" */

/** @typedef {{message: string, squares: number[]}} Note */
/** @typedef {{value: number, word: string, reasons: string[]}} Rating */

/** @typedef {{state: "unfinished", lacks: (Note & {symbol?: string})[]}} Unfinished */

/**
 * @typedef {object} Unsolvable
 * @property {"unsolvable"} state
 * @property {Card} card
 * @property {string} reason
 * @property {number[]} cutOff
 * @property {string[]} cutOffThings
 * @property {number[]} blockers
 * @property {number[]} reachable
 * @property {{squares: number[], things: string[], isMinimal: boolean} | null} repair What to turn to floor.
 * @property {Note[]} notes
 */

/**
 * @typedef {object} Solvable
 * @property {"solvable"} state
 * @property {Card} card
 * @property {number} par
 * @property {Figures} figures
 * @property {Rating} difficulty
 * @property {Rating} trickiness
 * @property {number[]} lures
 * @property {number[]} idle
 * @property {Note[]} notes
 */

/** @typedef {Unfinished | Unsolvable | Solvable} Assessment */

/**
 * The par of a level in which one square is blocked or opened, where that is another.
 * @typedef {{square: number, isOpened: boolean, par: number | null}} WhatIf
 */

/** @param {Assessment | undefined} assessment */
export function cardOf(assessment) {
  return assessment?.state === "unfinished" ? undefined : assessment?.card;
}
