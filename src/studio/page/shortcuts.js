// The editor's keys, for its help.

import { make } from "../../view/html/modules/dom.js";

const KEYS = [
  ["Arrows", "Move the cursor, once the board has the focus"],
  ["Space", "Paint. For a line or a box, begin it and then end it"],
  ["Shift + arrows", "Paint along the way"],
  ["Delete, right button", "Erase"],
  ["1 to 9", "Take a brush"],
  ["K, G", "Go through the coloured keys, and the gates"],
  ["P, L, F, B, R, H", "Pen, line, fill, box, solid box, pan"],
  ["+, -", "Zoom"],
  ["Ctrl+Z, Ctrl+Y", "Undo, redo"],
  ["Ctrl+S", "Save. With Shift, save as"],
  ["Esc", "Drop a stroke, or stop playing"],
];

export function keysHelp() {
  return make("dl", { className: "facts" }, ...KEYS.flatMap(([keys, meaning]) => [make("dt", {}, keys), make("dd", {}, meaning)]));
}
