// The engine's advice on a game, as plain data that can pass between threads.

import * as bindings from "./bindings.js";

/** @import { Move } from "./grid.js" */

/**
 * `undo` is of a game that is lost, and `undecided` of a search that gave up at its limit.
 * @typedef {{kind: "play", move: Move} | {kind: "undo", undos: number} | {kind: "unsolvable" | "undecided"}} Advice
 */
/**
 * The engine's WebAssembly, a level's text, and the moves of a game that is not won.
 * @typedef {{module: Uint8Array<ArrayBuffer>, text: string, moves: string}} Question
 */

/** @param {Question} question */
export function adviceOn({ module, text, moves }) {
  bindings.initSync({ module });
  const game = new bindings.Game(new bindings.Level(text));
  for (const move of moves) game.step(move).free();
  const advice = game.advice();
  game.free();
  return /** @type {Advice} */ ({ kind: advice?.kind, move: advice?.move, undos: advice?.undos });
}
