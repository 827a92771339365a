// The bar above the editor: the level's name and place, and what can be done with the whole of it.

import { make } from "../../view/html/modules/dom.js";
import { addressOf, lastPartOf } from "./places.js";
import { describeOrigin } from "./saving.js";
import { box, button, iconButton, textInput } from "./widgets.js";

/** @import { Assessment } from "./assessment.js" */
/** @import { Draft, Origin } from "./drafts.js" */

/**
 * @typedef {Record<"undo" | "redo" | "resize" | "watch" | "play" | "addToPack" | "saveAs" | "save", () => unknown>
 *   & {rename: (name: string) => void}} Commands
 */

export class EditorBar {
  #name = Object.assign(textInput("name", "", "Untitled level"), { className: "name", ariaLabel: "The level's name" });
  #shownName = "";
  #whereabouts = box("whereabouts");
  #buttons;
  element;

  /** @param {Commands} commands */
  constructor(commands) {
    const buttons = (this.#buttons = {
      undo: iconButton("undo", "Undo (Ctrl+Z)", commands.undo),
      redo: iconButton("redo", "Redo (Ctrl+Y)", commands.redo),
      resize: button("", commands.resize, { icon: "resize", look: "size", title: "Resize: its width and height, in squares" }),
      watch: button("Watch", commands.watch, { icon: "eye", title: "Watch the best route walked" }),
      play: button("Play", commands.play, { icon: "play" }),
      addToPack: button("Add to pack…", commands.addToPack),
      saveAs: button("Save as…", commands.saveAs),
      save: button("Save", commands.save, { look: "primary", title: "Save (Ctrl+S)" }),
    });
    this.#name.addEventListener("change", () => commands.rename(this.#name.value.trim()));
    this.element = box(
      "bar",
      box("identity", this.#name, this.#whereabouts),
      box("group", buttons.undo, buttons.redo, buttons.resize),
      box("group", buttons.watch, buttons.play),
      box("group", buttons.addToPack, buttons.saveAs, buttons.save),
    );
  }

  /**
   * @param {Draft} draft
   * @param {{canUndo: boolean, canRedo: boolean}} history
   */
  showDraft({ drawing: { name, rows }, origin, isUnsaved }, { canUndo, canRedo }) {
    const { undo, redo, resize } = this.#buttons;
    // Only a new name replaces one that is being typed.
    if (name !== this.#shownName) this.#name.value = this.#shownName = name;
    [undo.disabled, redo.disabled] = [!canUndo, !canRedo];
    resize.lastChild?.replaceWith(make("span", {}, `${rows[0].length} × ${rows.length}`));
    this.#whereabouts.replaceChildren(origin ? linkTo(origin) : make("span", {}, "In no file yet"), isUnsaved ? make("span", { className: "unsaved" }, "Unsaved changes") : "");
  }

  /**
   * @param {Assessment["state"] | undefined} state
   * @param {"play" | "watch" | undefined} rehearsal
   */
  showState(state, rehearsal) {
    const { watch, play, addToPack } = this.#buttons;
    watch.disabled = addToPack.disabled = state !== "solvable";
    play.disabled = !state || state === "unfinished";
    [watch.ariaPressed, play.ariaPressed] = [String(rehearsal === "watch"), String(rehearsal === "play")];
  }
}

/** @param {Origin} origin */
function linkTo(origin) {
  const href = addressOf(origin.isPack ? "curate" : "file", origin.path);
  return make("a", { href, title: origin.path }, describeOrigin({ ...origin, path: lastPartOf(origin.path) }));
}
