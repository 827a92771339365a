// A form with a field for each of the library's settings. What is not changed is as the preset has it.

import { make } from "../../view/html/modules/dom.js";
import { about } from "./about.js";
import { box, choice, field, iconButton, textInput } from "./widgets.js";

/** @import { Setting } from "./about.js" */

/** @typedef {{preset: string, changed: Record<string, string>}} Recipe */
/** @typedef {{element: HTMLElement, read: () => string, write: (value: string) => void}} Control */

export class RecipeForm {
  /** @type {Recipe} */
  recipe;
  #onChange;
  #preset = choice("preset", about.presets.map(({ name }) => name));
  #purpose = make("p", { className: "help" });
  #rows = about.settings.map((setting) => this.#row(setting));
  element;

  /**
   * @param {Recipe} recipe
   * @param {() => void} onChange
   */
  constructor(recipe, onChange) {
    this.recipe = recipe;
    this.#onChange = onChange;
    const groups = [...new Set(about.settings.map(({ group }) => group))].map((group) => {
      const rows = this.#rows.filter(({ setting }) => setting.group === group);
      return make("section", {}, make("h3", {}, group), box("settings", ...rows.map((row) => row.element)));
    });
    this.element = make("aside", { className: "recipe", ariaLabel: "The recipe" }, field("Preset", this.#preset), this.#purpose, ...groups);
    this.#preset.addEventListener("change", () => {
      this.recipe = { preset: this.#preset.value, changed: {} };
      onChange();
    });
  }

  /** @returns {[string, string][]} */
  get settings() {
    return [["preset", this.recipe.preset], ...Object.entries(this.recipe.changed)];
  }

  /**
   * @param {Record<string, string | null>} values Those that the recipe came to, if it could be made.
   * @param {string[]} unused The settings that no chosen algorithm uses.
   */
  show(values, unused) {
    const { preset, changed } = this.recipe;
    this.#preset.value = preset;
    this.#purpose.textContent = about.presets.find(({ name }) => name === preset)?.about ?? "";
    for (const { setting: { name }, control, element } of this.#rows) {
      const isTyping = control.element === document.activeElement && "placeholder" in control.element;
      const value = changed[name] ?? values[name];
      if (!isTyping && value !== undefined) control.write(value ?? "");
      element.classList.toggle("changed", name in changed);
      element.disabled = unused.includes(name);
    }
  }

  /** @param {Setting} setting */
  #row(setting) {
    const { name, meaning, takes } = setting;
    const control = controlFor(setting);
    const set = (/** @type {string} */ value) => {
      if (value.trim() === "") delete this.recipe.changed[name];
      else this.recipe.changed[name] = value;
      this.#onChange();
    };
    control.element.addEventListener("input", () => set(control.read()));
    const label = name.replaceAll("-", " ");
    const labelled = takes.kind === "some_of" ? box("field", make("span", { className: "label" }, label), control.element) : field(label, control.element);
    const reset = iconButton("undo", `Set ${label} as the preset has it`, () => set(""));
    return { setting, control, element: make("fieldset", { className: takes.kind, title: meaning }, labelled, reset) };
  }
}

/**
 * @param {Setting} setting
 * @returns {Control}
 */
function controlFor({ name, takes: { kind, words = [] } }) {
  if (kind === "switch") {
    const element = make("input", { type: "checkbox", name });
    return { element, read: () => String(element.checked), write: (value) => (element.checked = value === "true") };
  }
  if (kind === "some_of") {
    const ticks = words.map((value) => make("input", { type: "checkbox", name, value }));
    const element = box("chips", ...ticks.map((tick) => make("label", {}, tick, tick.value)));
    const read = () => ticks.flatMap((tick) => (tick.checked ? tick.value : [])).join(",");
    return { element, read, write: (value) => ticks.forEach((tick) => (tick.checked = value.split(",").includes(tick.value))) };
  }
  const drawing = () => make("textarea", { name, rows: 3, wrap: "off", spellcheck: false, placeholder: "A file, or a drawing with ? in it" });
  const element = kind === "one_of" ? choice(name, words) : kind === "drawing" ? drawing() : textInput(name);
  return { element, read: () => element.value, write: (value) => (element.value = value) };
}
