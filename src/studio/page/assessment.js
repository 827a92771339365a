// What the server makes of a drawing, and that in figures and words.

import { make } from "../../view/html/modules/dom.js";
import { OBJECTIVES, TILES } from "../../view/html/modules/grid.js";
import { counted, listed } from "../../view/html/modules/words.js";
import { box, bullets, button, icon, prose } from "./widgets.js";

/** @import { Card, Figures } from "../../view/html/modules/grid.js" */
/** @import { Icon } from "./widgets.js" */

/** @typedef {{message: string, squares: number[]}} Note */
/** @typedef {{value: number, word: string, reasons: string[]}} Rating */

/** @typedef {{state: "unfinished", lacks: (Note & {symbol?: string})[]}} Unfinished */

/**
 * Where a player gets stuck.
 * @typedef {{explanation: string[], cutOff: number[], cutOffThings: string[], blockers: number[], reachable: number[]}} Stuck
 */

/** @typedef {{squares: number[], things: string[], isMinimal: boolean}} Repair What to turn to floor. */

/** @typedef {Record<"states" | "doomed" | "bestRoutes", number>} Counts */

/**
 * What takes many searches to find.
 * @typedef {object} Review
 * @property {Rating | null} trickiness
 * @property {string[]} remarks On the keys' order, the lures and the idle pieces, which trickiness is not made from.
 * @property {number[]} lures
 * @property {number[]} idle
 * @property {Note[]} notes
 * @property {Stuck | null} stuck
 * @property {Counts | null} counts Only a level with mechanics has them.
 * @property {boolean} isCutShort Whether it has too many states to try every piece.
 */

/**
 * A plain level comes with its review and its repair. Any other gets them later.
 * @typedef {{card: Card, isPlain: boolean, review?: Review}} Verdict
 */

/** @typedef {Verdict & {state: "solvable", par: number, figures: Figures, difficulty: Rating}} Solvable */
/** @typedef {Verdict & {state: "unsolvable", reason: string, repair?: Repair | null}} Unsolvable */
/** @typedef {Verdict & {state: "undecided", reason: string}} Undecided The search gave up at its limit. */

/** @typedef {Solvable | Unsolvable | Undecided} Finished */
/** @typedef {Unfinished | Finished} Assessment */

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
  if (assessment.state === "undecided") return undecided(assessment);
  const main = assessment.state === "solvable" ? solvable(assessment, actions) : unsolvable(assessment, actions);
  const notes = assessment.review?.notes.map((note) => noteItem(note, actions)) ?? [];
  if (assessment.review?.isCutShort) notes.push(make("li", {}, "It has too many states to try every piece, so notes and idle pieces may be missing."));
  return notes.length > 0 ? [...main, section("Notes", make("ul", { className: "bullets" }, ...notes))] : main;
}

/** @param {Undecided} assessment */
function undecided({ reason }) {
  return [verdict("undecided", "warning", "Too many states to solve", bullets([reason, "it may still be possible to win, and you can play it and save it"]))];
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
function unsolvable({ reason, review, repair }, actions) {
  const { explanation = [], cutOffThings = [] } = review?.stuck ?? {};
  const lines = [reason, ...explanation];
  if (cutOffThings.length > 0) lines.push(`a player cannot get to ${some(cutOffThings)}`);
  const why = verdict("unsolvable", "warning", "Cannot be won", bullets(lines));
  if (repair === undefined) return [why, section("Repair", pending("Looking for the smallest repair…"))];
  if (!repair) return [why, section("Repair", make("p", {}, "No clearing of walls or hazards fixes it. Move a gate, a key or the door."))];
  const proof = repair.isMinimal ? "No smaller change would do." : "That is the smallest found, and it is not proven so.";
  const repairButton = button(`Repair: clear ${counted(repair.squares.length, "square")}`, actions.repair, { icon: "check", look: "primary" });
  return [why, section("Repair", make("p", {}, `Turn ${some(repair.things)} to floor. ${proof}`), repairButton)];
}

/**
 * @param {Solvable} assessment
 * @param {Actions} actions
 */
function solvable({ card, par, figures, difficulty, review }, actions) {
  const scored = OBJECTIVES[card.objective].figure;
  const others = /** @type {(keyof typeof UNITS)[]} */ (Object.keys(UNITS)).filter((name) => name !== scored);
  const findVariant = box(
    "pair",
    button("Make it trickier", () => actions.findVariant("trickier"), { icon: "spark" }),
    button("Tighten", () => actions.findVariant("tighter"), { icon: "tighten", title: "Make every hazard and gate matter" }),
  );
  return [
    box("stats", stat(par, `par, ${UNITS[scored]}`, "par"), ...others.map((name) => stat(figures[name], UNITS[name]))),
    findVariant,
    rating("Difficulty", difficulty),
    ...(review ? [] : [pending("Checking what each piece does…")]),
    ...(review?.counts ? [stateCounts(review.counts)] : []),
    ...(review?.trickiness ? [rating("Trickiness", review.trickiness)] : []),
    ...(review?.remarks.length ? [section("Along the route", bullets(review.remarks))] : []),
  ];
}

/** @param {Counts} counts */
function stateCounts({ states, doomed, bestRoutes }) {
  const stats = [
    [stat(states, "states"), "The positions that a player can reach alive"],
    [stat(percent(doomed), "doomed"), "The share of those from which no route wins"],
    [stat(bestRoutes, bestRoutes === 1 ? "best route" : "best routes"), "How many routes win in the fewest steps"],
  ];
  return box("stats states", ...stats.map(([element, title]) => Object.assign(element, { title })));
}

/** @param {number} share */
function percent(share) {
  return share.toLocaleString("en", { style: "percent", maximumFractionDigits: 1 });
}

/**
 * @param {number | string} value
 * @param {string} label
 */
function stat(value, label, className = "") {
  const notation = Number(value) >= 1e12 ? "scientific" : Number(value) >= 1e7 ? "compact" : "standard";
  return box(`stat ${className}`, make("b", {}, value.toLocaleString("en", { notation })), make("span", {}, label));
}

/** @param {string} words */
function pending(words) {
  return make("p", { className: "soft pending", ariaBusy: "true" }, words);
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
