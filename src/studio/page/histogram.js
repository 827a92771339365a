// How one measure falls among a recipe's levels, and among those that the filter keeps.

import { make } from "../../view/html/modules/dom.js";
import { about } from "./about.js";
import { box, choice, figure } from "./widgets.js";

/** @typedef {{low: number, high: number, solvable: number, kept: number}} Band */

export class Histogram {
  #measure;
  #bars = box("bars");
  #axis = box("axis");
  #onPick;
  element;

  /**
   * @param {string} measure
   * @param {() => void} onChange Called when another measure is chosen.
   * @param {(measure: string, range: string) => void} onPick Called when a bar is.
   */
  constructor(measure, onChange, onPick) {
    this.#onPick = onPick;
    this.#measure = Object.assign(choice("chart", Object.keys(about.measures), measure), { ariaLabel: "The measure to chart", onchange: onChange });
    this.element = make("figure", { className: "histogram" }, this.#measure, this.#bars, this.#axis);
  }

  get measure() {
    return this.#measure.value;
  }

  /** @param {Band[]} bands */
  show(bands) {
    const tallest = Math.max(1, ...bands.map((band) => band.solvable));
    const { measure } = this;
    const bar = (/** @type {Band} */ { low, high, solvable, kept }) => {
      const condition = low === high ? `${measure} == ${low}` : `${measure} in ${low}..${high}`;
      const title = `${condition}: ${kept} of ${solvable} pass`;
      const onclick = (/** @type {MouseEvent} */ { detail }) => detail < 2 && this.#onPick(measure, condition);
      const shown = make("button", { title, ariaLabel: title, tabIndex: -1, onclick });
      shown.style.cssText = `--all: ${(100 * solvable) / tallest}%; --kept: ${(100 * kept) / tallest}%`;
      return shown;
    };
    this.#measure.title = about.measures[this.measure];
    this.#bars.replaceChildren(...bands.map(bar));
    const ends = bands.length > 0 ? [bands[0].low, bands[bands.length - 1].high] : [];
    this.#axis.replaceChildren(...ends.map((end) => make("span", {}, figure(end))));
  }
}

// Putting a histogram's range into a `where` condition.

/** Text in quotes, a bracket, or a word that joins conditions. */
const TOKEN = /"[^"]*"|'[^']*'|[()]|&&|\|\||\b(?:and|or)\b/gi;
const NUMBER = String.raw`-?\d[\d_]*(?:\.\d+)?`;

/**
 * The `condition` with `range` in place of the bounds that it puts on `measure`, or without `range` if it has it.
 * @param {string} condition
 * @param {string} measure
 * @param {string} range
 */
export function withRange(condition, measure, range) {
  const comparison = String.raw`\s*(?:[<>=]=?)\s*`;
  const bound = new RegExp(String.raw`^(?:${measure}(?:${comparison}|\s+in\s+${NUMBER}\s*\.\.\s*)${NUMBER}|${NUMBER}${comparison}${measure})$`, "i");
  const terms = termsOf(condition);
  const others = terms.filter((term) => !bound.test(term));
  return (terms.includes(range) ? others : [...others, range]).join(" and ");
}

/**
 * The parts that must all hold.
 * @param {string} condition
 */
function termsOf(condition) {
  const terms = [];
  let [depth, start] = [0, 0];
  for (const { 0: token, index } of condition.matchAll(TOKEN)) {
    depth += Number(token === "(") - Number(token === ")");
    if (depth > 0) continue;
    if (/^(or|\|\|)$/i.test(token)) return [`(${condition.trim()})`];
    if (!/^(and|&&)$/i.test(token)) continue;
    terms.push(condition.slice(start, index));
    start = index + token.length;
  }
  return [...terms, condition.slice(start)].map((term) => term.trim()).filter(Boolean);
}
