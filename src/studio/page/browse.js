// Browsing: the folder, with ways to begin and unsaved work, and the levels of one file.

import { make } from "../../view/html/modules/dom.js";
import { counted } from "../../view/html/modules/words.js";
import { about } from "./about.js";
import { Latest, Refusal, call } from "./api.js";
import { ask, fillIn } from "./dialogs.js";
import { allDrafts, discard, drafts, edit, holdsWork, importDrafts } from "./drafts.js";
import { blankDrawing } from "./drawing.js";
import { addToPack, createPack } from "./pack.js";
import { addressOf, go, lastPartOf } from "./places.js";
import { describeOrigin, formatName } from "./saving.js";
import { card, figuresOf, picture } from "./thumbnail.js";
import { box, button, choice, field, icon, iconButton, oneAtATime, prose, textInput } from "./widgets.js";

/** @import { Bookmark, Draft } from "./drafts.js" */
/** @import { Screen } from "./places.js" */
/** @import { Thumbnail } from "./thumbnail.js" */
/** @import { Icon } from "./widgets.js" */

/** @param {string} path */
function breadcrumbs(path) {
  const parts = path.split("/").filter(Boolean);
  const names = [about.folder, ...parts];
  const links = names.slice(0, -1).map((name, depth) => make("a", { href: addressOf("files", parts.slice(0, depth).join("/")) }, name));
  return make("h2", { className: "crumbs" }, ...links, make("span", {}, names[names.length - 1]));
}

/** @typedef {{path: string, kind: "pack" | "folder" | "levels" | "recipe"}} Entry */

/** @type {Record<Entry["kind"], Screen>} */
const OPENS_IN = { pack: "curate", folder: "files", levels: "file", recipe: "explore" };

