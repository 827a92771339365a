// A level, or a region of it, as SVG in which a square is 1 wide.

import { MOVES, OFFSETS } from "./grid.js";

/** @import { Scene } from "./game.js" */
/** @import { Grid, Move, Region, Tile } from "./grid.js" */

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

/** The shine on a square of ice, from its corner. */
const GLINT = "m.2 .46.24-.24m-.14.4.3-.3";
/** The mark, from its corner, on a square that a slide crosses though it is no ice. */
const CROSSED = "m.07 .27v-.2h.2m.46 0h.2v.2m0 .46v.2h-.2m-.46 0h-.2v-.2";

/** @type {(outline: string, glints: string, crossed: string) => string} */
const iceShape = (outline, glints, crossed) =>
  `<path class="ice" d="${outline}" shape-rendering="crispEdges"/><path class="glint" d="${glints}"/><path class="crossed" d="${crossed}"/>`;

export const CROSSED_SQUARE = iceShape("M0 0h1v1H0z", "", `M0 0${CROSSED}`);

/**
 * Those that have a direction face right.
 * @type {Record<string, (ink: string, colour: string | null) => string>}
 */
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
  ice: () => iceShape("M0 0h1v1H0z", `M0 0${GLINT}`, ""),
  arrow: (ink) =>
    `<rect x=".04" y=".04" width=".92" height=".92" rx=".12" fill="${ink}" opacity=".14"/>` +
    `<path d="M.24.26.46.5.24.74M.54.26.76.5.54.74" fill="none" stroke="${ink}" stroke-width=".11" stroke-linecap="round" stroke-linejoin="round"/>`,
  "small-key": (ink) =>
    `<g fill="none" stroke="${ink}" stroke-width=".1" stroke-linecap="round" stroke-linejoin="round">` +
    `<rect x=".36" y=".18" width=".28" height=".24" rx=".06"/><path d="M.5.42V.82H.66M.5.66H.62"/></g>`,
  padlock: (ink) =>
    `<path d="M.3.44V.3a.2.2 0 0 1 .4 0V.44" fill="none" stroke="${ink}" stroke-width=".11"/>` +
    `<rect x=".12" y=".42" width=".76" height=".52" rx=".09" fill="${ink}"/>` +
    `<path d="M.5.53a.08.08 0 0 1 .04.15V.83H.46V.68A.08.08 0 0 1 .5.53z" fill="var(--floor)"/>`,
  patrol: (ink) =>
    `<path d="M.98.5.56.86H.1L.22.5.1.14H.56z" fill="${ink}" stroke="var(--floor)" stroke-width=".04" stroke-linejoin="round"/>` +
    `<path d="M.46.28.68.43.44.45zM.46.72.68.57.44.55z" fill="var(--floor)"/>`,
  chaser: (ink) =>
    `<path d="M.1.04.37.24a.37.37 0 0 1 .26 0L.9.04.83.42a.37.37 0 1 1-.66 0z" fill="${ink}" stroke="var(--floor)" stroke-width=".04" stroke-linejoin="round"/>` +
    `<path d="M.26.42.46.53.29.6zM.74.42.54.53.71.6zM.33.7h.34L.6.82.5.74.4.82z" fill="var(--floor)"/>`,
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
export function pieceShape({ drawing: [shape, ink], colour, facing }) {
  const drawn = SHAPES[shape]?.(`var(--${ink})`, colour) ?? "";
  return facing ? turned(drawn, facing) : drawn;
}

/**
 * A `shape` that faces right, turned to face where `move` goes.
 * @param {string} shape
 * @param {Move} move
 */
export function turned(shape, move) {
  const [dx, dy] = OFFSETS[move];
  return `<g transform="matrix(${dx} ${dy} ${-dy} ${dx} .5 .5) translate(-.5 -.5)">${shape}</g>`;
}

/**
 * An hourglass on a disc, round 0,0, with the number of `turns` if there are several.
 * @param {number} turns
 */
