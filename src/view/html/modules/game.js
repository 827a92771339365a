// One attempt at a level. It has no clock and no screen.

import { NO_FIGURES, OBJECTIVES, entering, isWon, step } from "./rules.js";

/** @import { Grid, Move } from "./grid.js" */
/** @import { Figures, Player } from "./rules.js" */

/**
 * How things stand after some moves. `isOnRoute` says that they were those of the level's best route.
 * @typedef {{player: Player, figures: Figures, isOnRoute: boolean}} Position
 */

export class Game {
  /** @type {Position[]} */
  #past;
  /** @type {WeakSet<Position>} */
  #hinted = new WeakSet();
  /**
   * The square of the hazard that killed the player.
   * @type {number | undefined}
   */
  death;
  hints = 0;

  /** @param {Grid} grid */
  constructor(grid) {
    this.grid = grid;
    this.#past = [{ player: { square: grid.start, held: 0 }, figures: NO_FIGURES, isOnRoute: true }];
  }

  get position() {
    return this.#past[this.#past.length - 1];
  }

  /** The figure that the level's par is of. */
  get score() {
    return this.position.figures[OBJECTIVES[this.grid.card.objective].figure];
  }

  get keysHeld() {
    return this.grid.keys.filter((_, key) => this.position.player.held & (1 << key)).length;
  }

  get isWon() {
    return isWon(this.grid, this.position.player);
  }

  get isOver() {
    return this.isWon || this.death !== undefined;
  }

  /** The next move of the level's best route, if the player has kept to that. */
  get nextOnRoute() {
    const { isOnRoute, figures } = this.position;
    return isOnRoute ? /** @type {Move | undefined} */ (this.grid.card.route?.[figures.steps]) : undefined;
  }

  /**
   * Makes a move, or tells what stopped it and where. A hazard also kills.
   * @param {Move} move
   */
  move(move) {
    const { stop, ...player } = step(this.grid, this.position.player, move);
    if (stop === "hazard") this.death = player.square;
    if (stop) return { stop, square: player.square };
    const figures = entering(this.grid, this.position.figures, player.square);
    this.#past.push({ player, figures, isOnRoute: move === this.nextOnRoute });
    return undefined;
  }

  /** Takes back a move, a deadly one too. A win stands. */
  undo() {
    if (this.death !== undefined) this.death = undefined;
    else if (!this.isWon && this.#past.length > 1) this.#past.pop();
  }

  /** Notes that the player was helped. To be told the same again is no second hint. */
  countHint() {
    if (!this.#hinted.has(this.position)) this.hints += 1;
    this.#hinted.add(this.position);
  }
}
