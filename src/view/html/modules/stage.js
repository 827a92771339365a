// A game on screen, and the replay of the best route. A level too large to be made out is shown round
// the player, with an overview.

import { find, prefersReducedMotion } from "./dom.js";
import { Game } from "./game.js";
import { Motion } from "./motion.js";
import { Overview } from "./overview.js";
import { HERO, drawGround, drawPieces, placed, turned, waitShape } from "./scenery.js";
import { Trail } from "./trail.js";

/** @import { Scene } from "./game.js" */
/** @import { Grid, Move, Region } from "./grid.js" */

/** @typedef {{hint?: Move, trail?: Trail}} Extras */

/** In pixels: the least square at which a whole level is shown, the square of one that is not, and the greatest. */
const SQUARE = { least: 10, scrolling: 24, most: 64 };
/** So many squares beyond the view are drawn, for it to glide over. */
const MARGIN = 3;
/** A view that moves further than this jumps, since all that it glides over has to be drawn. */
const LONGEST_GLIDE = 60;

const STAGE_MARKUP =
  `<svg class="level" role="img"><g class="world"><g class="scenery"></g><g class="movers"></g>` +
  `<g class="hero">${HERO}</g><g class="above"></g></g></svg>`;

export class Stage {
  #board;
  /**
   * What is on the board. It outlives its game, which may have been freed by the time that the board is resized.
   * @type {{game: Game, scene: Scene, extras: Extras, view: Region} | undefined}
   */
  #shown;
  /** @type {Motion | undefined} */
  #motion;
  /** @type {Overview | undefined} */
  #overview;

