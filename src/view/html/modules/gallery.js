// A report's levels side by side, each with a box to tick.

import { arrowDistance, make, whenSeen } from "./dom.js";
import { captionOf, pictureOf } from "./gallery-item.js";
import { Grid } from "./grid.js";

/** @import { GalleryItem } from "./gallery-item.js" */

/** A level of more squares is drawn only once it is scrolled to. */
const MOST_DRAWN_AT_ONCE = 1024;

/** A level's place in the gallery. */
class Frame {
  tag = make("span", { className: "tag" });
  caption = make("div", { className: "soft" });

  /**
   * @param {GalleryItem} item
   * @param {number} order Its place in the input.
   */
  constructor(item, order) {
    this.item = item;
    this.order = order;
    this.grid = new Grid(item);
    // A browser would bring a tick back by its place, which sorting changes.
    this.tick = make("input", { type: "checkbox", autocomplete: "off", tabIndex: -1, ariaLabel: `Choose ${item.name}` });
    this.picture = make("button", { tabIndex: -1, ariaLabel: `Enlarge ${item.name}` });
    const { width, height } = this.grid;
    this.picture.style.aspectRatio = `${width} / ${height}`;
    const draw = () => (this.picture.innerHTML = pictureOf(this.grid, item));
    if (width * height <= MOST_DRAWN_AT_ONCE) draw();
    else whenSeen(this.picture, draw);
    const chapter = make("span", { className: "chapter", hidden: !item.chapter }, item.chapter ?? "");
    const heading = make("figcaption", {}, make("label", {}, this.tick, item.name), chapter, this.tag);
    this.figure = make("figure", {}, heading, this.picture, this.caption, make("div", { className: "unmarked" }, item.unmarked ?? ""));
  }

  /** What it is known by after a reload, should the report have been made again. */
  get key() {
    return `${this.item.name} ${this.item.id}`;
  }

  /** @param {boolean} isStop Whether Tab comes to it. */
  setTabStop(isStop) {
    this.tick.tabIndex = this.picture.tabIndex = isStop ? 0 : -1;
  }
}

export class Gallery {
  #root;
  #rankedAmong;
  /** In the order shown. */
  frames;

  /**
   * @param {HTMLElement} root
   * @param {GalleryItem[]} items
   * @param {((measure: string) => string) | undefined} rankedAmong What a rank is out of, if only some levels are shown.
   * @param {(place: number) => void} onEnlarge
   */
  constructor(root, items, rankedAmong, onEnlarge) {
    this.#root = root;
    this.#rankedAmong = rankedAmong;
    this.frames = items.map((item, order) => new Frame(item, order));
    for (const frame of this.frames) {
      frame.picture.addEventListener("click", () => onEnlarge(this.frames.indexOf(frame)));
      frame.figure.addEventListener("focusin", () => this.#setTabStop(frame));
      frame.figure.addEventListener("keydown", (event) => this.#moveFocus(event, frame));
    }
  }

  get chosen() {
    return this.frames.filter((frame) => frame.tick.checked);
  }

  /**
   * Levels that lack the measure come last.
   * @param {string} measure A column, or `order`.
   * @param {boolean} isGreatest
   */
  arrange(measure, isGreatest) {
    const valueOf = (/** @type {Frame} */ { item, order }) => (measure === "order" ? order : item.figures[measure]);
    this.frames.sort((a, b) => {
      const [first, second] = [valueOf(a), valueOf(b)];
      if (first === null || second === null) return Number(first === null) - Number(second === null) || a.order - b.order;
      return (isGreatest ? second - first : first - second) || a.order - b.order;
    });
    for (const { item, tag, caption } of this.frames) {
      const rank = item.ranks.find((rank) => rank.measure === measure && rank.isGreatest === isGreatest);
      caption.textContent = captionOf(item, measure);
      tag.textContent = rank ? `no. ${rank.rank} of ${this.#rankedAmong?.(measure)}` : "sample";
      tag.classList.toggle("ranked", rank !== undefined);
      tag.hidden = !this.#rankedAmong;
    }
    this.#root.replaceChildren(...this.frames.map((frame) => frame.figure));
    this.#setTabStop(this.frames[0]);
  }

  /** @param {Frame} stop */
  #setTabStop(stop) {
    for (const frame of this.frames) frame.setTabStop(frame === stop);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Frame} frame
   */
  #moveFocus(event, frame) {
    const place = this.frames.indexOf(frame);
    const distance = arrowDistance(event, this.frames.map(({ figure }) => figure), place);
    if (distance === undefined) return;
    event.preventDefault();
    const { tick, picture, figure } = this.frames[Math.max(0, Math.min(place + distance, this.frames.length - 1))];
    (event.target === frame.tick ? tick : picture).focus({ preventScroll: true });
    figure.scrollIntoView({ block: "nearest" });
  }
}
