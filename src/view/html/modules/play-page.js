// The playable page: its levels in turn, a menu with the progress, and the attempts to download.

import { meaningOf } from "./controls.js";
import { closeOnClick, download, find, pageData } from "./dom.js";
import { Journal } from "./journal.js";
import { legendOf } from "./legend.js";
import { LevelList } from "./level-list.js";
import { PlayArea } from "./play-area.js";
import { Shelf } from "./shelf.js";
import { counted } from "./words.js";

/** @import { Card } from "./grid.js" */
/** @import { Attempt } from "./play-area.js" */

/** @type {Card[]} */
const cards = pageData("levels");
const shelf = new Shelf();
const journal = new Journal(shelf, document.title, cards);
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
  area.begin(cards[number], cards[following] ? onwardWords : "See all levels");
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
  showRecords();
  list.focus(current);
}

/** Shows what is stored, which another tab may have changed too. */
function showRecords() {
  find("#unsaved", HTMLElement).hidden = !shelf.isLosing;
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