export function waitShape(turns) {
  const count = turns > 1 ? `<text class="turns" x=".27" y=".13" font-size=".36">${turns}</text>` : "";
  return `<circle class="wait" r=".24"/><path class="hourglass" d="M-.11-.15h.22L-.11.15h.22z"/>${count}`;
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

/** In a region of more squares, costs and the marks on ice are too small to make out. */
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
 * The floor, the ice, the walls and the costs.
 * @param {Grid} grid
 * @param {Region} region
 */
export function drawGround(grid, region) {
  const { left, top, width, height } = region;
  return (
    `<rect x="${left}" y="${top}" width="${width}" height="${height}" fill="var(--floor)" shape-rendering="crispEdges"/>` +
    `${grid.hasIce ? drawIce(grid, region) : ""}<g shape-rendering="crispEdges">` +
    `${grid.hasCosts ? drawCosts(grid, region) : ""}<path d="${outlineOf(grid, region, /#+/g)}" fill="var(--wall)"/></g>`
  );
}

/**
 * A path round each run of symbols that `pattern` finds.
 * @param {Grid} grid
 * @param {Region} region
 * @param {RegExp} pattern
 */
function outlineOf(grid, { left, top, width, height }, pattern) {
  const outlines = grid.card.rows.slice(top, top + height).flatMap((row, y) => {
    const runs = [...row.slice(left, left + width).matchAll(pattern)];
    return runs.map(({ 0: { length }, index }) => `M${left + index} ${top + y}h${length}v1h-${length}z`);
  });
  return outlines.join("");
}

/**
 * The ice goes on under the pieces that lie in it, so that their squares never look like a place to stop.
 * @param {Grid} grid
 * @param {Region} region
 */
function drawIce(grid, region) {
  const isLegible = region.width * region.height <= MOST_NUMBERED;
  let outline = outlineOf(grid, region, /~+/g);
  let glints = "";
  let crossed = "";
  for (const square of squaresIn(grid, region)) {
    if (grid.tile(square).kind === "ice") {
      if (isLegible) glints += `M${grid.place(square)}${GLINT}`;
    } else if (isCrossedBySlides(grid, square)) {
      outline += `M${grid.place(square)}h1v1h-1z`;
      if (isLegible) crossed += `M${grid.place(square)}${CROSSED}`;
    }
  }
  return iceShape(outline, glints, crossed);
}

/**
 * Whether `square` holds a piece that a slide can come to from some ice, and go on from.
 * @param {Grid} grid
 * @param {number} square
 */
export function isCrossedBySlides(grid, square) {
  const isPiece = (/** @type {number} */ square) => {
    const { kind, carriesSlide } = grid.tile(square);
    return carriesSlide && kind !== "ice" && !(kind === "door" && grid.card.doorBlocks);
  };
  const leadsToIce = (/** @type {Move} */ move) => {
    let next = grid.beside(square, move);
    while (next !== undefined && isPiece(next)) next = grid.beside(next, move);
    return next !== undefined && grid.tile(next).kind === "ice";
  };
  return isPiece(square) && MOVES.some(leadsToIce);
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
 * The pieces. In a `scene` of a game, the movers and what is taken or opened are left out, and the doors may be open.
 * @param {Grid} grid
 * @param {Region} region
 * @param {Scene} [scene]
 */
export function drawPieces(grid, region, scene) {
  return drawEach(grid, region, (square) => pieceOn(grid, square, scene));
}

/**
 * The same of one square.
 * @param {Grid} grid
 * @param {number} square
 * @param {Scene} [scene]
 */
export function pieceOn(grid, square, scene) {
  const tile = grid.tile(square);
  const shape = tile.kind === "ice" ? "" : pieceShape(tile);
  if (!shape || !scene) return shape;
  if (scene.isVacated(square)) return "";
  return tile.kind === "door" && scene.keysMissing === 0 ? OPEN_DOOR : shape;
}

/**
 * @param {Grid} grid
 * @param {Region} region
 * @param {(square: number) => string} shapeOf
 */
function drawEach(grid, region, shapeOf) {
  let drawing = "";
  for (const square of squaresIn(grid, region)) drawing += placed(grid, square, shapeOf(square));
  return drawing;
}

/**
 * @param {Grid} grid
 * @param {Region} region
 */
export function* squaresIn(grid, { left, top, width, height }) {
  for (let y = top; y < top + height; y += 1) {
    for (let x = left; x < left + width; x += 1) yield y * grid.width + x;
  }
}
