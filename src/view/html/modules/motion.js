// A turn as an animation: first the player's move, square by square, and then the movers'. It is
// only for show. The game is at the turn's end at once, so the next key never waits for it.

import { prefersReducedMotion } from "./dom.js";
import { pieceOn, pieceShape, placed } from "./scenery.js";

/** @import { Scene } from "./game.js" */
/** @import { Grid } from "./grid.js" */

/** In milliseconds: a step, each further square of a slide, the longest slide, and a mover's step. */
const TIMES = { step: 90, slide: 50, longestSlide: 700, mover: 110 };

export class Motion {
  #grid;
  /** The scene before the turn, and after each square that the player entered. */
  #slide;
  /** The scene before the movers moved, and after each of their steps. */
  #chase;

  /**
   * @param {Grid} grid
   * @param {Scene[]} turn As a game gives it. One scene alone is at rest.
   */
  constructor(grid, turn) {
    this.#grid = grid;
    const last = turn.findIndex(({ square }) => square === turn[turn.length - 1].square);
    this.#slide = turn.slice(0, last + 1);
    this.#chase = turn.slice(last);
    /** How long the player takes, in milliseconds. */
    this.playerTime = last > 0 ? Math.min(TIMES.step + TIMES.slide * (last - 1), TIMES.longestSlide) : 0;
    /** How long the whole turn takes. */
    this.time = this.playerTime + TIMES.mover * (this.#chase.length - 1);
    /** Whether it is more than one step of the player. */
    this.isLong = turn.length > 2;
  }

  /** The keys and locks that a slide passes, each shown until the player comes to it. */
  drawPassed() {
    const [before, ...entered] = this.#slide;
    const passed = entered.map((scene, number) => {
      const shape = scene.isVacated(scene.square) ? pieceOn(this.#grid, scene.square, before) : "";
      return timed("until", (this.playerTime * (number + 0.7)) / entered.length, placed(this.#grid, scene.square, shape));
    });
    return passed.join("");
  }

  /**
   * Draws the movers in `layer`, and sets them going.
   * @param {SVGElement} layer
   */
  showMovers(layer) {
    const steps = this.#chase.map((scene) => scene.movers);
    const [before, after] = [steps[0], steps[steps.length - 1]];
    const place = (/** @type {number} */ square) => `translate(${this.#grid.place(square).join("px, ")}px)`;
    const drawn = after.map(({ square, tile }, number) => {
      const old = before[number].tile;
      // A patrol turns round once it has arrived.
      const turning = () => timed("until", this.time, pieceShape(old)) + timed("since", this.time, pieceShape(tile));
      const shape = old === tile ? pieceShape(tile) : turning();
      return `<g class="mover" data-name="${tile.name}" style="transform: ${place(square)}">${shape}</g>`;
    });
    layer.innerHTML = drawn.join("");
    if (steps.length === 1 || prefersReducedMotion()) return;
    [...layer.children].forEach((mover, number) => {
      const keyframes = steps.map((movers) => ({ transform: place(movers[number].square) }));
      mover.animate(keyframes, { delay: this.playerTime, duration: this.time - this.playerTime, fill: "backwards" });
    });
  }
}

/**
 * `shape`, shown only until so many `milliseconds` have passed, or only since.
 * @param {"until" | "since"} when
 * @param {number} milliseconds
 * @param {string} shape
 */
function timed(when, milliseconds, shape) {
  return shape && `<g class="${when}" style="animation-duration: ${Math.round(milliseconds)}ms">${shape}</g>`;
}
