// A level, or a region of it, as SVG in which a square is 1 wide.

import { holdsColour, isDoorOpen } from "./rules.js";
import { OPEN_DOOR, costShape, mudShape, pieceShape } from "./shapes.js";

/** @import { Grid, Region } from "./grid.js" */

/** In a region of more squares, costs are too small to read. */
const MOST_NUMBERED = 12_000;

/**
 * `shape` on `square`.
 * @param {Grid} grid
 * @param {number} square
 * @param {string} shape
 */
export function placed(grid, square, shape) {
  return shape && `<g transform="translate(${grid.place(square).join(" ")})">${shape}</g>`;
}

/**
 * The floor, the walls and the costs.
 * @param {Grid} grid
 * @param {Region} region
 */
export function drawGround(grid, region) {
  const { left, top, width, height } = region;
  const walls = grid.card.rows.slice(top, top + height).flatMap((row, y) => {
    const runs = [...row.slice(left, left + width).matchAll(/#+/g)];
    return runs.map(({ 0: { length }, index }) => `M${left + index} ${top + y}h${length}v1h-${length}z`);
  });
  return (
    `<g shape-rendering="crispEdges"><rect x="${left}" y="${top}" width="${width}" height="${height}" fill="var(--floor)"/>` +
    `${grid.hasCosts ? drawCosts(grid, region) : ""}<path d="${walls.join("")}" fill="var(--wall)"/></g>`
  );
}

/**
 * @param {Grid} grid
 * @param {Region} region
 */
function drawCosts(grid, region) {
  /** @type {Map<number, string>} */
  const outlines = new Map();
  const isLegible = region.width * region.height <= MOST_NUMBERED;
  const numbers = drawEach(grid, region, (square) => {
    const cost = grid.cost(square);
    if (cost === 1) return "";
    outlines.set(cost, `${outlines.get(cost) ?? ""}M${grid.place(square)}h1v1h-1z`);
    return isLegible ? costShape(cost, grid.tile(square).kind !== "floor") : "";
  });
  return [...outlines].map(([cost, outline]) => mudShape(cost, outline)).join("") + numbers;
}

/**
 * The pieces. For a player with the `held` keys, those and their gates are gone, and the door may be open.
 * @param {Grid} grid
 * @param {Region} region
 * @param {number} [held]
 */
export function drawPieces(grid, region, held) {
  return drawEach(grid, region, (square) => {
    const tile = grid.tile(square);
    if (held === undefined) return pieceShape(tile);
    if (tile.kind === "key" && held & (1 << grid.keys.indexOf(square))) return "";
    if (tile.kind === "gate" && holdsColour(grid, held, tile.colour)) return "";
    return tile.kind === "door" && isDoorOpen(grid, held) ? OPEN_DOOR : pieceShape(tile);
  });
}

/**
 * @param {Grid} grid
 * @param {Region} region
 * @param {(square: number) => string} shapeOf
 */
function drawEach(grid, { left, top, width, height }, shapeOf) {
  let drawing = "";
  for (let y = top; y < top + height; y += 1) {
    for (let square = y * grid.width + left; square < y * grid.width + left + width; square += 1) {
      drawing += placed(grid, square, shapeOf(square));
    }
  }
  return drawing;
}
