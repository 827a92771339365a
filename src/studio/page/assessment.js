// What the server makes of a drawing, and that in figures and words.

import { make } from "../../view/html/modules/dom.js";
import { TILES } from "../../view/html/modules/grid.js";
import { OBJECTIVES } from "../../view/html/modules/rules.js";
import { counted, listed } from "../../view/html/modules/words.js";
import { box, bullets, button, icon, prose } from "./widgets.js";

/** @import { Card } from "../../view/html/modules/grid.js" */
/** @import { Figures } from "../../view/html/modules/rules.js" */
/** @import { Icon } from "./widgets.js" */

/** @typedef {{message: string, squares: number[]}} Note */
/** @typedef {{value: number, word: string, reasons: string[]}} Rating */

/** @typedef {{state: "unfinished", lacks: (Note & {symbol?: string})[]}} Unfinished */

/**
 * @typedef {object} Unsolvable
 * @property {"unsolvable"} state
 * @property {Card} card
 * @property {string} reason
 * @property {number[]} cutOff
 * @property {string[]} cutOffThings
 * @property {number[]} blockers
 * @property {number[]} reachable
 * @property {{squares: number[], things: string[], isMinimal: boolean} | null} repair What to turn to floor.
 * @property {Note[]} notes
 */

/**
 * @typedef {object} Solvable
 * @property {"solvable"} state
 * @property {Card} card
 * @property {number} par
 * @property {Figures} figures
 * @property {Rating} difficulty
 * @property {Rating} trickiness
 * @property {number[]} lures
 * @property {number[]} idle
 * @property {Note[]} notes
 */

/** @typedef {Unfinished | Unsolvable | Solvable} Assessment */

/**
 * The par of a level in which one square is blocked or opened, where that is another.
 * @typedef {{square: number, isOpened: boolean, par: number | null}} WhatIf
 */

/** @param {Assessment | undefined} assessment */
export function cardOf(assessment) {
  return assessment?.state === "unfinished" ? undefined : assessment?.card;
}

/**
 * @typedef {object} Actions
 * @property {(squares: number[]) => void} spotlight
 * @property {(symbol: string) => void} takeBrush
 * @property {() => unknown} repair
 * @property {(wish: "trickier" | "tighter") => unknown} findVariant
 */

const UNITS = { steps: "steps", cost: "cost", exposure: "beside hazards" };
const MOST_NAMED = 4;

/**
 * @param {Assessment} assessment
 * @param {Actions} actions
 * @returns {Node[]}
 */
export function inspection(assessment, actions) {
  if (assessment.state === "unfinished") return unfinished(assessment, actions);
  const main = assessment.state === "solvable" ? solvable(assessment, actions) : unsolvable(assessment, actions);
  const notes = assessment.notes.map((note) => noteItem(note, actions));
  return notes.length > 0 ? [...main, section("Notes", make("ul", { className: "bullets" }, ...notes))] : main;
}

/**
 * @param {Unfinished} assessment
 * @param {Actions} actions
 */
function unfinished({ lacks }, actions) {
  const brushes = lacks.flatMap(({ symbol }) =>
    symbol ? [button(`Place the ${TILES[symbol].name}`, () => actions.takeBrush(symbol), { look: "primary" })] : [],
  );
  const list = make("ul", { className: "bullets" }, ...lacks.map((lack) => noteItem(lack, actions)));
  return [verdict("unfinished", "pen", "Not finished", list, box("row", ...brushes))];
}

/**
 * @param {Unsolvable} assessment
 * @param {Actions} actions
 */
function unsolvable({ reason, cutOffThings, repair }, actions) {
  const lines = cutOffThings.length > 0 ? [reason, `a player cannot get to ${some(cutOffThings)}`] : [reason];
  const why = verdict("unsolvable", "warning", "Cannot be won", bullets(lines));
  if (!repair) return [why, section("Repair", make("p", {}, "No clearing of walls or hazards fixes it. Move a gate, a key or the door."))];
  const proof = repair.isMinimal ? "No smaller change would do." : "That is the smallest found, and it is not proven so.";
  const repairButton = button(`Repair: clear ${counted(repair.squares.length, "square")}`, actions.repair, { icon: "check", look: "primary" });
  return [why, section("Repair", make("p", {}, `Turn ${some(repair.things)} to floor. ${proof}`), repairButton)];
}

/**
 * @param {Solvable} assessment
 * @param {Actions} actions
 */
function solvable({ card, par, figures, difficulty, trickiness }, actions) {
  const scored = OBJECTIVES[card.objective].figure;
  const others = /** @type {(keyof typeof UNITS)[]} */ (Object.keys(UNITS)).filter((name) => name !== scored);
  const stat = (/** @type {number} */ value, /** @type {string} */ label, className = "") =>
    box(`stat ${className}`, make("b", {}, value.toLocaleString("en")), make("span", {}, label));
  const findVariant = box(
    "pair",
    button("Make it trickier", () => actions.findVariant("trickier"), { icon: "spark" }),
    button("Tighten", () => actions.findVariant("tighter"), { icon: "tighten", title: "Make every hazard and gate matter" }),
  );
  return [
    box("stats", stat(par, `par, ${UNITS[scored]}`, "par"), ...others.map((name) => stat(figures[name], UNITS[name]))),
    findVariant,
    rating("Difficulty", difficulty),
    rating("Trickiness", trickiness),
  ];
}

/**
 * @param {string} name
 * @param {Rating} rating
 */
function rating(name, { value, word, reasons }) {
  const gauge = box("gauge", make("i"));
  gauge.style.setProperty("--share", String(value / 100));
  const heading = make("h3", {}, name, make("span", { className: "word" }, word), make("b", {}, value.toFixed(1)));
  return make("section", { className: `rating ${name.toLowerCase()}` }, heading, gauge, bullets(reasons));
}

/**
 * @param {string} mood
 * @param {Icon} sign
 * @param {string} title
 * @param {...Node} parts
 */
function verdict(mood, sign, title, ...parts) {
  return make("section", { className: `verdict ${mood}` }, make("h2", {}, icon(sign), title), ...parts);
}

/**
 * @param {string} title
 * @param {...Node} parts
 */
function section(title, ...parts) {
  return make("section", {}, make("h3", {}, title), ...parts);
}

/**
 * To point at it lights its squares.
 * @param {Note} note
 * @param {Actions} actions
 */
function noteItem({ message, squares }, { spotlight }) {
  const item = make("li", {}, ...prose(message));
  if (squares.length === 0) return item;
  const [light, dim] = [() => spotlight(squares), () => spotlight([])];
  return Object.assign(item, { className: "points", tabIndex: 0, onpointerenter: light, onfocus: light, onpointerleave: dim, onblur: dim });
}

/** @param {string[]} things */
function some(things) {
  const more = things.length - MOST_NAMED;
  return listed(more > 0 ? [...things.slice(0, MOST_NAMED), `${more} more`] : things);
}
