import * as engine from "./engine.js";
import { Level } from "./level.js";
import { TILES } from "./tile.js";

/** @import { Square, Tile } from "./tile.js" */

/**
 * Up, down, left, right, or wait, which only a level with movers allows.
 * @typedef {"U" | "D" | "L" | "R" | "W"} Move
 */

/**
 * One thing that happens in a turn.
 * @typedef {object} TurnEvent
 * @property {"player" | "mover" | "take" | "open" | "die" | "win"} type The player or a mover steps, a key is taken, a gate, lock or door opens, or the game ends.
 * @property {number} beat When, from 0. The events of one beat happen together.
 * @property {Square} from
 * @property {Square} to The same as `from`, unless something moves.
 * @property {Tile} tile What is entered, steps, is taken, opens or kills.
 * @property {number | null} mover The place in `game.movers` of the mover that steps.
 */

/**
 * What came of a move.
 * @typedef {object} Turn
 * @property {"wall" | "gate" | "door" | "arrow" | "lock" | "wait" | "over" | null} blocked Why no turn passed, if none did.
 * @property {TurnEvent[]} events In order.
 */

/** One attempt at a level. It has no clock and no screen. */
export class Game {
  #attempt;
  /** @type {any} */
  #state;
  #moves = "";

  /** @param {Level} level */
  constructor(level) {
    if (!(level instanceof Level)) throw new TypeError("expected a Level; get one from generate() or Level.parse()");
    /** @readonly */
    this.level = level;
    this.#attempt = new engine.Attempt(String(level));
    // Frameworks leave a frozen object as it is. Their proxies could not reach its private fields.
    Object.freeze(this);
  }

  /**
   * Makes a move, and tells what happened. A move that is blocked takes no turn, and is no error.
   * @param {Move | "up" | "down" | "left" | "right" | "wait" | (string & {})} move
   * @returns {Turn}
   */
  move(move) {
    const { blocked, events } = this.#attempt.play(engine.checkedText(move, "a move: U, D, L, R or W"));
    if (!blocked) this.#changed(this.#moves + move[0].toUpperCase());
    return { blocked, events: events.map(withTile) };
  }

  /** Takes back a move, a deadly one too, and returns whether there was one. A win stands. */
  undo() {
    const isUndone = this.#attempt.undo();
    if (isUndone) this.#changed(this.#moves.slice(0, -1));
    return isUndone;
  }

  /**
   * The best next move, or null if the game is over or no win is found.
   * @returns {Move | null}
   */
  hint() {
    return this.#attempt.hint();
  }

  /**
   * The tile on a square now. It is floor where a key was taken, where a gate or a lock has opened,
   * and where a mover began.
   * @param {number} x
   * @param {number} y
   * @returns {Tile}
   */
  tileAt(x, y) {
    return this.level.contains(x, y) ? TILES[this.#attempt.tile(x, y)] : this.level.tileAt(x, y);
  }

  /** @returns {boolean} Whether the player has left by the door. */
  get won() {
    return this.#now.won;
  }

  /** @returns {boolean} Whether the last move killed the player. */
  get dead() {
    return this.#now.dead;
  }

  /** Whether the player is dead, or no route wins from here. It is false if the search gives up. */
  get doomed() {
    return this.#attempt.doomed();
  }

  /** How many moves to undo before a doomed game can be won again. It is 0 if none would help. */
  get undosNeeded() {
    return this.#attempt.undosNeeded();
  }

  /** @returns {Square} */
  get player() {
    return { ...this.#now.player };
  }

  /** @returns {(Square & {tile: Tile})[]} The patrols and chasers. Each keeps its place throughout the game. */
  get movers() {
    return this.#now.movers.map(withTile);
  }

  /** @returns {number} How many more keys the door needs. At 0 it is open. */
  get keysMissing() {
    return this.#now.keysMissing;
  }

  /** @returns {number} The small keys taken and not yet spent. */
  get smallKeys() {
    return this.#now.smallKeys;
  }

  /** The letters of the moves made and not undone, a deadly one too. Make them again to restore a game. */
  get moves() {
    return this.#moves;
  }

  /** @returns {number} The moves survived and not undone. */
  get steps() {
    return this.#now.steps;
  }

  /** @returns {number} Those that ended beside a hazard or a mover. */
  get exposure() {
    return this.#now.exposure;
  }

  /** @returns {number} What they cost. */
  get cost() {
    return this.#now.cost;
  }

  /** @returns {number} The steps, cost or exposure, as the level's objective has it. */
  get score() {
    return this.#now.score;
  }

  /** @returns {number | null} The least score that wins, if a win is found. */
  get par() {
    return this.#attempt.par();
  }

  /**
   * Gives back its memory now, and ends its use. The garbage collector does so too, but never in the
   * middle of a loop.
   */
  free() {
    this.#attempt.free();
  }

  get #now() {
    return (this.#state ??= this.#attempt.state());
  }

  /** @param {string} moves */
  #changed(moves) {
    this.#moves = moves;
    this.#state = undefined;
  }
}

/** @param {{tile: number}} thing */
function withTile(thing) {
  return { ...thing, tile: TILES[thing.tile] };
}
