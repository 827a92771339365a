// What keys and swipes ask for.

/** @import { Move } from "./grid.js" */

/** @type {Record<string, Move | undefined>} */
const MOVE_KEYS = {
  arrowup: "U", w: "U", k: "U",
  arrowdown: "D", s: "D", j: "D",
  arrowleft: "L", a: "L", h: "L",
  arrowright: "R", d: "R", l: "R",
  " ": "W", ".": "W",
};

/** @type {Record<string, string | undefined>} */
const ACTION_KEYS = {
  u: "undo", z: "undo", backspace: "undo",
  "?": "hint", i: "hint",
  r: "restart", v: "watch", o: "overview",
  n: "next", p: "previous", m: "menu",
};

/** The pixels that a finger travels for each move. */
const SWIPE = 30;

/**
 * What a key asks for. One that is held down moves or undoes again, and does nothing else twice.
 * @param {KeyboardEvent} event
 * @returns {{move?: Move, action?: string}}
 */
export function meaningOf(event) {
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  const isPress = event.key === " " && event.target instanceof Element && event.target.matches("button, summary, input");
  if (isShortcut || isPress) return {};
  const key = event.key.toLowerCase();
  const action = event.repeat && ACTION_KEYS[key] !== "undo" ? undefined : ACTION_KEYS[key];
  return { move: MOVE_KEYS[key], action };
}

/**
 * Makes a move for each stretch that a finger or the mouse travels over `element`.
 * @param {HTMLElement} element
 * @param {(move: Move) => void} onMove
 */
export function listenForSwipes(element, onMove) {
  /** @type {PointerEvent | undefined} */
  let last;
  element.addEventListener("pointerdown", (event) => {
    last = event;
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("lostpointercapture", ({ target }) => {
    if (target === element) last = undefined;
  });
  element.addEventListener("pointermove", (event) => {
    if (event.pointerId !== last?.pointerId) return;
    const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
    if (Math.hypot(dx, dy) < SWIPE) return;
    last = event;
    if (Math.abs(dx) > Math.abs(dy)) onMove(dx > 0 ? "R" : "L");
    else onMove(dy > 0 ? "D" : "U");
  });
}