export class FolderView {
  #ways = box(
    "ways",
    way("pen", "Paint a level", "See it solved after each stroke.", () => edit(blankDrawing())),
    way("recipe", "Explore recipes", "Turn the settings, and watch the levels change.", () => go("explore")),
    way("pack", "Build a pack", "Levels along a curve, to order and export.", () => createPack()),
  );
  #drafts = make("section");
  #files = make("section");
  #starters = make("section");
  #listing = new Latest();
  element = box("scroller", box("sheet", this.#ways, this.#drafts, this.#files, this.#starters));

  constructor() {
    drafts.addEventListener("change", () => this.element.isConnected && this.#showDrafts());
  }

  /** @param {string} [path] */
  async show(path = "") {
    this.#showDrafts();
    this.#ways.hidden = this.#starters.hidden = path !== "";
    const rescue = button("Bring back work…", chooseDownload, { look: "small", title: "Open a file of unsaved work that was downloaded" });
    const byName = button("Open by name…", () => openByName(path), { look: "small" });
    this.#files.replaceChildren(box("heading", breadcrumbs(path), box("group", rescue, byName)));
    await Promise.all([this.#showFiles(path), this.#showStarters()]);
  }

  /** @param {string} path */
  async #showFiles(path) {
    /** @type {{entries: Entry[], count: number}} */
    const { entries, count } = await this.#listing.call("files/list", { path });
    const link = (/** @type {Entry} */ { path, kind }) =>
      make("a", { href: addressOf(OPENS_IN[kind], path), className: kind }, icon(kind), make("span", {}, lastPartOf(path) || about.folder), make("small", {}, kind));
    this.#files.append(count > 0 ? box("entries", ...entries.map(link)) : make("p", { className: "empty" }, "No levels, packs or recipes here yet. What you save will be listed here."));
    if (count > entries.length) this.#files.append(make("p", { className: "soft" }, `${count - entries.length} more are not listed. Open them by name.`));
  }

  #showDrafts() {
    const unsaved = allDrafts().filter(holdsWork);
    const shown = (/** @type {Draft} */ draft) =>
      card(draft.drawing.name || "Untitled level", () => go("edit", draft.id), {
        face: picture(draft),
        caption: box("caption", describe(draft)),
        actions: [iconButton("trash", "Discard these changes", () => askToDiscard(draft))],
      });
    this.#drafts.hidden = unsaved.length === 0;
    this.#drafts.replaceChildren(make("h2", {}, "Unsaved work"), box("cards", ...unsaved.map(shown)));
  }

  async #showStarters() {
    if (this.#starters.hidden || this.#starters.childElementCount > 0) return;
    /** @type {Thumbnail[]} */
    const levels = await call("starters");
    const shown = about.presets.map(({ name, about: purpose }, place) =>
      card(name, () => edit(levels[place].drawing, null, { settings: [["preset", name]] }), { face: picture(levels[place]), caption: make("div", { className: "caption", title: purpose }, purpose) }),
    );
    this.#starters.replaceChildren(make("h2", {}, "Begin from a generated level"), box("cards", ...shown));
  }
}

/**
 * @param {Icon} sign
 * @param {string} title
 * @param {string} words
 * @param {() => unknown} onclick
 */
function way(sign, title, words, onclick) {
  return make("button", { onclick: oneAtATime(onclick) }, icon(sign), make("b", {}, title), make("span", {}, words));
}

/** @param {Draft} draft */
function describe({ origin, isUnsaved, locked }) {
  const place = origin ? describeOrigin(origin) : "In no file yet";
  return isUnsaved ? place : `${place}. Only ${locked.length > 0 ? counted(locked.length, "pinned square") : "its objective"}`;
}

/** @param {Draft} draft */
async function askToDiscard(draft) {
  if (await ask("Discard these changes?", [picture(draft)], ["!Discard"])) discard(draft);
}

function chooseDownload() {
  const chooser = make("input", { type: "file", accept: ".json" });
  chooser.addEventListener("change", () => chooser.files?.[0] && importDrafts(chooser.files[0]));
  chooser.click();
}

/** @param {string} folder */
async function openByName(folder) {
  const name = Object.assign(textInput("path", folder && `${folder}/`), { required: true });
  const fields = [field("File", name, "For levels in a file of any other ending, such as an array in source code.")];
  const path = await fillIn("Open by name", fields, "Open", ({ path }) => path.trim());
  if (path) go("file", path);
}

/** @typedef {{message: string, fixes: {label: string, option: string, value: string}[]}} FileError */
/** @typedef {{place: number, level?: Thumbnail, bookmark: Bookmark, problem?: FileError}} Item */
/** @typedef {{format: string | null, count: number, pages: number, items: Item[], warnings: FileError[]}} Opened */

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
      this.#sheet.append(this.#errorBox({ message: error.message, fixes: [] }));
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
    const errors = [...items.flatMap((item) => item.problem ?? []), ...warnings];
    this.#sheet.replaceChildren(
      this.#heading(make("span", { className: "soft" }, summary), pager),
      ...errors.map((problem) => this.#errorBox(problem)),
      count > 0 ? box("cards", ...levels.map((item) => this.#card(item))) : make("p", { className: "empty" }, "There is no level in it."),
    );
    return true;
  }

  /** @param {...Node} parts */
  #heading(...parts) {
    return box("heading", breadcrumbs(this.#path), ...parts, button("Read it another way…", () => this.#askHow(), { look: "small" }));
  }

  /** @param {Item} item */
  #card({ place, level, bookmark, problem }) {
    if (!level) return "";
    const origin = { path: this.#path, isPack: false, bookmark, reading: this.#reading };
    return card(level.drawing.name || `Level ${place + 1}`, () => edit(level.drawing, origin), {
      face: picture(level),
      caption: problem ? box("figures bad", "Not finished") : figuresOf(level),
      actions: level.route === null ? [] : [iconButton("pack", "Add to pack…", () => addToPack(level.drawing))],
    });
  }

  /** @param {FileError} problem */
  #errorBox({ message, fixes }) {
    const buttons = fixes.map(({ label, option, value }) => button(label, () => this.#open(0, { ...this.#reading, [option]: value }), { look: "small" }));
    return box("notice", make("p", {}, ...prose(message)), ...buttons);
  }

  #askHow() {
    const now = (/** @type {string} */ option) => this.#reading[option] ?? "";
    const fields = [
      field("Format", choice("format", [["", "As its name and contents tell"], ...about.readable], now("format"))),
      field("Legend", textInput("legend", now("legend"), "X=wall,@=start"), "What your own symbols, or the numbers of your tiles, mean."),
      field("Mechanics", textInput("mechanics", now("mechanics"), "ice, locks"), "For levels that use their letters without declaring them."),
      box("pair",
        field("A space is", choice("spaces", [["", "as the grid tells"], "floor", "separator"], now("spaces"))),
        field("Short rows are", choice("pad", [["", "a mistake"], ["floor", "filled with floor"], ["wall", "filled with wall"]], now("pad")))),
      box("pair",
        field("Characters to a square", choice("tileWidth", [["", "as the grid tells"], "1", "2", "3"], now("tileWidth"))),
        field("Field with the grid", textInput("gridField", now("gridField"), "maze"))),
      field("Gaps in the border", choice("endsAtGaps", [["", "are floor"], ["true", "are the start and the door"]], now("endsAtGaps"))),
      field("Fields of a Unity asset", textInput("fields", now("fields"), "cells=tiles,width=columns")),
    ];
    return fillIn("Read it another way", fields, "Read", (reading) => this.#open(0, reading));
  }
}
