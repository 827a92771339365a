// A level of a report: its picture, its figures and its text.

import { OBJECTIVES } from "./grid.js";
import { legendEntry, legendOf } from "./legend.js";
import { IDLE, LURE, badgeShape, drawGround, drawPieces, placed, waitShape } from "./scenery.js";
import { Trail } from "./trail.js";
import { counted } from "./words.js";

/** @import { Card, Grid } from "./grid.js" */

/**
 * A place among all the report's levels, from 1, counted from the greatest or from the least.
 * @typedef {{measure: string, isGreatest: boolean, rank: number}} Rank
 */

/**
 * @typedef {object} Findings
 * @property {Record<string, number | null>} figures By the name of their column.
 * @property {string | null} tier
 * @property {Rank[]} ranks Those that put it among the extremes.
 * @property {number[]} lures
 * @property {number[]} idle
 * @property {string | null} unmarked A sentence on those that were not looked for. The style sheet shows it while marks are wanted.
 * @property {string} header The lines that stand above its rows in level text.
 * @property {{line: string, makes: boolean} | null} command It makes the level again, or else finds it in its file.
 */

/** @typedef {Card & Findings} GalleryItem */

/**
 * The level with its route, its lures and its idle pieces. The style sheet hides those not wanted.
 * @param {Grid} grid
 * @param {GalleryItem} item
 */
export function pictureOf(grid, { route, lures, idle }) {
  const { whole, width, height } = grid;
  const trail = new Trail(grid, route ?? "");
  /** @type {(squares: number[], shape: string) => string} */
  const marks = (squares, shape) => squares.map((square) => placed(grid, square, shape)).join("");
  return (
    `<svg class="level" role="img" aria-label="A level of ${width} by ${height}" viewBox="0 0 ${width} ${height}">` +
    `${drawGround(grid, whole)}<rect class="edge" width="${width}" height="${height}"/>` +
    `${marks(lures, LURE)}${trail.drawLine(whole)}${drawPieces(grid, whole)}` +
    `${marks(idle, IDLE)}${trail.drawOrder(whole)}</svg>`
  );
}

/**
 * What the pictures of these levels show.
 * @param {Grid[]} grids
 */
export function galleryLegend(grids) {
  /** @type {(shape: string, scale: number) => string} */
  const centred = (shape, scale) => `<g transform="translate(.5 .5) scale(${scale})">${shape}</g>`;
  return [
    ...legendOf(grids),
    legendEntry(centred(badgeShape(1), 1.5), "the order of the keys"),
    ...(grids.some(({ card }) => card.route?.includes("W")) ? [legendEntry(centred(waitShape(1), 2.2), "the route waits here")] : []),
    legendEntry(LURE, "lure: it looks like a shortcut, and is none"),
    legendEntry(IDLE, "idle: it does not lengthen the route"),
  ];
}

/**
 * Its main figures, with par in the terms of its own objective, and the `measure` that it is sorted by.
 * @param {GalleryItem} item
 * @param {string} measure
 */
export function captionOf({ figures, tier, reason, verdict, objective, par }, measure) {
  if (verdict === "undecided") return "undecided: too many states to search";
  if (reason) return `unsolvable: ${reason}`;
  const [steps, exposure] = [counted(figures.steps ?? 0, "step"), `exposure ${figures.exposure}`];
  const parts = [`difficulty ${figures.difficulty?.toFixed(1)}, ${tier}`];
  if (objective === "shortest") parts.push(steps, exposure);
  else parts.push(`least ${OBJECTIVES[objective].figure} ${par?.toLocaleString("en")}`);
  if (objective !== "shortest" && measure === "steps") parts.push(`${steps} by the shortest route`);
  if (objective !== "shortest" && measure === "exposure") parts.push(`${exposure} by the shortest route`);
  if (measure === "keys") parts.push(counted(figures.keys ?? 0, "key"));
  if (measure === "states" && figures.states !== null) parts.push(counted(figures.states, "state"));
  if (figures.doomed !== null) parts.push(`${Math.round(100 * figures.doomed)}% doomed`);
  if (figures.trickiness !== null) parts.push(`trickiness ${figures.trickiness.toFixed(1)}`);
  if (figures.surprise !== null) parts.push(`surprise ${figures.surprise.toFixed(2)}`);
  return parts.join(" · ");
}

/**
 * Level text, under a comment with its command.
 * @param {GalleryItem} item
 */
export function textOf({ command, header, rows }) {
  return `${command ? `; ${command.line}\n` : ""}${header}${rows.join("\n")}\n`;
}
