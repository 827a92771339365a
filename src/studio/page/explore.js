// A recipe, and beside it the levels that it makes, as they change.

import { make } from "../../view/html/modules/dom.js";
import { counted, listed } from "../../view/html/modules/words.js";
import { about } from "./about.js";
import { Latest, Refusal, call, storage } from "./api.js";
import { Meter, askingToReplace, copy, fillIn, job, toast, warnOf } from "./dialogs.js";
import { edit } from "./drafts.js";
import { fieldOf } from "./drawing.js";
import { Histogram, withRange } from "./histogram.js";
import { addToPack, createPack } from "./pack.js";
import { go, leaving } from "./places.js";
import { RecipeForm } from "./recipe-form.js";
import { card, figuresOf, picture } from "./thumbnail.js";
import { box, bullets, button, choice, field, iconButton, showError, textInput } from "./widgets.js";

/** @import { RecipeRequest } from "./draft.js" */
/** @import { Band } from "./histogram.js" */
/** @import { Thumbnail } from "./thumbnail.js" */

/**
 * @typedef {object} Preview
 * @property {Record<string, string | null>} values Of each setting.
 * @property {string[]} unused
 * @property {[string, string][]} besideDefault The settings that make the default preset into this recipe.
 * @property {RecipeRequest} recipe As it was followed. It names no file.
 * @property {string} seed
 * @property {string} firstIndex
 * @property {number} count
 * @property {number} made
 * @property {number | null} keep
 * @property {boolean} unique
 * @property {string[]} ignored The settings of a config file that were not followed.
 * @property {string | null} where
 * @property {number} solvable
 * @property {number} kept
 * @property {string[]} rejections
 * @property {Band[][]} histograms
 * @property {Thumbnail[]} levels
 * @property {number} mostShown
 * @property {string} command
 * @property {string} config
 */

const STORAGE_KEY = `keymaze:explore:${about.folderStamp}`;
const CHARTS = ["difficulty", "trickiness", "steps", "keys"];
const PAGE = 36;
const TYPING_MILLISECONDS = 150;

export class Explorer {
  #stored = storage.get(STORAGE_KEY) ?? { recipe: { preset: about.presets[0].name, changed: {} }, seed: "1" };
  #form = new RecipeForm(this.#stored.recipe, () => this.#soon());
  #where = textInput("where", this.#stored.where, "steps in 60..110 and keys >= 3");
  #seed = textInput("seed", this.#stored.seed);
  #count = textInput("count", this.#stored.count);
  #firstIndex = textInput("first-index", this.#stored["first-index"], "0");
  #keep = textInput("keep", this.#stored.keep, "all that pass");
  #unique = make("input", { type: "checkbox", name: "unique", checked: Boolean(this.#stored.unique) });
  #sort = choice("sort", [["", "In the order made"], ...CHARTS.slice(0, 3).flatMap(orders)], this.#stored.order);
  #charts = CHARTS.map((usual, place) => new Histogram(this.#stored.charts?.[place] ?? usual, () => this.#soon(), (...picked) => this.#narrow(...picked)));
  #command = make("code");
  #errors = box("");
  #meter = new Meter();
  #tally = make("p", { className: "tally", role: "status" });
  #gallery = box("cards");
  #more = button("Show more", () => this.#look((this.#preview?.levels.length ?? 0) + 2 * PAGE));
  #results;
  #looking = new Latest();
  /** @type {Preview | undefined} */
  #preview;
  #timer = 0;
  element;

