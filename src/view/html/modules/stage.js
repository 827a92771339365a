// A game on screen. A level too large to be made out is shown round the player, with an overview.

import { find } from "./dom.js";
import { OFFSETS } from "./grid.js";
import { Overview } from "./overview.js";
import { drawGround, drawPieces, placed } from "./scenery.js";
import { HERO } from "./shapes.js";

/** @import { Game } from "./game.js" */
/** @import { Grid, Move, Region } from "./grid.js" */
/** @import { Trail } from "./trail.js" */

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
