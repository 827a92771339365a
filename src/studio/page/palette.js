// The tools and the brushes, one of each being in hand.

import { make } from "../../view/html/modules/dom.js";
import { TILES } from "../../view/html/modules/grid.js";
import { costShape, mudShape, pieceShape } from "../../view/html/modules/scenery.js";
import { WALL } from "./drawing.js";
import { box, field, icon, iconButton } from "./widgets.js";

/** @import { Paint } from "./drawing.js" */
/** @import { Tool } from "./painting.js" */
/** @import { Turn } from "./transforms.js" */

/** @type {[Tool, label: string, key: string][]} */
const TOOLS = [
  ["pen", "Pen", "p"], ["line", "Line", "l"], ["fill", "Fill", "f"],
  ["box", "Box", "b"], ["block", "Solid box", "r"], ["pan", "Pan", "h"],
];
/** @type {[Turn, label: string, key: string][]} */
const TURNS = [["mirror", "Mirror left to right", "x"], ["flip", "Flip top to bottom", "y"], ["rotate", "Turn clockwise", "t"]];
/** The brushes that are not just a tile. Any other goes by its tile's symbol. */
const [COST, PIN, EXIT] = ["cost", "pin", "extra door"];
const MOST_COST = 65_535;

/**
 * @param {string[]} kinds
 * @param {boolean} [isColoured]
 */
function symbolsOf(kinds, isColoured = false) {
  const symbols = Object.keys(TILES).filter((symbol) => Boolean(TILES[symbol].colour) === isColoured);
  return symbols.filter((symbol) => kinds.includes(TILES[symbol].kind));
}

const [DOOR] = symbolsOf(["door"]);

/** @typedef {Record<string, string[]>} Group Its brushes by their keys. A key that has several goes round them. */

/** @type {Group} */
const PLAIN = Object.fromEntries(
  [...symbolsOf(["floor", "wall", "hazard", "start", "door", "key"]), COST, PIN].map((brush, place) => [place + 1, [brush]]),
);
/** @type {Group} */
const COLOURED = { k: symbolsOf(["key"], true), g: symbolsOf(["gate"], true) };
/** @type {Group} */
const PIECES = { i: symbolsOf(["ice"]), s: symbolsOf(["small key", "lock"]), c: symbolsOf(["chaser"]), d: [EXIT] };
/** @type {Group} */
const DIRECTED = { a: symbolsOf(["arrow"]), m: symbolsOf(["patrol"]) };
const BRUSHES = { ...PLAIN, ...COLOURED, ...PIECES, ...DIRECTED };

export class Palette {
  /** @type {Tool} */
  tool = "pen";
  #brush = WALL;
  #onTurn;
  #cost = make("input", { type: "number", name: "cost", min: "2", max: String(MOST_COST), value: "5" });
  /** For the brushes that have no room for their names. */
  #inHand = make("output", { className: "in-hand" });
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();
  element;

  /** @param {(turn: Turn) => unknown} onTurn */
  constructor(onTurn) {
    this.#onTurn = onTurn;
    const tools = TOOLS.map(([tool, label, key]) => this.#register(tool, iconButton(tool, `${label} (${key.toUpperCase()})`, () => this.#take(tool))));
    // Each click of a double click turns it.
    const turns = TURNS.map(([turn, label, key]) => iconButton(turn, `${label} (${key.toUpperCase()})`, () => void onTurn(turn)));
    const buttons = (/** @type {Group} */ group, /** @type {boolean} */ isLabelled) =>
      Object.entries(group).flatMap(([key, brushes]) => brushes.map((brush) => this.#brushButton(brush, key.toUpperCase(), isLabelled)));
    this.#cost.addEventListener("input", () => this.choose(COST));
    this.element = make(
      "aside",
      { className: "palette", ariaLabel: "Tools and brushes" },
      make("h3", {}, "Tool"), box("tools", ...tools, ...turns),
      make("h3", {}, "Brush"), box("brushes", ...buttons(PLAIN, true)), box("colours", ...buttons(COLOURED, false)),
      make("h3", {}, "Mechanics"), box("colours directed", ...buttons(DIRECTED, false)), box("colours pieces", ...buttons(PIECES, false)),
      field("Cost to paint", this.#cost), this.#inHand,
    );
    this.#show();
  }

  /**
   * What the brush does to a square, unless it pins it.
   * @returns {Paint | undefined}
   */
  get paint() {
    if (this.#brush === PIN) return undefined;
    if (this.#brush === EXIT) return { symbol: DOOR, allowsExits: true };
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
    const turn = TURNS.find((row) => row[2] === key)?.[0];
    const round = BRUSHES[key];
    if (tool) this.#take(tool);
    else if (turn) this.#onTurn(turn);
    else if (round) this.choose(round[(round.indexOf(this.#brush) + 1) % round.length]);
    return Boolean(tool ?? turn ?? round);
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
  if (brush === PIN) return box("swatch", icon("pin"));
  const tile = TILES[brush === EXIT ? DOOR : brush];
  const plus = brush === EXIT ? `<path class="plus" d="M.88-.04v.4m-.2-.2h.4"/>` : "";
  const wall = tile?.kind === "wall" ? `<rect x="-1" y="-1" width="3" height="3" fill="var(--wall)"/>` : "";
  const shape = tile ? wall + pieceShape(tile) + plus : mudShape(5, "M-1-1h3v3h-3z") + costShape(5, false);
  return make("div", { className: "swatch", innerHTML: `<svg class="level" viewBox="-.12 -.12 1.24 1.24">${shape}</svg>` });
}
