// The levels of a page as buttons, each with the best result so far.

import { make } from "./dom.js";
import { againstPar, starsFor } from "./scoring.js";

/** @import { Card } from "./grid.js" */

export class LevelList {
  #list;

  /**
   * @param {HTMLElement} list
   * @param {(number: number) => void} onChoose
   */
  constructor(list, onChoose) {
    this.#list = list;
    list.addEventListener("click", ({ target }) => {
      const button = target instanceof Element && target.closest("button");
      if (button) onChoose(Number(button.value));
    });
    list.addEventListener("keydown", (event) => this.#moveFocus(event));
  }

  /**
   * @param {Card[]} cards
   * @param {(number | undefined)[]} bests
   * @param {number} current
   */
  show(cards, bests, current) {
    const hadFocus = this.#list.contains(document.activeElement);
    const buttons = cards.map((card, number) => levelButton(card, number, bests[number]));
    buttons[current].ariaCurrent = "true";
    buttons[current].tabIndex = 0;
    this.#list.replaceChildren(...buttons);
    if (hadFocus) this.focus(current);
  }

  /** @param {number} number */
  focus(number) {
    const button = this.#list.children.item(number);
    if (button instanceof HTMLElement) button.focus();
  }

  /**
   * The list is one stop for Tab, and the arrow keys move within it.
   * @param {KeyboardEvent} event
   */
  #moveFocus(event) {
    if (!(event.target instanceof HTMLButtonElement)) return;
    const [number, last] = [Number(event.target.value), this.#list.children.length - 1];
    const columns = getComputedStyle(this.#list).gridTemplateColumns.split(" ").length;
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
