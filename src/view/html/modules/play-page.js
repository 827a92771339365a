// The playable page: its levels in turn, a menu that lists them by chapter with the best results, and
// the attempts to download.

import { meaningOf } from "./controls.js";
import { arrowDistance, closeOnClick, download, find, make, pageData } from "./dom.js";
import { Journal } from "./journal.js";
import { legendOf, rulesOf } from "./legend.js";
import { PlayArea } from "./play-area.js";
import { againstPar, parOf, starsFor } from "./scoring.js";
import { BrowserStorage } from "./storage.js";
import { counted } from "./words.js";

/** @import { Card } from "./grid.js" */
/** @import { Attempt } from "./play-area.js" */

/** More buttons than this are slow to lay out, so a longer list comes in pages. */
const PAGE = 200;

class LevelList {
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
    make("span", { className: "soft" }, isWon ? `Best ${best}, ${againstPar(card, best)}` : `Par ${parOf(card)}`),
  );
}

/** @type {Card[]} */
const cards = pageData("levels");
const storage = new BrowserStorage();
const journal = new Journal(storage, document.title, cards);
const menu = find("#menu", HTMLDialogElement);
const button = (/** @type {string} */ id) => find(`#${id}`, HTMLButtonElement);

let current = journal.place;
/** Where a win leads: to the next level, or after a replay back to where the player was. */
let following = current + 1;
const area = new PlayArea(find("#game", HTMLElement), cards[current], { onAttempt, onward });
const list = new LevelList(find("#choose", HTMLElement), cards, (number) => {
  menu.close();
  goTo(number);
});

/** @param {number} number */
function goTo(number) {
  if (!cards[number]) return;
  // An attempt that is given up belongs to the level being left.
  area.restart();
  current = number;
  journal.noteShown(number);
  const place = journal.isWon(number) ? journal.place : number;
  following = place === number ? number + 1 : place;
  const onwardWords = following === number + 1 ? "Next level" : `Back to ${cards[following].name}`;
  area.begin(cards[number], cards[following] ? onwardWords : "See all levels", cards[number].newRules ?? []);
  find("#wait-key", HTMLElement).hidden = !area.grid.level.hasMovers;
  Object.assign(find("#name", HTMLElement), { textContent: cards[number].name, title: cards[number].name });
  find("#chapter", HTMLElement).textContent = cards[number].chapter ?? "";
  find("#count", HTMLElement).textContent = `${number + 1}/${cards.length}`;
  button("previous").disabled = number === 0;
  button("next").disabled = number === cards.length - 1;
  area.focus();
  showRecords();
}

function onward() {
  if (cards[following]) goTo(following);
  else openMenu();
}

/** @param {Attempt} attempt */
function onAttempt(attempt) {
  journal.add(current, attempt);
  showRecords();
}

function openMenu() {
  menu.showModal();
  area.setPaused(true);
  find(".legend", HTMLElement, menu).replaceChildren(...legendOf([area.grid]));
  find(".rules", HTMLElement, menu).replaceChildren(...rulesOf(area.grid));
  showRecords();
  list.focus(current);
}

/** Shows what is stored, which another tab may have changed too. */
function showRecords() {
  find("#unsaved", HTMLElement).hidden = !storage.isLosing;
  if (!menu.open) return;
  const [bests, attempts] = [cards.map((card) => journal.best(card)), journal.count];
  const won = bests.filter((best) => best !== undefined).length;
  list.show(bests, current);
  Object.assign(find("progress", HTMLProgressElement), { max: cards.length, value: won });
  find("#won", HTMLElement).textContent = `${won} of ${cards.length} won`;
  button("download").textContent = `Download ${counted(attempts, "attempt")}`;
  button("download").disabled = button("clear").disabled = attempts === 0;
  button("forget").disabled = won === 0;
}

/** @type {Record<string, (() => void) | undefined>} */
const actions = {
  previous: () => goTo(current - 1),
  next: () => goTo(current + 1),
  menu: openMenu,
  download: () => download("playtests.csv", journal.csv()),
  clear() {
    if (confirm(`Delete ${counted(journal.count, "attempt")}? Won levels stay marked.`)) journal.clearAttempts();
    showRecords();
  },
  forget() {
    if (confirm("Forget which levels are won, and your best results?")) journal.clearProgress();
    showRecords();
  },
};

addEventListener("click", ({ target }) => {
  const pressed = target instanceof Element && target.closest("button");
  if (pressed) actions[pressed.dataset.does ?? ""]?.();
});
addEventListener("keydown", (event) => {
  const { action } = meaningOf(event);
  if (menu.open) {
    if (action === "menu") menu.close();
  } else if (!area.press(event) && action && actions[action]) {
    event.preventDefault();
    actions[action]();
  }
});
menu.addEventListener("close", () => {
  // The event comes late, and by then the menu may be open again.
  area.setPaused(menu.open);
  if (!menu.open) area.focus();
});
closeOnClick(menu);
addEventListener("storage", showRecords);
addEventListener("pagehide", () => area.restart());
goTo(current);
