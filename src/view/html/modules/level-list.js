// The levels of a page as buttons, each with the best result so far.

import { find, make } from "./dom.js";
import { againstPar, starsFor } from "./scoring.js";

/** @import { Card } from "./grid.js" */

/** More buttons than this are slow to lay out, so a longer list comes in pages. */
const PAGE = 200;

export class LevelList {
  #cards;
  #buttons = make("div", { id: "list" });
  #pages = make("select", { ariaLabel: "Which levels to list" });
  /** @type {(number | undefined)[]} */
  #bests = [];
  #current = 0;

  /**
   * @param {HTMLElement} root
   * @param {Card[]} cards
   * @param {(number: number) => void} onChoose
   */
  constructor(root, cards, onChoose) {
    this.#cards = cards;
    for (let first = 0; first < cards.length; first += PAGE) {
      this.#pages.add(new Option(`${first + 1} to ${Math.min(first + PAGE, cards.length)}`));
    }
    this.#pages.hidden = cards.length <= PAGE;
    this.#pages.addEventListener("change", () => this.#fill());
    this.#buttons.addEventListener("click", ({ target }) => {
      const button = target instanceof Element && target.closest("button");
      if (button) onChoose(Number(button.value));
    });
    this.#buttons.addEventListener("keydown", (event) => this.#moveFocus(event));
    root.append(this.#pages, this.#buttons);
  }

  /**
   * @param {(number | undefined)[]} bests
   * @param {number} current
   */
  show(bests, current) {
    const focused = this.#buttons.querySelector(":focus");
    this.#bests = bests;
    this.#current = current;
    this.#fill();
    if (focused instanceof HTMLButtonElement) this.focus(Number(focused.value));
  }

  /** @param {number} number */
  focus(number) {
    if (this.#pages.selectedIndex !== Math.floor(number / PAGE)) {
      this.#pages.selectedIndex = Math.floor(number / PAGE);
      this.#fill();
    }
    find(`[value="${number}"]`, HTMLElement, this.#buttons).focus();
  }

  #fill() {
    const first = this.#pages.selectedIndex * PAGE;
    const buttons = this.#cards.slice(first, first + PAGE).map((card, n) => levelButton(card, first + n, this.#bests[first + n]));
    const current = buttons[this.#current - first];
    if (current) current.ariaCurrent = "true";
    (current ?? buttons[0]).tabIndex = 0;
    this.#buttons.replaceChildren(...buttons);
  }

  /**
   * The list is one stop for Tab, and the arrow keys move within it.
   * @param {KeyboardEvent} event
   */
  #moveFocus(event) {
    if (!(event.target instanceof HTMLButtonElement)) return;
    const [number, last] = [Number(event.target.value), this.#cards.length - 1];
    const columns = getComputedStyle(this.#buttons).gridTemplateColumns.split(" ").length;
    const distance = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns, Home: -last, End: last }[event.key];
    if (distance === undefined) return;
    event.preventDefault();
    this.focus(Math.max(0, Math.min(number + distance, last)));
  }
}

/**
 * @param {Card} card
 * @param {number} number
 * @param {number | undefined} best
 */
function levelButton(card, number, best) {
  const isWon = best !== undefined;
  return make(
    "button",
    { value: String(number), tabIndex: -1, className: isWon ? "won" : "" },
    make("span", { className: "number" }, String(number + 1)),
    make("span", { className: "stars", ariaHidden: "true" }, isWon ? starsFor(card, best) : ""),
    make("span", { className: "name" }, card.name),
    make("span", { className: "soft" }, isWon ? `Best ${best}, ${againstPar(card, best)}` : `Par ${card.par ?? "none"}`),
  );
}
