// The editor's picture of its drawing, with what the solver has found drawn over it.

import { find, make } from "../../view/html/modules/dom.js";
import { Grid } from "../../view/html/modules/grid.js";
import { legendEntry } from "../../view/html/modules/legend.js";
import { IDLE, LURE, drawGround, drawPieces } from "../../view/html/modules/scenery.js";
import { Trail } from "../../view/html/modules/trail.js";
import { blankDrawing, gridOf } from "./drawing.js";
import { PIN, diagnosis, gridLines, marked, shaded, whatIfMap } from "./marks.js";
import { box } from "./widgets.js";

/** @import { Assessment, WhatIf } from "./assessment.js" */
/** @import { Drawing } from "./drawing.js" */

/** From the bottom up. */
const LAYERS = ["ground", "below", "pieces", "above", "forecast", "pins", "spotlight", "cursor"];
/** In pixels: the room round the level, and the greatest square. */
const [MARGIN, LARGEST_SQUARE] = [14, 72];

export class Board {
  element = make("div", { className: "board", tabIndex: 0, role: "application" });
  grid = gridOf(blankDrawing());
  #svg;
  /**
   * What each layer shows.
   * @type {Map<string, string[]>}
   */
  #parts = new Map();
  /** @type {Assessment | undefined} */
  #explained;
  #zoom = 1;

