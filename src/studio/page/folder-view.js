// Where the studio opens: ways to begin, unsaved work, and what the folder holds.

import { make } from "../../view/html/modules/dom.js";
import { counted } from "../../view/html/modules/words.js";
import { about } from "./about.js";
import { Latest, call } from "./api.js";
import { crumbs } from "./crumbs.js";
import { ask, fillIn } from "./dialogs.js";
import { allDrafts, discard, drafts, edit, holdsWork, importDrafts } from "./drafts.js";
import { blankDrawing } from "./drawing.js";
import { icon } from "./icons.js";
import { createPack } from "./pack-forms.js";
import { addressOf, go, lastPartOf } from "./places.js";
import { describeOrigin } from "./saving.js";
import { card, picture } from "./thumbnail.js";
import { box, button, field, iconButton, oneAtATime, textInput } from "./widgets.js";

/** @import { Draft } from "./drafts.js" */
/** @import { Icon } from "./icons.js" */
/** @import { Screen } from "./places.js" */
/** @import { Thumbnail } from "./thumbnail.js" */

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
    this.#files.replaceChildren(box("heading", crumbs(path), box("group", rescue, byName)));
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
  return isUnsaved ? place : `${place}. Only ${locked.length > 0 ? counted(locked.length, "locked square") : "its objective"}`;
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
