// What is drawn on a level to explain it, as SVG in which a square is 1 wide.

import { placed } from "../../view/html/modules/scenery.js";

/** @import { Grid } from "../../view/html/modules/grid.js" */
/** @import { Repair, Stuck, WhatIf } from "./assessment.js" */

export const PIN = `<g class="pin"><rect width="1" height="1"/><circle cx=".8" cy=".17" r=".09"/><path d="M.8.17.62.38"/></g>`;
const CUT_OFF = `<circle class="cut-off" cx=".5" cy=".5" r=".62"/>`;
const REPAIR = `<rect class="repair-mark" x=".06" y=".06" width=".88" height=".88" rx=".14"/>`;

/**
 * @param {Grid} grid
 * @param {number[]} squares
 * @param {string} shape
 */
export function marked(grid, squares, shape) {
  return squares.map((square) => placed(grid, square, shape)).join("");
}

/**
 * The squares as one shape.
 * @param {Grid} grid
 * @param {number[]} squares
 * @param {string} className
 */
export function shaded(grid, squares, className) {
  return `<path class="${className}" d="${squares.map((square) => `M${grid.place(square)}h1v1h-1z`).join("")}"/>`;
}

/** @param {Grid} grid */
export function gridLines({ width, height }) {
  const down = Array.from({ length: width - 1 }, (_, x) => `M${x + 1} 0v${height}`);
  const across = Array.from({ length: height - 1 }, (_, y) => `M0 ${y + 1}h${width}`);
  return `<path class="lines" d="${down.join("")}${across.join("")}"/>`;
}

/**
 * How far a player gets, what is in the way and what is cut off, below the pieces and above them.
 * @param {Grid} grid
 * @param {Stuck} stuck
 * @param {Repair | null} [repair]
 */
export function diagnosis(grid, { reachable, blockers, cutOff }, repair) {
  return {
    below: shaded(grid, reachable, "reachable") + shaded(grid, blockers, "blockers"),
    above: marked(grid, cutOff, CUT_OFF) + marked(grid, repair?.squares ?? [], REPAIR),
  };
}

/**
 * @param {Grid} grid
 * @param {WhatIf[]} changes
 * @param {number | null} par As the level is now.
 */
export function whatIfMap(grid, changes, par) {
  const gaps = changes.map((change) => (change.par === null || par === null ? 0 : change.par - par));
  const widest = gaps.reduce((most, gap) => Math.max(most, Math.abs(gap)), 1);
  const mark = (/** @type {WhatIf} */ { square, par: after }, /** @type {number} */ place) => {
    const gap = gaps[place];
    const text = after === null ? "✕" : par === null ? `=${after}` : `${gap > 0 ? "+" : "−"}${Math.abs(gap)}`;
    const kind = after === null ? "fatal" : gap > 0 ? "longer" : "shorter";
    const strength = (0.55 + (0.45 * Math.abs(gap)) / widest).toFixed(2);
    const size = Math.min(0.46, 1.35 / text.length).toFixed(2);
    const shape = `<rect x=".05" y=".05" width=".9" height=".9" rx=".16" opacity="${strength}"/><text x=".5" y=".65" font-size="${size}">${text}</text>`;
    return placed(grid, square, `<g class="what-if ${kind}">${shape}</g>`);
  };
  return changes.map(mark).join("");
}
