// What the pieces of a level mean, and what its rules and its goal are.

import { make } from "./dom.js";
import { TILES } from "./grid.js";
import { CROSSED_SQUARE, costShape, isCrossedBySlides, mudShape, pieceShape, squaresIn } from "./scenery.js";
import { counted, listed } from "./words.js";

/** @import { Grid, Objective, Tile } from "./grid.js" */

/** @type {Record<Objective, string>} */
const GOALS = {
  shortest: "in as few steps as you can",
  cheapest: "at the least cost",
  safest: "with as few steps beside a hazard as you can",
};

/** @type {Partial<Record<Tile["kind"], string>>} */
const MEANINGS = { arrow: "one-way arrow", patrol: "patrol (deadly)", chaser: "chaser (deadly)" };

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
  const labelOf = (/** @type {Tile} */ { kind, name }) => MEANINGS[kind] ?? name + (kind === "hazard" ? " (deadly)" : "");
  // Arrows that differ only in their direction share an entry, and so do patrols.
  const shapes = new Map(tiles.map((tile) => [labelOf(tile), pieceShape(tile)]));
  const entries = [...shapes].map(([meaning, shape]) => legendEntry(shape, meaning));
  if (grids.some(hasPieceInIce)) entries.push(legendEntry(CROSSED_SQUARE, "a slide crosses this, but none starts here"));
  if (grids.some((grid) => grid.hasCosts)) entries.push(legendEntry(mudShape(5, "M0 0h1v1H0z") + costShape(5, false), "ground that costs this to enter"));
  return entries;
}

/** @param {Grid} grid */
function hasPieceInIce(grid) {
  if (!grid.hasIce) return false;
  for (const square of squaresIn(grid, grid.whole)) if (isCrossedBySlides(grid, square)) return true;
  return false;
}

/**
 * A list item for each rule that the level adds to the plain game. Those that are `new` come first.
 * @param {Grid} grid
 * @param {string[]} [newRules] By name.
 */
export function rulesOf(grid, newRules = []) {
  const items = grid.level.rules().map(({ name, text }) => make("li", { className: newRules.includes(name) ? "new" : "" }, text));
  return [...items.filter((item) => item.className), ...items.filter((item) => !item.className)];
}

/**
 * The goal, in a sentence.
 * @param {Grid} grid
 */
export function goalOf({ card, keys, doors, level: { keysNeeded, hasMovers } }) {
  if (card.verdict === "unsolvable") return "This level cannot be won.";
  const tasks = [doors.length > 1 ? "leave by any door" : "leave by the door"];
  if (keysNeeded > 0) tasks.unshift(`collect ${keysToCollect(keysNeeded, keys.length)}`);
  const how = card.objective === "safest" && hasMovers ? "with as few steps beside anything deadly as you can" : GOALS[card.objective];
  const doubt = card.verdict === "undecided" ? " This level is too large to solve, so it may or may not have a way out." : "";
  const sentence = `${listed(tasks)} ${how}.${doubt}`;
  return sentence[0].toUpperCase() + sentence.slice(1);
}

/**
 * @param {number} needed
 * @param {number} all
 */
function keysToCollect(needed, all) {
  if (needed < all) return `any ${needed} of the ${all} keys`;
  return all > 1 ? counted(all, "key") : "the key";
}
