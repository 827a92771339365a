// The levels of one file, and the ways to read a file that is not plain.

import { make } from "../../view/html/modules/dom.js";
import { counted } from "../../view/html/modules/words.js";
import { about } from "./about.js";
import { Latest, Refusal } from "./api.js";
import { crumbs } from "./crumbs.js";
import { fillIn } from "./dialogs.js";
import { edit } from "./drafts.js";
import { addToPack } from "./pack-forms.js";
import { formatName } from "./saving.js";
import { card, figuresOf, picture } from "./thumbnail.js";
import { box, button, choice, field, iconButton, prose, textInput } from "./widgets.js";

/** @import { Bookmark } from "./drafts.js" */
/** @import { Thumbnail } from "./thumbnail.js" */

/** @typedef {{message: string, fixes: {label: string, option: string, value: string}[]}} Fault */
/** @typedef {{place: number, level?: Thumbnail, bookmark: Bookmark, fault?: Fault}} Item */
/** @typedef {{format: string | null, count: number, pages: number, items: Item[], warnings: Fault[]}} Opened */

export class FileView {
  #sheet = box("sheet");
  #opening = new Latest();
  #path = "";
  /**
   * The options of reading, as they are typed.
   * @type {Record<string, string>}
   */
  #reading = {};
  element = box("scroller", this.#sheet);

  /** @param {string} [path] */
  async show(path = "") {
    if (path !== this.#path) [this.#path, this.#reading] = [path, {}];
    this.#sheet.replaceChildren(this.#heading());
    await this.#open(0).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      this.#sheet.append(this.#faultBox({ message: error.message, fixes: [] }));
    });
  }

  /**
   * @param {number} page
   * @param {Record<string, string>} [reading]
   */
  async #open(page, reading = this.#reading) {
    /** @type {Opened} */
    const { format, count, pages, items, warnings } = await this.#opening.call("files/open", { path: this.#path, reading, page });
    this.#reading = reading;
    const levels = items.filter((item) => item.level);
    const summary = levels.length > 0 ? `${formatName(format ?? "")}, ${counted(count, "level")}` : "";
    const pager = choice("page", Array.from({ length: pages }, (_, number) => `Page ${number + 1} of ${pages}`));
    Object.assign(pager, { selectedIndex: page, hidden: pages < 2, ariaLabel: "Page", onchange: () => this.#open(pager.selectedIndex) });
    const faults = [...items.flatMap((item) => item.fault ?? []), ...warnings];
    this.#sheet.replaceChildren(
      this.#heading(make("span", { className: "soft" }, summary), pager),
      ...faults.map((fault) => this.#faultBox(fault)),
      count > 0 ? box("cards", ...levels.map((item) => this.#card(item))) : make("p", { className: "empty" }, "There is no level in it."),
    );
    return true;
  }

  /** @param {...Node} parts */
  #heading(...parts) {
    return box("heading", crumbs(this.#path), ...parts, button("Read it another way…", () => this.#askHow(), { look: "small" }));
  }

  /** @param {Item} item */
  #card({ place, level, bookmark, fault }) {
    if (!level) return "";
    const origin = { path: this.#path, isPack: false, bookmark, reading: this.#reading };
    return card(level.drawing.name || `Level ${place + 1}`, () => edit(level.drawing, origin), {
      face: picture(level),
      caption: fault ? box("figures bad", "Not finished") : figuresOf(level),
      actions: level.route === null ? [] : [iconButton("pack", "Add to pack…", () => addToPack(level.drawing))],
    });
  }

  /** @param {Fault} fault */
  #faultBox({ message, fixes }) {
    const buttons = fixes.map(({ label, option, value }) => button(label, () => this.#open(0, { ...this.#reading, [option]: value }), { look: "small" }));
    return box("notice", make("p", {}, ...prose(message)), ...buttons);
  }

  #askHow() {
    const now = (/** @type {string} */ option) => this.#reading[option] ?? "";
    const fields = [
      field("Format", choice("format", [["", "As its name and contents tell"], ...about.readable], now("format"))),
      field("Legend", textInput("legend", now("legend"), "X=wall,@=start"), "What your own symbols, or the numbers of your tiles, mean."),
      box("pair",
        field("A space is", choice("spaces", [["", "as the grid tells"], "floor", "separator"], now("spaces"))),
        field("Short rows are", choice("pad", [["", "a mistake"], ["floor", "filled with floor"], ["wall", "filled with wall"]], now("pad")))),
      field("Gaps in the border", choice("endsAtGaps", [["", "are floor"], ["true", "are the start and the door"]], now("endsAtGaps"))),
      field("Fields of a Unity asset", textInput("fields", now("fields"), "cells=tiles,width=columns")),
    ];
    return fillIn("Read it another way", fields, "Read", (reading) => this.#open(0, reading));
  }
}
