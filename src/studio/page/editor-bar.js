// The bar above the editor: the level's name and place, what can be done with the whole of it, and the
// help on keys.

import { make } from "../../view/html/modules/dom.js";
import { addressOf, lastPartOf } from "./places.js";
import { describeOrigin } from "./saving.js";
import { box, button, iconButton, textInput } from "./widgets.js";

/** @import { Assessment } from "./assessment.js" */
/** @import { Draft, Origin } from "./drafts.js" */

const KEYS = [
  ["Arrows", "Move the cursor, once the board has the focus"],
  ["Space", "Paint. For a line or a box, begin it and then end it"],
  ["Shift + arrows", "Paint along the way"],
  ["Delete, right button", "Erase"],
  ["1 to 9", "Take a brush"],
  ["K, G", "Go through the coloured keys, and the gates"],
  ["I, C, D", "Take ice, the chaser, or a further door"],
  ["A, M, S", "Go through the arrows, the patrols, and the small key and the lock"],
  ["X, Y, T", "Mirror left to right, flip top to bottom, turn clockwise"],
  ["P, L, F, B, R, H", "Pen, line, fill, box, solid box, pan"],
  ["+, -", "Zoom"],
  ["Ctrl+Z, Ctrl+Y", "Undo, redo"],
  ["Ctrl+S", "Save. With Shift, save as"],
  ["Left, Right, Home, End", "While watching, step through the route. Space plays or pauses"],
  ["Esc", "Drop a stroke, or stop playing"],
];

export function keysHelp() {
  return make("dl", { className: "facts" }, ...KEYS.flatMap(([keys, meaning]) => [make("dt", {}, keys), make("dd", {}, meaning)]));
}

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
      watch: button("Watch", commands.watch, { icon: "eye", title: "Watch the best route, or step through it" }),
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
   * @param {"play" | "watch" | undefined} playtest
   */
  showState(state, playtest) {
    const { watch, play, addToPack } = this.#buttons;
    watch.disabled = addToPack.disabled = state !== "solvable";
    play.disabled = !state || state === "unfinished";
    [watch.ariaPressed, play.ariaPressed] = [String(playtest === "watch"), String(playtest === "play")];
  }
}

/** @param {Origin} origin */
function linkTo(origin) {
  const href = addressOf(origin.isPack ? "curate" : "file", origin.path);
  return make("a", { href, title: origin.path }, describeOrigin({ ...origin, path: lastPartOf(origin.path) }));
}