  constructor() {
    this.element.ariaLabel = "The level. Arrow keys move the cursor, and Space paints.";
    this.element.innerHTML = `<svg class="level">${LAYERS.map((layer) => `<g class="${layer}"></g>`).join("")}</svg>`;
    this.#svg = find("svg", SVGElement, this.element);
    new ResizeObserver(() => this.#fit()).observe(this.element, { box: "border-box" });
  }

  /**
   * @param {Drawing} drawing
   * @param {number[]} locked
   */
  draw(drawing, locked) {
    const [old, grid] = [this.grid, gridOf(drawing)];
    this.grid = grid;
    const rows = drawing.rows.map((_, top) => ({ ...grid.whole, top, height: 1 }));
    this.#set("ground", ...rows.map((row) => drawGround(grid, row)), gridLines(grid));
    this.#set("pieces", ...rows.map((row) => drawPieces(grid, row)));
    this.#set("pins", marked(grid, locked, PIN));
    this.#svg.setAttribute("viewBox", `0 0 ${grid.width} ${grid.height}`);
    if (old.width !== grid.width || old.height !== grid.height) {
      this.clear();
      this.#fit();
    }
  }

  /** Takes away all that was found of another level. */
  clear() {
    this.#explained = undefined;
    for (const layer of ["below", "above", "forecast", "spotlight", "cursor"]) this.#set(layer, "");
  }

  /** @param {Assessment} assessment */
  explain(assessment) {
    this.#explained = assessment;
    let [below, route, above] = ["", "", ""];
    if (assessment.state === "unfinished") {
      below = shaded(this.grid, assessment.lacks.flatMap((lack) => lack.squares), "blockers");
    } else if (assessment.state === "unsolvable" && assessment.review?.stuck) {
      ({ below, above } = diagnosis(this.grid, assessment.review.stuck, assessment.repair));
    } else if (assessment.state === "solvable") {
      const { lures = [], idle = [] } = assessment.review ?? {};
      const grid = new Grid(assessment.card);
      const trail = new Trail(grid, assessment.card.route ?? "");
      [below, route] = [marked(grid, lures, LURE), trail.drawLine(grid.whole)];
      const inView = { ...grid.whole, width: grid.width / this.#zoom, height: grid.height / this.#zoom };
      above = marked(grid, idle, IDLE) + trail.drawOrder(inView);
    }
    this.#set("below", below, route);
    this.#set("above", above);
    this.#set("spotlight", "");
  }

  /**
   * @param {WhatIf[]} changes
   * @param {number | null} par
   */
  forecast(changes, par) {
    this.#set("forecast", whatIfMap(this.grid, changes, par));
  }

  /** @param {number[]} squares */
  spotlight(squares) {
    this.#set("spotlight", shaded(this.grid, squares, "lit"));
  }

  /**
   * @param {number | undefined} square
   * @param {boolean} [isFollowed] Whether to scroll to it.
   */
  showCursor(square, isFollowed = false) {
    this.#set("cursor", square === undefined ? "" : shaded(this.grid, [square], "frame"));
    if (isFollowed) this.#svg.querySelector(".frame")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /**
   * The square under a pointer, or the nearest to it.
   * @param {MouseEvent} event
   */
  squareAt({ clientX, clientY }) {
    const [{ left, top, width, height }, grid] = [this.#svg.getBoundingClientRect(), this.grid];
    const along = (/** @type {number} */ share, /** @type {number} */ side) => Math.max(0, Math.min(Math.floor(share * side), side - 1));
    return along((clientY - top) / height, grid.height) * grid.width + along((clientX - left) / width, grid.width);
  }

  /** @param {number} factor 0 fits the whole level again. */
  zoomBy(factor) {
    const { element } = this;
    const middle = (/** @type {number} */ from, /** @type {number} */ seen, /** @type {number} */ all) => (from + seen / 2) / all;
    const x = middle(element.scrollLeft, element.clientWidth, element.scrollWidth);
    const y = middle(element.scrollTop, element.clientHeight, element.scrollHeight);
    this.#zoom = Math.max(1, Math.min(this.#zoom * factor, LARGEST_SQUARE / this.#fittingSquare()));
    this.#fit();
    if (this.#explained) this.explain(this.#explained);
    element.scrollTo(x * element.scrollWidth - element.clientWidth / 2, y * element.scrollHeight - element.clientHeight / 2);
  }

  #fittingSquare() {
    const { element, grid } = this;
    const room = Math.min((element.offsetWidth - 2 * MARGIN) / grid.width, (element.offsetHeight - 2 * MARGIN) / grid.height);
    return Math.max(2, Math.min(room, LARGEST_SQUARE));
  }

  #fit() {
    const square = Math.floor(this.#fittingSquare() * this.#zoom);
    Object.assign(this.#svg.style, { width: `${this.grid.width * square}px`, height: `${this.grid.height * square}px` });
    this.#svg.style.setProperty("--pixel", String(1 / square));
  }

  /**
   * Only the parts that differ are built again, which after most strokes is a row or two.
   * @param {string} layer
   * @param {...string} parts
   */
  #set(layer, ...parts) {
    const [element, old] = [this.#svg.children[LAYERS.indexOf(layer)], this.#parts.get(layer) ?? []];
    if (parts.length !== old.length) element.innerHTML = parts.map((part) => `<g>${part}</g>`).join("");
    else parts.forEach((part, place) => part === old[place] || (element.children[place].innerHTML = part));
    this.#parts.set(layer, parts);
  }
}

// The switches for what is drawn over the level. They are its legend too.

/** @type {(kind: string, text: string) => string} */
const tag = (kind, text) => `<g class="what-if ${kind}"><rect width="1" height="1" rx=".2"/><text x=".5" y=".72" font-size=".6">${text}</text></g>`;

/** @type {Record<string, [label: string, meaning: string, shape: string]>} */
const SWITCHES = {
  route: ["Route", "The best route, with the keys numbered in order", `<path d="M0 .8h.5V.2H1" fill="none" stroke="var(--accent)" stroke-width=".2"/>`],
  lures: ["Lures", "Squares that look like a shortcut, and are none", LURE],
  idle: ["Idle", "Hazards and gates that do not lengthen the route", IDLE],
  forecast: [
    "What if",
    "What a wall on each square would do to par, and what a gap in each wall would",
    tag("longer", "+2"),
  ],
};

/** With mechanics a wall may help, as by stopping a slide, and a gap may do harm. */
const FORECAST_KEYS = {
  plain: ["a wall here adds this to par", "a wall here shuts the only way", "floor here saves this"],
  mechanics: ["a wall or a gap here adds this to par", "leaves no way to win", "saves this"],
};

export class Layers {
  element = box("layers");
  forecastKey = box("legend soft");
  #board;

  /**
   * @param {HTMLElement} board It gets a class for each layer that is shown.
   * @param {() => void} onForecastChange
   */
  constructor(board, onForecastChange) {
    this.#board = board;
    this.showForecastKey(true);
    for (const [name, [label, title, shape]] of Object.entries(SWITCHES)) {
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

  /** @param {boolean} isPlain */
  showForecastKey(isPlain) {
    const words = FORECAST_KEYS[isPlain ? "plain" : "mechanics"];
    const tags = [tag("longer", "+2"), tag("fatal", "✕"), tag("shorter", "−2")];
    this.forecastKey.replaceChildren(...tags.map((shape, place) => legendEntry(shape, words[place])));
  }

  get showsForecast() {
    return this.#board.classList.contains("shows-forecast");
  }
}
