// The switches for what is drawn over the level. They are its legend too.

import { make } from "../../view/html/modules/dom.js";
import { legendEntry } from "../../view/html/modules/legend.js";
import { IDLE, LURE } from "../../view/html/modules/shapes.js";
import { box } from "./widgets.js";

/** @type {(kind: string, text: string) => string} */
const tag = (kind, text) => `<g class="what-if ${kind}"><rect width="1" height="1" rx=".2"/><text x=".5" y=".72" font-size=".6">${text}</text></g>`;

/** @type {Record<string, [label: string, meaning: string, shape: string]>} */
const LAYERS = {
  route: ["Route", "The best route, with the keys numbered in order", `<path d="M0 .8h.5V.2H1" fill="none" stroke="var(--accent)" stroke-width=".2"/>`],
  lures: ["Lures", "Squares that look like a short cut, and are none", LURE],
  idle: ["Idle", "Hazards and gates that do not lengthen the route", IDLE],
  forecast: [
    "What if",
    "What a wall on each square would do to par, and what a gap in each wall would",
    tag("longer", "+2"),
  ],
};

export class Layers {
  element = box("layers");
  forecastKey = box(
    "legend soft",
    legendEntry(tag("longer", "+2"), "a wall here adds this to par"),
    legendEntry(tag("fatal", "✕"), "a wall here shuts the only way"),
    legendEntry(tag("shorter", "−2"), "floor here saves this"),
  );
  #board;

  /**
   * @param {HTMLElement} board It gets a class for each layer that is shown.
   * @param {() => void} onForecastChange
   */
  constructor(board, onForecastChange) {
    this.#board = board;
    for (const [name, [label, title, shape]] of Object.entries(LAYERS)) {
      const toggle = () => (button.ariaPressed = String(board.classList.toggle(`shows-${name}`)));
      const button = make("button", { title, name, ariaLabel: label, ariaPressed: "false" }, legendEntry(shape, label));
      button.addEventListener("click", () => {
        toggle();
        if (name === "forecast") onForecastChange();
      });
      if (name !== "forecast") toggle();
      this.element.append(button);
    }
  }

  get showsForecast() {
    return this.#board.classList.contains("shows-forecast");
  }
}
