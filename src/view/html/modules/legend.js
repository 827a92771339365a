// What the pieces of a level mean, and what its goal is.

import { make } from "./dom.js";
import { TILES } from "./grid.js";
import { costShape, mudShape, pieceShape } from "./scenery.js";
import { counted, listed } from "./words.js";

/** @import { Grid, Objective } from "./grid.js" */

/** @type {Record<Objective, string>} */
const GOALS = {
  shortest: "in as few steps as you can",
  cheapest: "at the least cost",
  safest: "with as few steps beside a hazard as you can",
};

/**
 * A picture with its meaning.
 * @param {string} shape
 * @param {string} meaning
 */
export function legendEntry(shape, meaning) {
  const entry = make("span", { innerHTML: `<svg class="level" viewBox="-.15 -.15 1.3 1.3" aria-hidden="true">${shape}</svg>` });
  entry.append(meaning);
  return entry;
}

/**
 * An entry for each kind of piece that is in any of the `grids`.
 * @param {Grid[]} grids
 */
export function legendOf(grids) {
  const tiles = Object.keys(TILES)
    .filter((symbol) => pieceShape(TILES[symbol]) && grids.some((grid) => grid.symbols.includes(symbol)))
    .map((symbol) => TILES[symbol]);
  const entries = tiles.map((tile) => legendEntry(pieceShape(tile), tile.name + (tile.kind === "hazard" ? " (deadly)" : "")));
  if (grids.some((grid) => grid.hasCosts)) entries.push(legendEntry(mudShape(5, "M0 0h1v1H0z") + costShape(5, false), "ground that costs this to enter"));
  return entries;
}

/**
 * The goal, in a sentence.
 * @param {Grid} grid
 */
export function goalOf(grid) {
  if (grid.card.route === null) return "This level cannot be won.";
  const tasks = ["leave by the door"];
  if (grid.keys.length > 0) tasks.unshift(`collect ${grid.keys.length > 1 ? counted(grid.keys.length, "key") : "the key"}`);
  const sentence = `${listed(tasks)} ${GOALS[grid.card.objective]}.`;
  return sentence[0].toUpperCase() + sentence.slice(1);
}
