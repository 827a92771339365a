// The whole of a level that is too large for the board: small in a corner, or filling the board.

import { make } from "./dom.js";
import { TILES } from "./grid.js";
import { pieceOn, pieceShape } from "./scenery.js";

/** @import { Scene } from "./game.js" */
/** @import { Grid, Region } from "./grid.js" */

/** The most pixels to a side. Of a larger level, each pixel shows one square of several. */
const MOST_PIXELS = 1024;
/** Red, green, blue and alpha, which suit a light floor and a dark one. */
const OBSTACLE = [116, 126, 143, 255];
const SLIPPERY = [110, 185, 235, 110];
/** More marks of one kind would hide the level. */
const MOST_MARKS = 32;

export class Overview {
  #grid;
  #goals;
  #marks = make("div");
  #canvas = make("canvas");
  element = make("div", { className: "overview" }, this.#canvas, this.#marks);

  /** @param {Grid} grid */
  constructor(grid) {
    this.#grid = grid;
    this.#goals = [grid.keys, grid.squaresOf("small key"), grid.doors].filter(({ length }) => length <= MOST_MARKS).flat();
    // Odd, so that the walls and the passages of a maze are both seen.
    const every = Math.ceil(Math.max(grid.width, grid.height) / MOST_PIXELS) | 1;
    const image = new ImageData(Math.ceil(grid.width / every), Math.ceil(grid.height / every));
    for (let y = 0; y < image.height; y += 1) {
      const row = grid.card.rows[y * every];
      for (let x = 0; x < image.width; x += 1) {
        const kind = TILES[row[x * every]]?.kind;
        if (kind === "wall" || kind === "hazard") image.data.set(OBSTACLE, 4 * (y * image.width + x));
        if (kind === "ice") image.data.set(SLIPPERY, 4 * (y * image.width + x));
      }
    }
    Object.assign(this.#canvas, { width: image.width, height: image.height });
    this.#canvas.getContext("2d")?.putImageData(image, 0, 0);
    this.element.style.setProperty("--shape", String(grid.width / grid.height));
  }

  /**
   * Marks the player, the keys that are left, the doors, the chasers, and the `view` that the board shows.
   * @param {Scene} scene
   * @param {Region} view
   */
  show(scene, view) {
    const { square } = scene;
    const grid = this.#grid;
    const size = Math.max(grid.width, grid.height) / 12;
    /** @type {(square: number, shape: string) => string} */
    const mark = (square, shape) =>
      shape &&
      `<g transform="translate(${grid.place(square).map((at) => at + 0.5)})"><g class="mark" style="--size: ${size}">` +
      `<circle r=".6" fill="var(--floor)"/><g transform="translate(-.5 -.5)">${shape}</g></g></g>`;
    const chasers = scene.movers.filter(({ tile }) => tile.kind === "chaser");
    this.#marks.innerHTML =
      `<svg viewBox="0 0 ${grid.width} ${grid.height}" preserveAspectRatio="none" role="img" aria-label="The whole level">` +
      `<rect class="view" x="${view.left}" y="${view.top}" width="${view.width}" height="${view.height}"/>` +
      this.#goals.map((goal) => mark(goal, pieceOn(grid, goal, scene))).join("") +
      chasers.map((chaser) => mark(chaser.square, pieceShape(chaser.tile))).join("") +
      `${mark(square, `<circle cx=".5" cy=".5" r=".42" fill="var(--accent)"/>`)}</svg>`;
    // It keeps to the side that the player is not on.
    this.element.classList.toggle("left", grid.place(square)[0] - view.left > view.width * 0.6);
  }
}