  /** @param {HTMLElement} board Its size must not depend on what it holds. */
  constructor(board) {
    this.#board = board;
    new ResizeObserver(() => this.#shown && this.#draw(this.#shown.game, this.#shown.extras)).observe(board);
  }

  /**
   * Shows the game, and animates its last turn if that is new. Returns how long that takes, in milliseconds.
   * @param {Game} game
   * @param {Extras} [extras]
   */
  show(game, extras = {}) {
    if (game.grid !== this.#shown?.game.grid) this.#overview = undefined;
    if (game !== this.#shown?.game) {
      // New elements begin in their places, where old ones would glide there.
      this.#board.innerHTML = STAGE_MARKUP;
      this.#shown = undefined;
    }
    const time = this.#draw(game, extras);
    this.#part(".hero").classList.toggle("dead", game.killer !== undefined);
    return time;
  }

  /** @param {string} selector */
  #part(selector) {
    return find(selector, SVGElement, this.#board);
  }

  /**
   * @param {Game} game
   * @param {Extras} extras
   */
  #draw(game, extras) {
    const { grid, scene, turn } = game;
    const before = this.#shown;
    const { view, pixels } = this.#viewOn(grid, scene.square);
    this.#shown = { game, scene, extras, view };

    const isNewTurn = before !== undefined && before.scene === turn[0];
    const motion = new Motion(grid, isNewTurn ? turn : [scene]);
    const from = before?.view ?? view;
    const glides = Math.abs(from.left - view.left) + Math.abs(from.top - view.top) <= LONGEST_GLIDE;
    if (scene !== before?.scene) this.#begin(motion, glides);

    const region = widened(grid, view, glides ? from : view);
    const [x, y] = grid.place(scene.square);
    this.#part(".world").style.transform = `translate(${-view.left}px, ${-view.top}px)`;
    this.#part(".hero").style.transform = `translate(${x}px, ${y}px)`;
    this.#part(".scenery").innerHTML =
      drawGround(grid, region) +
      drawSquares(grid, region) +
      (extras.trail?.drawLine(region) ?? "") +
      drawPieces(grid, region, scene) +
      motion.drawPassed();
    this.#part(".above").innerHTML = (extras.trail?.drawOrder(view) ?? "") + (extras.hint ? pointer(grid, scene.square, extras.hint) : "");
    const svg = this.#part(".level");
    svg.setAttribute("viewBox", `0 0 ${view.width} ${view.height}`);
    svg.setAttribute("aria-label", `A level of ${grid.width} by ${grid.height}. You are at ${x}, ${y}.`);
    Object.assign(svg.style, { width: `${view.width * pixels}px`, height: `${view.height * pixels}px` });

    const isCropped = view.width < grid.width || view.height < grid.height;
    this.#board.classList.toggle("cropped", isCropped);
    if (isCropped) {
      this.#overview ??= new Overview(grid);
      this.#overview.show(scene, view);
      this.#board.append(this.#overview.element);
    }
    return motion.time;
  }

  /**
   * @param {Motion} motion
   * @param {boolean} glides Whether the player and the view are to glide to their new places.
   */
  #begin(motion, glides) {
    // Single steps blend into each other. Anything longer is cut short, or the player would cut corners and lag.
    if (motion.isLong || this.#motion?.isLong) {
      for (const animation of [".world", ".hero"].flatMap((part) => this.#part(part).getAnimations())) animation.finish();
    }
    this.#motion = motion;
    const { style } = this.#part(".level");
    if (glides && motion.playerTime === 0) style.removeProperty("--glide");
    else style.setProperty("--glide", `${glides ? motion.playerTime : 0}ms`);
    style.setProperty("--turn", `${motion.time}ms`);
    motion.showMovers(this.#part(".movers"));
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
 * All that is seen as one view glides to another.
 * @param {Grid} grid
 * @param {Region} view
 * @param {Region} other
 * @returns {Region}
 */
function widened(grid, view, other) {
  const left = Math.max(0, Math.min(view.left, other.left) - MARGIN);
  const top = Math.max(0, Math.min(view.top, other.top) - MARGIN);
  const right = Math.min(grid.width, Math.max(view.left, other.left) + view.width + MARGIN);
  const bottom = Math.min(grid.height, Math.max(view.top, other.top) + view.height + MARGIN);
  return { left, top, width: right - left, height: bottom - top };
}

/**
 * Faint lines between the squares, on a level where the player has to count them or line them up.
 * @param {Grid} grid
 * @param {Region} region
 */
function drawSquares(grid, { left, top, width, height }) {
  if (!grid.hasIce && !grid.level.hasMovers) return "";
  const columns = Array.from({ length: width }, (_, x) => `M${left + x} ${top}v${height}`);
  const rows = Array.from({ length: height }, (_, y) => `M${left} ${top + y}h${width}`);
  return `<path class="squares" d="${columns.join("")}${rows.join("")}"/>`;
}

/**
 * An arrow on the square that `move` leads to, or the sign to wait on the player's own.
 * @param {Grid} grid
 * @param {number} square
 * @param {Move} move
 */
function pointer(grid, square, move) {
  const arrow = `<path class="hint" d="M.14.38H.5V.16L.9.5.5.84V.62H.14z"/>`;
  const wait = `<g class="hint" transform="translate(.7 .3) scale(1.2)">${waitShape(1)}</g>`;
  return placed(grid, grid.beside(square, move) ?? square, move === "W" ? wait : turned(arrow, move));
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
  const game = new Game(grid);
  const trail = new Trail(grid, route);
  const delay = Math.max(PACE.quickest, Math.min(PACE.walk / route.length, PACE.slowest));
  const walk = () => {
    if (game.nextOnRoute) game.move(game.nextOnRoute);
    const time = stage.show(game, { trail });
    // A slide, or a turn with movers, is seen to its end.
    const wait = game.turn.length > 2 ? time + delay : delay;
    timer = game.isWon ? setTimeout(onEnd, time + PACE.rest) : setTimeout(walk, wait);
  };
  let timer = prefersReducedMotion() ? undefined : setTimeout(walk, PACE.rest);
  stage.show(game, { trail });
  return () => {
    clearTimeout(timer);
    game.free();
  };
}
