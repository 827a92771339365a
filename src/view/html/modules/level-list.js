// The levels of a page as buttons under their chapters, each with the best result so far.

import { arrowDistance } from "./arrows.js";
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
    const withHeading = (/** @type {HTMLElement} */ button, /** @type {number} */ n) => {
      const { chapter } = this.#cards[first + n];
      const goesOn = chapter === (n > 0 ? this.#cards[first + n - 1].chapter : null);
      return goesOn ? [button] : [make("h3", {}, chapter ?? "Other levels"), button];
    };
    this.#buttons.replaceChildren(...buttons.flatMap(withHeading));
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    if (!(event.target instanceof HTMLButtonElement)) return;
    const [number, last] = [Number(event.target.value), this.#cards.length - 1];
    const buttons = [...this.#buttons.querySelectorAll("button")];
    const distance = arrowDistance(event, buttons, buttons.indexOf(event.target));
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
    make("span", { className: "name" }, card.name),
    make("span", { className: "stars", ariaHidden: "true" }, isWon ? starsFor(card, best) : ""),
    make("span", { className: "soft" }, isWon ? `Best ${best}, ${againstPar(card, best)}` : `Par ${card.par ?? "none"}`),
  );
}
