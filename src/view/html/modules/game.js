// One attempt at a level, played by the engine. It has no clock and no screen.

import { engine } from "./engine.js";
import { OBJECTIVES, TILES } from "./grid.js";

/** @import { State } from "./bindings.js" */
/** @import { Figures, Grid, Move, Tile } from "./grid.js" */

/** @typedef {"wall" | "hazard" | "gate" | "door" | "arrow" | "lock" | "wait"} Stop */

/** What can be seen at one moment of a game. */
export class Scene {
  #level;
  #state;

  /**
   * @param {Grid} grid
   * @param {State} state
   */
  constructor({ level }, state) {
    this.#level = level;
    this.#state = state;
    /** The player's. */
    this.square = level.playerSquare(state);
    this.keysMissing = level.keysMissing(state);
    this.smallKeys = level.smallKeys(state);
  }

  /**
   * The patrols, each as the tile that shows where it faces, and then the chasers.
   * @returns {{square: number, tile: Tile}[]}
   */
  get movers() {
    return this.#level.movers(this.#state).map(({ square, symbol }) => ({ square, tile: TILES[symbol] }));
  }

  /**
   * Whether the piece drawn on `square` is no longer there: it is taken, open, or one of the movers.
   * @param {number} square
   */
  isVacated(square) {
    return this.#level.isVacated(this.#state, square);
  }
}

export class Game {
  #game;
  /**
   * The moves made and not undone, a deadly one too, each with whether a hint was given after it.
   * The first entry stands for the start.
   * @type {{move: Move | "", isOnRoute: boolean, isHinted?: boolean}[]}
   */
  #history = [{ move: "", isOnRoute: true }];
  /**
   * The last turn, to animate: the scene before it, after each square that the player entered, and
   * after each step of the movers. An undo empties it.
   * @type {Scene[]}
   */
  turn = [];
  hints = 0;
  #isFreed = false;

  /** @param {Grid} grid */
  constructor(grid) {
    this.grid = grid;
    this.#game = new (engine().Game)(grid.level);
    this.scene = new Scene(grid, this.#game.state());
  }

  /** @returns {Figures} */
  get figures() {
    const { steps, exposure, cost } = this.#game;
    return { steps, exposure, cost };
  }

  /** The figure that the level's par is of. */
  get score() {
    return this.figures[OBJECTIVES[this.grid.card.objective].figure];
  }

  /** The letters of the moves made and not undone, a deadly one too. */
  get moves() {
    return this.#history.map(({ move }) => move).join("");
  }

  /**
   * The hazard or the mover that killed the player, if one did.
   * @returns {Tile | undefined}
   */
  get killer() {
    return TILES[this.#game.killer ?? ""];
  }

  get isWon() {
    return this.#game.isWon;
  }

  get isOver() {
    return this.isWon || this.killer !== undefined;
  }

  /** The next move of the level's best route, if the player has kept to that. */
  get nextOnRoute() {
    const next = this.#now.isOnRoute ? this.grid.card.route?.[this.#history.length - 1] : undefined;
    return /** @type {Move | undefined} */ (next);
  }

  get #now() {
    return this.#history[this.#history.length - 1];
  }

  /**
   * Makes a move, or tells what stopped it. `hazard` also kills. Once the game is over, nothing happens.
   * @param {Move} move
   */
  move(move) {
    const { moments, stop } = this.#game.step(move);
    if (moments.length > 0) {
      this.#history.push({ move, isOnRoute: move === this.nextOnRoute });
      this.turn = [this.scene, ...moments.map((state) => new Scene(this.grid, state))];
      this.scene = new Scene(this.grid, this.#game.state());
    }
    return /** @type {Stop | undefined} */ (stop);
  }

  /** Takes back a move, a deadly one too. A win stands. */
  undo() {
    if (this.isWon || this.#history.length === 1) return;
    this.#game.undo();
    this.#history.pop();
    this.turn = [];
    this.scene = new Scene(this.grid, this.#game.state());
  }

  /** Notes that the player was helped. To be told the same again is no second hint. */
  countHint() {
    if (!this.#now.isHinted) this.hints += 1;
    this.#now.isHinted = true;
  }

  /** Gives back the engine's copy of the level, which the garbage collector would be slow to. Only `scene` and `turn` outlive it. */
  free() {
    if (!this.#isFreed) this.#game.free();
    this.#isFreed = true;
  }
}
