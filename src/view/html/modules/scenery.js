// A level, or a region of it, as SVG in which a square is 1 wide.

import { holdsColour, isDoorOpen } from "./rules.js";

/** @import { Grid, Region, Tile } from "./grid.js" */

// The picture of each piece, in a square from 0,0 to 1,1. No two differ by colour alone.

/**
 * What a coloured key and its gates have in common besides the colour, drawn round 0,0.
 * @type {Record<string, string>}
 */
const EMBLEMS = {
  red: "M0 .24C-.5-.08-.14-.38 0-.12C.14-.38.5-.08 0 .24z",
  green: "M-.19-.19h.38v.38h-.38z",
  blue: "M0-.27.25 0 0 .27-.25 0z",
  yellow: "M0-.29.08-.1.28-.09.12.04.17.24 0 .13-.17.24-.12.04-.28-.09-.08-.1z",
  purple: "M-.08-.24h.16v.16h.16v.16h-.16v.16h-.16v-.16h-.16v-.16h.16z",
};

/** @type {(colour: string, x: number, scale: number, fill: string) => string} */
const emblem = (colour, x, scale, fill) =>
  `<path d="${EMBLEMS[colour]}" transform="translate(${x} .5) scale(${scale})" fill="${fill}"/>`;

/** @type {Record<string, (ink: string, colour: string | null) => string>} */
const SHAPES = {
  ring: (ink) =>
    `<circle cx=".5" cy=".5" r=".32" fill="none" stroke="${ink}" stroke-width=".1" stroke-dasharray=".15 .101"/>`,
  arch: (ink) =>
    `<path d="M.12.96V.43a.38.38 0 0 1 .76 0V.96z" fill="${ink}"/>` +
    `<path d="M.5.36a.1.1 0 0 1 .05.19l.04.2h-.18l.04-.2A.1.1 0 0 1 .5.36z" fill="var(--floor)"/>`,
  spikes: (ink) => `<path d="M.04.88.2.3.35.7.5.1.65.7.8.3.96.88z" fill="${ink}"/>`,
  ghost: (ink) =>
    `<path d="M.14.92V.44a.36.36 0 0 1 .72 0V.92L.68.76.5.92.32.76z" fill="${ink}"/>` +
    `<path d="M.26.36.46.46.3.55zM.74.36.54.46.7.55z" fill="var(--floor)"/>`,
  key: (ink, colour) =>
    `<g fill="none" stroke="${ink}" stroke-width=".13" stroke-linecap="round"><path d="M.47.5H.91V.71M.72.5V.67"/>` +
    (colour ? `</g>${emblem(colour, 0.29, 1.05, ink)}` : `<circle cx=".28" cy=".5" r=".17"/></g>`),
  bars: (ink, colour) =>
    `<path d="M.07 0V1M.93 0V1M0 .07H1M0 .93H1M.36 0V1M.64 0V1" stroke="${ink}" stroke-width=".13"/>` +
    `<circle cx=".5" cy=".5" r=".34" fill="${ink}"/>${emblem(colour ?? "", 0.5, 0.92, "var(--floor)")}`,
};

export const OPEN_DOOR =
  `<path d="M.18.96V.44a.32.32 0 0 1 .64 0V.96" fill="var(--good)" fill-opacity=".25"` +
  ` stroke="var(--good)" stroke-width=".14"/>`;

export const HERO =
  `<circle cx=".5" cy=".5" r=".4" stroke="var(--floor)" stroke-width=".08"/>` +
  `<path class="eyes" d="M.38.38v.14M.62.38v.14"/>` +
  `<path class="crosses" d="M.28.36l.16.16m0-.16-.16.16M.56.36l.16.16m0-.16-.16.16"/>`;

export const LURE = `<rect class="lure" x=".34" y=".34" width=".32" height=".32" rx=".08"/>`;
export const IDLE = `<circle class="idle" cx=".5" cy=".5" r=".58"/>`;

/**
 * Nothing, for floor and wall.
 * @param {Tile} tile
 */
export function pieceShape({ drawing: [shape, ink], colour }) {
  return SHAPES[shape]?.(`var(--${ink})`, colour) ?? "";
}

/**
 * What a square costs. Under a piece, the number moves to a corner.
 * @param {number} cost
 * @param {boolean} isCovered
 */
export function costShape(cost, isCovered) {
  const size = Math.min(isCovered ? 0.36 : 0.6, 1.5 / String(cost).length);
  const place = isCovered ? `x=".97" y=".97" text-anchor="end"` : `x=".5" y="${0.5 + 0.36 * size}" text-anchor="middle"`;
  return `<text class="cost" ${place} font-size="${size}">${cost}</text>`;
}

/**
 * The squares that `outline` goes round, the darker the more that they cost.
 * @param {number} cost
 * @param {string} outline
 */
export function mudShape(cost, outline) {
  return `<path d="${outline}" fill="var(--mud)" opacity="${Math.min(0.75, 0.1 + Math.log2(cost) / 8).toFixed(2)}"/>`;
}

/**
 * A number on a disc, round 0,0.
 * @param {number} number
 */
export function badgeShape(number) {
  return `<circle class="badge" r=".36"/><text class="order" y=".18" font-size=".5" text-anchor="middle">${number}</text>`;
}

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
