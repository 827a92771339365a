// One level of a report, enlarged: to read, to copy and to play.

import { closeOnClick, find, make } from "./dom.js";
import { galleryLegend, pictureOf, textOf } from "./gallery-item.js";
import { Grid } from "./grid.js";
import { rulesOf } from "./legend.js";
import { PlayArea } from "./play-area.js";

/** @import { GalleryItem } from "./gallery-item.js" */

export class Viewer {
  #dialog;
  #meanings;
  #onShow;
  /** @type {GalleryItem[]} */
  #items = [];
  #number = 0;
  /** @type {PlayArea | undefined} */
  #area;

  /**
   * @param {HTMLDialogElement} dialog
   * @param {Record<string, string>} meanings Of each column.
   * @param {() => void} onShow Called when it comes to another level.
   */
  constructor(dialog, meanings, onShow) {
    this.#dialog = dialog;
    this.#meanings = meanings;
    this.#onShow = onShow;
    closeOnClick(dialog);
    this.#part("#earlier").addEventListener("click", () => this.#show(this.#number - 1));
    this.#part("#later").addEventListener("click", () => this.#show(this.#number + 1));
    this.#part("#play").addEventListener("click", () => this.#setPlaying(!this.#isPlaying));
    this.#part("#copy").addEventListener("click", () => this.#copy());
    addEventListener("keydown", (event) => dialog.open && this.#press(event));
  }

  get item() {
    return this.#items[this.#number];
  }

  /**
   * @param {GalleryItem[]} items In the order that its arrows go through.
   * @param {number} number
   */
  open(items, number) {
    this.#items = items;
    this.#dialog.showModal();
    this.#show(number);
    this.#part("#play").focus();
  }

  get #isPlaying() {
    return this.#dialog.classList.contains("playing");
  }

  /** @param {string} selector */
  #part(selector) {
    return find(selector, HTMLElement, this.#dialog);
  }

  /** @param {number} number */
  #show(number) {
    if (!this.#items[number]) return;
    this.#number = number;
    const { item } = this;
    this.#part("#viewed").textContent = item.name;
    this.#part("#chapter").textContent = item.chapter ?? "";
    const grid = new Grid(item);
    this.#part("#picture").innerHTML = pictureOf(grid, item);
    this.#part("#facts .legend").replaceChildren(...galleryLegend([grid]));
    this.#part("#facts .rules").replaceChildren(...rulesOf(grid));
    const figures = Object.entries({ ...item.figures, reason: item.reason }).filter(([, value]) => value !== null);
    this.#part("dl").replaceChildren(
      ...figures.flatMap(([name, value]) => [make("dt", {}, `${name} ${value}`), make("dd", {}, this.#meanings[name])]),
    );
    this.#part(".unmarked").textContent = item.unmarked;
    this.#part("#command").hidden = !item.command;
    this.#part("#command span").textContent = item.command?.makes ? "This makes it again:" : "This finds it again:";
    this.#part("#command code").textContent = item.command?.line ?? "";
    find("textarea", HTMLTextAreaElement, this.#dialog).value = textOf(item);
    this.#part("#copy").textContent = "Copy text";
    this.#setPlaying(false);
    this.#onShow();
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    this.#dialog.classList.toggle("playing", isPlaying);
    this.#part("#play").textContent = isPlaying ? "Stop" : "Play";
    if (!isPlaying) {
      this.#area?.restart();
      return;
    }
    const onward = () => {
      this.#setPlaying(false);
      this.#part("#play").focus();
    };
    this.#area ??= new PlayArea(this.#part("#game"), this.item, { onAttempt() {}, onward });
    this.#area.begin(this.item, "Done");
    this.#area.focus();
  }

  async #copy() {
    const text = find("textarea", HTMLTextAreaElement, this.#dialog);
    try {
      await navigator.clipboard.writeText(text.value);
      this.#part("#copy").textContent = "Copied";
    } catch {
      this.#setPlaying(false);
      text.select();
      this.#part("#copy").textContent = "Selected: now copy it";
    }
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (this.#isPlaying) this.#area?.press(event);
    else if (event.target instanceof HTMLTextAreaElement) return;
    else if (event.key === "ArrowLeft") this.#show(this.#number - 1);
    else if (event.key === "ArrowRight") this.#show(this.#number + 1);
  }
}
