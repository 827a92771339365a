// The tools and the brushes, one of each being in hand.

import { make } from "../../view/html/modules/dom.js";
import { TILES } from "../../view/html/modules/grid.js";
import { costShape, mudShape, pieceShape } from "../../view/html/modules/scenery.js";
import { box, field, icon, iconButton } from "./widgets.js";

/** @import { Paint } from "./drawing.js" */
/** @import { Tool } from "./painting.js" */

/** @type {[Tool, label: string, key: string][]} */
const TOOLS = [
  ["pen", "Pen", "p"], ["line", "Line", "l"], ["fill", "Fill", "f"],
  ["box", "Box", "b"], ["block", "Solid box", "r"], ["pan", "Pan", "h"],
];
/** The two brushes that are no tile. Any other goes by its tile's symbol. */
const [COST, LOCK] = ["cost", "lock"];
const MOST_COST = 65_535;

const symbolsOf = (/** @type {(tile: (typeof TILES)[string]) => unknown} */ test) => Object.keys(TILES).filter((symbol) => test(TILES[symbol]));
/** The digits choose these in turn. */
const PLAIN = [...symbolsOf((tile) => !tile.colour), COST, LOCK];
/** A key goes round each of these sets. */
const COLOURED = {
  k: symbolsOf((tile) => tile.colour && tile.kind === "key"),
  g: symbolsOf((tile) => tile.colour && tile.kind === "gate"),
};

export class Palette {
  /** @type {Tool} */
  tool = "pen";
  #brush = PLAIN[1];
  #cost = make("input", { type: "number", name: "cost", min: "2", max: String(MOST_COST), value: "5" });
  /** For where the brushes have no room for their names. */
  #inHand = make("output", { className: "in-hand" });
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();
  element;

  constructor() {
    const tools = TOOLS.map(([tool, label, key]) => this.#register(tool, iconButton(tool, `${label} (${key.toUpperCase()})`, () => this.#take(tool))));
    const plain = PLAIN.map((brush, place) => this.#brushButton(brush, String(place + 1), true));
    const coloured = Object.entries(COLOURED).flatMap(([key, brushes]) => brushes.map((brush) => this.#brushButton(brush, key.toUpperCase(), false)));
    this.#cost.addEventListener("input", () => this.choose(COST));
    this.element = make(
      "aside",
      { className: "palette", ariaLabel: "Tools and brushes" },
      make("h3", {}, "Tool"), box("tools", ...tools),
      make("h3", {}, "Brush"), box("brushes", ...plain), box("colours", ...coloured), field("Cost to paint", this.#cost), this.#inHand,
    );
    this.#show();
  }

  /**
   * What the brush does to a square, unless it locks it.
   * @returns {Paint | undefined}
   */
  get paint() {
    if (this.#brush === LOCK) return undefined;
    if (this.#brush !== COST) return { symbol: this.#brush };
    return { cost: Math.max(1, Math.min(Math.round(this.#cost.valueAsNumber) || 1, MOST_COST)) };
  }

  /** @param {string} brush */
  choose(brush) {
    this.#brush = brush;
    this.#take(this.tool === "pan" ? "pen" : this.tool);
  }

  /**
   * Acts on a key, and returns whether it was one of its own.
   * @param {string} key
   */
  press(key) {
    const tool = TOOLS.find((row) => row[2] === key)?.[0];
    const round = key === "k" || key === "g" ? COLOURED[key] : undefined;
    const brush = round ? round[(round.indexOf(this.#brush) + 1) % round.length] : PLAIN[Number(key) - 1];
    if (tool) this.#take(tool);
    else if (brush) this.choose(brush);
    return Boolean(tool ?? brush);
  }

  /** @param {Tool} tool */
  #take(tool) {
    this.tool = tool;
    this.#show();
  }

  #show() {
    for (const [name, button] of this.#buttons) button.ariaPressed = String(name === this.tool || name === this.#brush);
    const [, tool] = TOOLS.find(([own]) => own === this.tool) ?? [];
    this.#inHand.value = this.tool === "pan" ? `${tool}` : `${TILES[this.#brush]?.name ?? this.#brush} · ${tool}`;
  }

  /**
   * @param {string} name
   * @param {HTMLElement} button
   */
  #register(name, button) {
    this.#buttons.set(name, button);
    return button;
  }

  /**
   * @param {string} brush
   * @param {string} key
   * @param {boolean} isLabelled
   */
  #brushButton(brush, key, isLabelled) {
    const name = TILES[brush]?.name ?? brush;
    const button = make("button", { title: `${name} (${key})`, ariaLabel: name, onclick: () => this.choose(brush) }, swatch(brush));
    if (isLabelled) button.append(make("span", {}, name));
    return this.#register(brush, button);
  }
}

/** @param {string} brush */
function swatch(brush) {
  if (brush === LOCK) return box("swatch", icon("lock"));
  const tile = TILES[brush];
  const wall = tile?.kind === "wall" ? `<rect x="-1" y="-1" width="3" height="3" fill="var(--wall)"/>` : "";
  const shape = tile ? wall + pieceShape(tile) : mudShape(5, "M-1-1h3v3h-3z") + costShape(5, false);
  return make("div", { className: "swatch", innerHTML: `<svg class="level" viewBox="-.12 -.12 1.24 1.24">${shape}</svg>` });
}