  constructor() {
    const reroll = iconButton("dice", "Another seed", () => {
      this.#seed.value = "";
      return this.#look();
    });
    const query = box(
      "query",
      field("Show only levels where", this.#where, "Type a condition, or click a bar below."),
      box("seeding", field("Seed", this.#seed), reroll),
      field("First level no.", this.#firstIndex),
      field("Levels to try", this.#count),
      field("Levels wanted", this.#keep),
      make("label", { className: "tick" }, this.#unique, "No repeats"),
    );
    const commands = box(
      "command",
      make("span", { className: "label" }, "This command prints the levels below"),
      this.#command,
      iconButton("copy", "Copy the command", () => copy(this.#command.textContent ?? "", "the command")),
      button("Config file…", () => this.#preview && showConfig(this.#preview.config)),
      button("Make a pack…", () => this.#makePack(), { look: "primary" }),
    );
    const cancel = button("Cancel", () => this.#cancel(), { look: "small" });
    const heading = box("heading", this.#tally, box("waiting", this.#meter.element, cancel), Object.assign(this.#sort, { ariaLabel: "Order" }));
    this.#results = box("results", commands, box("histograms", ...this.#charts.map((chart) => chart.element)), heading, this.#gallery, this.#more);
    this.element = box("explore", this.#form.element, box("scroller", box("sheet", query, this.#errors, this.#results)));
    for (const input of [this.#where, this.#seed, this.#firstIndex, this.#count, this.#keep, this.#unique, this.#sort]) input.addEventListener("input", () => this.#soon());
    this.#more.hidden = true;
  }

  /** @param {string} [file] A config file to take the recipe from. */
  async show(file) {
    if (file === undefined) return this.#look();
    const visit = leaving();
    try {
      /** @type {Preview} */
      const opened = await job(`Opening ${file}`, "recipe/preview", { recipe: { file }, charts: CHARTS });
      const { besideDefault, seed, firstIndex, count, keep, unique, where, ignored } = opened;
      this.#form.recipe = { preset: about.presets[0].name, changed: Object.fromEntries(besideDefault) };
      [this.#seed.value, this.#count.value, this.#where.value] = [seed, String(count), where ?? ""];
      [this.#firstIndex.value, this.#keep.value, this.#unique.checked] = [firstIndex === "0" ? "" : firstIndex, String(keep ?? ""), unique];
      const settings = listed(ignored.map((name) => `\`${name}\``));
      if (ignored.length > 0) warnOf([`Explore cannot follow ${settings} in ${file}, so \`keymaze generate\` keeps other levels with that file`]);
    } finally {
      if (!visit.aborted) go("explore", undefined, { replace: true });
    }
  }

  hide() {
    clearTimeout(this.#timer);
    this.#looking.cancel();
  }

  #soon() {
    this.hide();
    this.#results.ariaBusy = "true";
    this.#timer = setTimeout(() => this.#look(), TYPING_MILLISECONDS);
  }

  #cancel() {
    this.hide();
    this.#fail(new Refusal({ kind: "cancelled", message: "cancelled, so the levels below are of the recipe as it was before" }));
  }

  /**
   * @param {string} measure
   * @param {string} range
   */
  #narrow(measure, range) {
    this.#where.value = withRange(this.#where.value, measure, range);
    this.#soon();
  }

  async #look(shown = PAGE) {
    const texts = [this.#where, this.#seed, this.#firstIndex, this.#count, this.#keep].map(({ name, value }) => [name, value]);
    const typed = { ...Object.fromEntries(texts), unique: this.#unique.checked };
    const [sort, way] = this.#sort.value.split(" ");
    const charts = this.#charts.map((chart) => chart.measure);
    const request = { ...typed, recipe: { settings: this.#form.settings }, charts, sort, isDescending: way === "down", shown };
    this.#results.ariaBusy = "true";
    this.#meter.show();
    try {
      this.#showPreview(await this.#looking.call("recipe/preview", request, (progress) => this.#meter.show(progress)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#fail(error);
    }
    storage.set(STORAGE_KEY, { ...typed, seed: this.#seed.value, recipe: this.#form.recipe, order: this.#sort.value, charts });
  }

  /** @param {Refusal} refusal */
  #fail(refusal) {
    this.#form.show({}, this.#preview?.unused.filter((name) => name !== refusal.field) ?? []);
    showError(this.element, this.#errors, refusal);
    Object.assign(this.#results, { ariaBusy: "false", inert: true });
  }

  /** @param {Preview} preview */
  #showPreview(preview) {
    const { count, made, solvable, kept, levels, recipe } = (this.#preview = preview);
    showError(this.element, this.#errors);
    this.#form.show(preview.values, preview.unused);
    if (this.#seed !== document.activeElement) this.#seed.value ||= preview.seed;
    this.#count.placeholder = count.toLocaleString("en");
    this.#command.textContent = preview.command;
    this.#charts.forEach((chart, place) => chart.show(preview.histograms[place]));
    const shown = levels.length < kept ? `${levels.length} of ${counted(kept, "level")}` : counted(kept, "level");
    this.#tally.replaceChildren(make("b", {}, shown), ` shown. ${solvable.toLocaleString("en")} of the ${made.toLocaleString("en")} tried can be won`);
    this.#gallery.replaceChildren(...levels.map((level) => levelCard(level, recipe)), kept === 0 ? box("empty", "No level passes.", bullets(preview.rejections)) : "");
    this.#more.hidden = levels.length >= Math.min(kept, preview.mostShown);
    Object.assign(this.#results, { ariaBusy: "false", inert: false });
  }

  #makePack() {
    const preview = this.#preview;
    return preview && createPack({ recipe: preview.recipe, where: preview.where ?? "", seed: preview.seed });
  }
}

/**
 * @param {string} measure
 * @returns {[string, string][]}
 */
function orders(measure) {
  return [[`${measure} down`, `Most ${measure} first`], [`${measure} up`, `Least ${measure} first`]];
}

/**
 * @param {Thumbnail} level
 * @param {RecipeRequest} recipe
 */
function levelCard(level, recipe) {
  const open = () => edit(level.drawing, null, recipe);
  return card(`No. ${fieldOf(level.drawing, "index")}`, open, {
    face: picture(level),
    caption: figuresOf(level),
    actions: [iconButton("pen", "Open in the editor", open), iconButton("pack", "Add to pack…", () => addToPack(level.drawing, { recipe }))],
  });
}

/** @param {string} text */
async function showConfig(text) {
  const fields = [
    make("pre", { tabIndex: 0 }, text),
    box("row", button("Copy", () => copy(text, "the config"), { icon: "copy", look: "small" })),
    field("File", textInput("path", "recipe.toml"), "keymaze generate --config FILE gives the same levels, and those behind Show more."),
  ];
  const path = await fillIn("Config file", fields, "Save", ({ path }) => askingToReplace((force) => call("recipe/save", { path, text, force })));
  if (path) toast(`Saved to ${path}`);
}
