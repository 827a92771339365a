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
