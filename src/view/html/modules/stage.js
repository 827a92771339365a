// A game on screen, and the replay of the best route. A level too large to be made out is shown round
// the player, with an overview.

import { find, make, prefersReducedMotion } from "./dom.js";
import { Game } from "./game.js";
import { OFFSETS, TILES } from "./grid.js";
import { isDoorOpen } from "./rules.js";
import { HERO, OPEN_DOOR, drawGround, drawPieces, pieceShape, placed } from "./scenery.js";
import { Trail } from "./trail.js";

/** @import { Grid, Move, Region } from "./grid.js" */
/** @import { Player } from "./rules.js" */

// The whole of a level that is too large for the board: small in a corner, or filling the board.

/** The most pixels to a side. Of a larger level, each pixel shows one square of several. */
const MOST_PIXELS = 1024;
/** Red, green, blue and alpha, which suit a light floor and a dark one. */
const OBSTACLE = [116, 126, 143, 255];

class Overview {
  #grid;
  #marks = make("div");
  #canvas = make("canvas");
  element = make("div", { className: "overview" }, this.#canvas, this.#marks);

  /** @param {Grid} grid */
  constructor(grid) {
    this.#grid = grid;
    // Odd, so that the walls and the passages of a maze are both seen.
    const every = Math.ceil(Math.max(grid.width, grid.height) / MOST_PIXELS) | 1;
    const image = new ImageData(Math.ceil(grid.width / every), Math.ceil(grid.height / every));
    for (let y = 0; y < image.height; y += 1) {
      const row = grid.card.rows[y * every];
      for (let x = 0; x < image.width; x += 1) {
        const kind = TILES[row[x * every]]?.kind;
        if (kind === "wall" || kind === "hazard") image.data.set(OBSTACLE, 4 * (y * image.width + x));
      }
    }
    Object.assign(this.#canvas, { width: image.width, height: image.height });
    this.#canvas.getContext("2d")?.putImageData(image, 0, 0);
    this.element.style.setProperty("--shape", String(grid.width / grid.height));
  }

  /**
   * Marks the player, the keys that are left, the door, and the `view` that the board shows.
   * @param {Player} player
   * @param {Region} view
   */
  show({ square, held }, view) {
    const grid = this.#grid;
    const size = Math.max(grid.width, grid.height) / 12;
    /** @type {(square: number, shape: string) => string} */
    const mark = (square, shape) =>
      `<g transform="translate(${grid.place(square).map((at) => at + 0.5)})"><g class="mark" style="--size: ${size}">` +
      `<circle r=".6" fill="var(--floor)"/><g transform="translate(-.5 -.5)">${shape}</g></g></g>`;
    const keys = grid.keys.filter((_, key) => !(held & (1 << key)));
    this.#marks.innerHTML =
      `<svg viewBox="0 0 ${grid.width} ${grid.height}" preserveAspectRatio="none" role="img" aria-label="The whole level">` +
      `<rect class="view" x="${view.left}" y="${view.top}" width="${view.width}" height="${view.height}"/>` +
      keys.map((key) => mark(key, pieceShape(grid.tile(key)))).join("") +
      mark(grid.door, isDoorOpen(grid, held) ? OPEN_DOOR : pieceShape(grid.tile(grid.door))) +
      `${mark(square, `<circle cx=".5" cy=".5" r=".42" fill="var(--accent)"/>`)}</svg>`;
    // It keeps to the side that the player is not on.
    this.element.classList.toggle("left", grid.place(square)[0] - view.left > view.width * 0.6);
  }
}

/** @typedef {{hint?: Move, trail?: Trail}} Extras */

/** In pixels: the least square at which a whole level is shown, the square of one that is not, and the greatest. */
const SQUARE = { least: 10, scrolling: 24, most: 64 };
/** So many squares beyond the view are drawn, for it to glide over. */
const MARGIN = 3;

const STAGE_MARKUP = `<svg class="level" role="img"><g class="world"><g class="scenery"></g><g class="hero">${HERO}</g><g class="above"></g></g></svg>`;

export class Stage {
  #board;
  /** @type {{game: Game, extras: Extras} | undefined} */
  #shown;
  /** @type {Overview | undefined} */
  #overview;

  /** @param {HTMLElement} board Its size must not depend on what it holds. */
  constructor(board) {
    this.#board = board;
    new ResizeObserver(() => this.#shown && this.show(this.#shown.game, this.#shown.extras)).observe(board);
  }

  /**
   * @param {Game} game
   * @param {Extras} [extras]
   */
  show(game, extras = {}) {
    const { grid, position, death } = game;
    if (grid !== this.#shown?.game.grid) this.#overview = undefined;
    // New elements begin in their places, where old ones would glide there.
    if (game !== this.#shown?.game) this.#board.innerHTML = STAGE_MARKUP;
    this.#shown = { game, extras };

    const square = death ?? position.player.square;
    const { view, pixels } = this.#viewOn(grid, square);
    const region = widened(grid, view);
    const part = (/** @type {string} */ selector) => find(selector, SVGElement, this.#board);
    const [x, y] = grid.place(square);
    part(".world").style.transform = `translate(${-view.left}px, ${-view.top}px)`;
    part(".hero").style.transform = `translate(${x}px, ${y}px)`;
    part(".hero").classList.toggle("dead", death !== undefined);
    part(".scenery").innerHTML =
      drawGround(grid, region) + (extras.trail?.drawLine(region) ?? "") + drawPieces(grid, region, position.player.held);
    part(".above").innerHTML = (extras.trail?.drawOrder(view) ?? "") + (extras.hint ? pointer(grid, square, extras.hint) : "");
    const svg = part(".level");
    svg.setAttribute("viewBox", `0 0 ${view.width} ${view.height}`);
    svg.setAttribute("aria-label", `A level of ${grid.width} by ${grid.height}. You are at ${x}, ${y}.`);
    Object.assign(svg.style, { width: `${view.width * pixels}px`, height: `${view.height * pixels}px` });

    const isCropped = view.width < grid.width || view.height < grid.height;
    this.#board.classList.toggle("cropped", isCropped);
    if (isCropped) {
      this.#overview ??= new Overview(grid);
      this.#overview.show(position.player, view);
      this.#board.append(this.#overview.element);
    }
  }

  /**
   * What to show with the player on `square`, and at how many pixels a square.
   * @param {Grid} grid
   * @param {number} square
   */
  #viewOn(grid, square) {
    const { clientWidth, clientHeight } = this.#board;
    const fitting = Math.min(clientWidth / grid.width, clientHeight / grid.height, SQUARE.most);
    if (fitting >= SQUARE.least) return { view: grid.whole, pixels: fitting };
    const [x, y] = grid.place(square);
    const [left, width] = stretchAround(x, grid.width, clientWidth);
    const [top, height] = stretchAround(y, grid.height, clientHeight);
    return { view: { left, top, width, height }, pixels: SQUARE.scrolling };
  }
}

/**
 * The first and the number of the squares of a side that fit into so many `pixels`.
 * @param {number} middle
 * @param {number} length
 * @param {number} pixels
 */
function stretchAround(middle, length, pixels) {
  const count = Math.max(1, Math.min(length, Math.floor(pixels / SQUARE.scrolling)));
  return [Math.max(0, Math.min(middle - (count >> 1), length - count)), count];
}

/**
 * @param {Grid} grid
 * @param {Region} view
 * @returns {Region}
 */
function widened(grid, view) {
  const [left, top] = [Math.max(0, view.left - MARGIN), Math.max(0, view.top - MARGIN)];
  const width = Math.min(grid.width, view.left + view.width + MARGIN) - left;
  return { left, top, width, height: Math.min(grid.height, view.top + view.height + MARGIN) - top };
}

/**
 * An arrow on the square that `move` leads to.
 * @param {Grid} grid
 * @param {number} square
 * @param {Move} move
 */
function pointer(grid, square, move) {
  const [dx, dy] = OFFSETS[move];
  const turn = `matrix(${dx} ${dy} ${-dy} ${dx} .5 .5)`;
  return placed(grid, grid.beside(square, move) ?? square, `<path class="hint" transform="${turn}" d="M-.36-.12H0v-.22L.4 0 0 .34V.12h-.36z"/>`);
}

/** In milliseconds: a whole walk if its steps allow, the quickest and the slowest step, and the rest at the end. */
const PACE = { walk: 10_000, quickest: 40, slowest: 160, rest: 900 };

/**
 * Shows the route, and walks it unless the user wants no motion. Returns a function that stops it.
 * @param {Grid} grid
 * @param {Stage} stage
 * @param {() => void} onEnd
 */
export function replayBestRoute(grid, stage, onEnd) {
  const route = grid.card.route ?? "";
  const [game, trail] = [new Game(grid), new Trail(grid, route)];
  const delay = Math.max(PACE.quickest, Math.min(PACE.walk / route.length, PACE.slowest));
  const walk = () => {
    if (game.nextOnRoute) game.move(game.nextOnRoute);
    stage.show(game, { trail });
    timer = game.isWon ? setTimeout(onEnd, PACE.rest) : setTimeout(walk, delay);
  };
  let timer = prefersReducedMotion() ? undefined : setTimeout(walk, PACE.rest);
  stage.show(game, { trail });
  return () => clearTimeout(timer);
}
