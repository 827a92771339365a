// The solver's next move from anywhere: floods give the legs between the keys, and Held and Karp's
// programme their order. Both pause now and then, so that a large level never freezes the page.

import { movesOf } from "./grid.js";
import { Heap } from "./heap.js";
import { NO_FIGURES, OBJECTIVES, barrier, entering } from "./rules.js";

/** @import { Grid, Move } from "./grid.js" */
/** @import { Figures, Player } from "./rules.js" */

/**
 * A best way to `square`. `first` is the place of its first move in the solver's order.
 * @typedef {{square: number, figures: Figures, first: number}} Way
 */
/**
 * The way to each key and then to the door, where there is one.
 * @typedef {(Way | undefined)[]} Legs
 */

const PAUSE_EVERY = 2048;
const SLICE_MILLISECONDS = 25;

export class Hinter {
  #grid;
  #moves;
  /** @type {(a: Way, b: Way) => number} */
  #compare;
  /** The keys that open gates, as bits. */
  #colouredKeys;
  /** @type {Map<number, Legs>} */
  #legsFromKeys = new Map();

  /** @param {Grid} grid */
  constructor(grid) {
    this.#grid = grid;
    this.#moves = movesOf(grid.card.moveOrder);
    const { compare } = OBJECTIVES[grid.card.objective];
    this.#compare = (a, b) => compare(a.figures, b.figures) || a.first - b.first;
    this.#colouredKeys = grid.keys.reduce((bits, key, n) => (grid.tile(key).colour ? bits | (1 << n) : bits), 0);
  }

  /**
   * The best move, unless the level cannot be won or the answer is no longer wanted.
   * @param {Player} player
   * @param {() => boolean} [isWanted]
   */
  async bestMove(player, isWanted = () => true) {
    const search = this.#search(player);
    let deadline = performance.now() + SLICE_MILLISECONDS;
    while (isWanted()) {
      const { done, value } = search.next();
      if (done) return value;
      if (performance.now() > deadline) {
        await new Promise((resume) => setTimeout(resume));
        deadline = performance.now() + SLICE_MILLISECONDS;
      }
    }
    return undefined;
  }

  /**
   * @param {Player} player
   * @returns {Generator<void, Move | undefined>}
   */
  *#search(player) {
    const door = this.#grid.keys.length;
    /** For each set of keys held, the best way to stand at each goal with just those. */
    const reached = /** @type {Legs[]} */ (Array(2 ** door));
    /** @type {(held: number, legs: Legs, before?: Way) => void} */
    const goOn = (held, legs, before) => {
      const hasAll = held === reached.length - 1;
      legs.forEach((leg, goal) => {
        if (!leg || (goal === door ? !hasAll : held & (1 << goal))) return;
        const ways = (reached[goal === door ? held : held | (1 << goal)] ??= []);
        const [way, known] = [before ? joined(before, leg) : leg, ways[goal]];
        if (!known || this.#compare(way, known) < 0) ways[goal] = way;
      });
    };
    goOn(player.held, yield* this.#flood(player));
    for (let held = player.held; held < reached.length; held += 1) {
      for (let key = 0; key < door; key += 1) {
        const way = reached[held]?.[key];
        if (way) goOn(held, yield* this.#legsFrom(key, held), way);
      }
      if (held % 64 === 0) yield;
    }
    const best = reached.at(-1)?.[door];
    return best && this.#moves[best.first];
  }

  /**
   * @param {number} key
   * @param {number} held
   * @returns {Generator<void, Legs>}
   */
  *#legsFrom(key, held) {
    const name = (held & this.#colouredKeys) * this.#grid.keys.length + key;
    const legs = this.#legsFromKeys.get(name) ?? (yield* this.#flood({ square: this.#grid.keys[key], held }));
    this.#legsFromKeys.set(name, legs);
    return legs;
  }

  /**
   * What a move adds depends only on the square that it enters, so the first way found is a best one.
   * @param {Player} from
   * @returns {Generator<void, Legs>}
   */
  *#flood({ square: source, held }) {
    const grid = this.#grid;
    const goals = new Map([...grid.keys, grid.door].map((square, goal) => [square, goal]));
    const legs = /** @type {Legs} */ ([]);
    const [isSeen, queue] = [new Uint8Array(grid.symbols.length), new Heap(this.#compare)];
    /** @type {Way | undefined} */
    let here = { square: source, figures: NO_FIGURES, first: -1 };
    for (let count = 1; here && goals.size > 0; here = queue.pop(), count += 1) {
      for (let place = 0; place < this.#moves.length; place += 1) {
        const square = grid.beside(here.square, this.#moves[place]);
        if (square === undefined || isSeen[square]) continue;
        isSeen[square] = 1;
        const stop = barrier(grid, square, held);
        // A leg may end in a door that is still closed, since it is used only once that is open.
        if (stop && stop !== "door") continue;
        const way = { square, figures: entering(grid, here.figures, square), first: count > 1 ? here.first : place };
        const goal = goals.get(square);
        if (goal !== undefined && goals.delete(square)) legs[goal] = way;
        if (!stop) queue.push(way);
      }
      if (count % PAUSE_EVERY === 0) yield;
    }
    return legs;
  }
}

/**
 * @param {Way} before
 * @param {Way} leg
 * @returns {Way}
 */
function joined({ figures: { steps, exposure, cost }, first }, { square, figures: more }) {
  const figures = { steps: steps + more.steps, exposure: exposure + more.exposure, cost: cost + more.cost };
  return { square, figures, first };
}
