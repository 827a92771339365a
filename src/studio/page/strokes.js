// The squares that a tool covers, on its way from one square to another.

/** @import { Grid } from "../../view/html/modules/grid.js" */

import { MOVES } from "../../view/html/modules/grid.js";

/** @typedef {"pen" | "line" | "box" | "block" | "fill" | "pan"} Tool */

/**
 * @param {Tool} tool
 * @param {Grid} grid
 * @param {number} from
 * @param {number} to
 */
export function squaresOf(tool, grid, from, to) {
  if (tool === "fill") return patch(grid, to);
  if (tool === "box" || tool === "block") return rectangle(grid, from, to, tool === "block");
  return line(grid, from, to);
}

/**
 * It goes by sides and never by corners, so that it makes a wall without gaps, or a way to walk.
 * @param {Grid} grid
 * @param {number} from
 * @param {number} to
 */
function line(grid, from, to) {
  const [[x, y], [endX, endY]] = [grid.place(from), grid.place(to)];
  const [across, down] = [Math.abs(endX - x), Math.abs(endY - y)];
  const squares = [from];
  for (let [goneAcross, goneDown] = [0, 0]; goneAcross + goneDown < across + down; ) {
    if ((goneAcross + 0.5) * down < (goneDown + 0.5) * across) goneAcross += 1;
    else goneDown += 1;
    squares.push(from + Math.sign(endX - x) * goneAcross + Math.sign(endY - y) * goneDown * grid.width);
  }
  return squares;
}

/**
 * @param {Grid} grid
 * @param {number} from
 * @param {number} to
 * @param {boolean} isSolid
 */
function rectangle(grid, from, to, isSolid) {
  const [[x1, y1], [x2, y2]] = [grid.place(from), grid.place(to)];
  const squares = [];
  for (let y = Math.min(y1, y2); y <= Math.max(y1, y2); y += 1) {
    for (let x = Math.min(x1, x2); x <= Math.max(x1, x2); x += 1) {
      if (isSolid || x === x1 || x === x2 || y === y1 || y === y2) squares.push(y * grid.width + x);
    }
  }
  return squares;
}

/**
 * The squares that are like `first`, and joined to it.
 * @param {Grid} grid
 * @param {number} first
 */
function patch(grid, first) {
  const squares = new Set([first]);
  for (const square of squares) {
    for (const move of MOVES) {
      const next = grid.beside(square, move) ?? square;
      if (grid.tile(next) === grid.tile(first) && grid.cost(next) === grid.cost(first)) squares.add(next);
    }
  }
  return [...squares];
}
