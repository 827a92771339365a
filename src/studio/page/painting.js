// Strokes of a mouse, a finger or the keyboard, turned into new drawings.

import { MOVES } from "../../view/html/modules/grid.js";
import { FLOOR, Surface, gridOf } from "./drawing.js";

/** @import { Grid, Move } from "../../view/html/modules/grid.js" */
/** @import { Board } from "./board.js" */
/** @import { Drawing, Paint } from "./drawing.js" */
/** @import { Palette } from "./palette.js" */

// The squares that a tool covers, on its way from one square to another.

/** @typedef {"pen" | "line" | "box" | "block" | "fill" | "pan"} Tool */

/**
 * @param {Tool} tool
 * @param {Grid} grid
 * @param {number} from
 * @param {number} to
 */
function squaresOf(tool, grid, from, to) {
  if (tool === "fill") return patch(grid, to);
  if (tool === "box" || tool === "block") return rectangle(grid, from, to, tool === "block");
  return line(grid, from, to);
}

/**
 * It goes by sides and never by corners, so that it makes a wall without gaps, or a way to walk.
 * @param {Grid} grid
 * @param {number} from
 * @param {number} to
 */
function line(grid, from, to) {
  const [[x, y], [endX, endY]] = [grid.place(from), grid.place(to)];
  const [across, down] = [Math.abs(endX - x), Math.abs(endY - y)];
  const squares = [from];
  for (let [goneAcross, goneDown] = [0, 0]; goneAcross + goneDown < across + down; ) {
    if ((goneAcross + 0.5) * down < (goneDown + 0.5) * across) goneAcross += 1;
    else goneDown += 1;
    squares.push(from + Math.sign(endX - x) * goneAcross + Math.sign(endY - y) * goneDown * grid.width);
  }
  return squares;
}

/**
 * @param {Grid} grid
 * @param {number} from
 * @param {number} to
 * @param {boolean} isSolid
 */
function rectangle(grid, from, to, isSolid) {
  const [[x1, y1], [x2, y2]] = [grid.place(from), grid.place(to)];
  const squares = [];
  for (let y = Math.min(y1, y2); y <= Math.max(y1, y2); y += 1) {
    for (let x = Math.min(x1, x2); x <= Math.max(x1, x2); x += 1) {
      if (isSolid || x === x1 || x === x2 || y === y1 || y === y2) squares.push(y * grid.width + x);
    }
  }
  return squares;
}

/**
 * The squares that are like `first`, and joined to it.
 * @param {Grid} grid
 * @param {number} first
 */
function patch(grid, first) {
  const squares = new Set([first]);
  for (const square of squares) {
    for (const move of MOVES) {
      const next = grid.beside(square, move) ?? square;
      if (grid.tile(next) === grid.tile(first) && grid.cost(next) === grid.cost(first)) squares.add(next);
    }
  }
  return [...squares];
}

/**
 * All that undo takes back.
 * @typedef {{drawing: Drawing, locked: number[]}} Work
 */

/**
 * @typedef {object} Easel
 * @property {() => Work} work As it was before the stroke.
 * @property {(work: Work) => void} preview
 * @property {(work: Work) => void} commit
 * @property {(square: number | undefined) => void} point
 */

/** @type {Record<string, Move | undefined>} */
const ARROWS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };
const ERASER = { symbol: FLOOR };

/** One stroke, from its first square to wherever it has come. */
class Stroke {
  #before;
  #tool;
  #paint;
  #first;
  #last;
  /** @type {number[]} */
  #squares = [];

  /**
   * @param {Work} before
   * @param {Tool} tool
   * @param {Paint | undefined} paint Without any, it pins and unpins.
   * @param {number} first
   */
  constructor(before, tool, paint, first) {
    this.#before = before;
    this.#tool = tool;
    this.#paint = paint;
    this.#first = this.#last = first;
  }

  /**
   * @param {number} square
   * @returns {Work}
   */
  reach(square) {
    const [{ drawing, locked }, paint, isPen] = [this.#before, this.#paint, this.#tool === "pen"];
    const covered = squaresOf(this.#tool, gridOf(drawing), isPen ? this.#last : this.#first, square);
    [this.#squares, this.#last] = [isPen ? [...this.#squares, ...covered] : covered, square];
    if (!paint) {
      const touched = new Set(this.#squares);
      const others = locked.filter((own) => !touched.has(own));
      return { drawing, locked: locked.includes(this.#first) ? others : [...others, ...touched] };
    }
    const surface = new Surface(drawing);
    for (const own of surface.isUnique(paint) ? [square] : this.#squares) surface.paint(own, paint);
    return { drawing: surface.drawing, locked };
  }
}

export class Painter {
  #board;
  #palette;
  #easel;
  /** @type {{stroke: Stroke, work: Work} | undefined} */
  #underWay;
  /** @type {PointerEvent | undefined} */
  #pressed;
  #cursor = 0;

  /**
   * @param {Board} board
   * @param {Palette} palette
   * @param {Easel} easel
   */
  constructor(board, palette, easel) {
    this.#board = board;
    this.#palette = palette;
    this.#easel = easel;
    const { element } = board;
    element.addEventListener("pointerdown", (event) => this.#down(event));
    element.addEventListener("pointermove", (event) => this.#moved(event));
    element.addEventListener("pointerup", (event) => this.#up(event, () => this.#finish()));
    element.addEventListener("pointercancel", (event) => this.#up(event, () => this.cancel()));
    element.addEventListener("pointerleave", () => this.#point(undefined));
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    element.addEventListener("keydown", (event) => this.#press(event) && event.preventDefault());
    element.addEventListener("focus", () => element.matches(":focus-visible") && this.#point(this.#cursor));
    element.addEventListener("blur", () => this.cancel());
  }

  /** Drops a stroke that is under way. */
  cancel() {
    if (!this.#underWay) return;
    this.#underWay = undefined;
    this.#easel.preview(this.#easel.work());
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (this.#pressed || event.target === this.#board.element) return;
    this.#pressed = event;
    this.#board.element.setPointerCapture(event.pointerId);
    if (this.#isPanning) return;
    this.#point(this.#board.squareAt(event));
    this.#begin(this.#palette.tool, event.button === 2 ? ERASER : this.#palette.paint);
  }

  get #isPanning() {
    return this.#palette.tool === "pan" || this.#pressed?.button === 1;
  }

  /** @param {PointerEvent} event */
  #moved(event) {
    const pressed = this.#pressed;
    if (pressed && pressed.pointerId !== event.pointerId) return;
    if (pressed && this.#isPanning) {
      this.#board.element.scrollBy(-event.movementX, -event.movementY);
    } else if (pressed || event.target !== this.#board.element) {
      this.#moveTo(this.#board.squareAt(event));
    } else {
      this.#point(undefined);
    }
  }

  /**
   * @param {PointerEvent} event
   * @param {() => void} end
   */
  #up({ pointerId }, end) {
    if (pointerId !== this.#pressed?.pointerId) return;
    this.#pressed = undefined;
    end();
  }

  /**
   * Space paints, or sets and then ends a line or a box. Shift paints along the way.
   * @param {KeyboardEvent} event
   */
  #press({ key, repeat, shiftKey, ctrlKey, metaKey, altKey }) {
    const [{ tool, paint }, move] = [this.#palette, ARROWS[key]];
    if (ctrlKey || metaKey || altKey) return false;
    this.#point(Math.min(this.#cursor, this.#board.grid.symbols.length - 1));
    if (move) {
      const isDragged = shiftKey && !this.#underWay;
      if (isDragged) this.#begin("pen", paint);
      this.#moveTo(this.#board.grid.beside(this.#cursor, move) ?? this.#cursor);
      this.#board.showCursor(this.#cursor, true);
      if (isDragged) this.#finish();
    } else if (key === " " || key === "Enter") {
      // It may still be down from answering a dialog.
      if (repeat) return true;
      const isSecond = Boolean(this.#underWay);
      if (!isSecond) this.#begin(tool === "pan" ? "pen" : tool, paint);
      if (isSecond || !["line", "box", "block"].includes(tool)) this.#finish();
    } else if (key === "Delete" || key === "Backspace") {
      this.#begin("pen", ERASER);
      this.#finish();
    } else if (key === "Escape") {
      this.cancel();
    } else {
      return false;
    }
    return true;
  }

  /**
   * @param {Tool} tool
   * @param {Paint | undefined} paint
   */
  #begin(tool, paint) {
    this.#extend(new Stroke(this.#easel.work(), tool, paint, this.#cursor));
  }

  /** @param {number} square */
  #moveTo(square) {
    const hasMoved = square !== this.#cursor;
    this.#point(square);
    if (hasMoved && this.#underWay) this.#extend(this.#underWay.stroke);
  }

  /** @param {Stroke} stroke */
  #extend(stroke) {
    this.#underWay = { stroke, work: stroke.reach(this.#cursor) };
    this.#easel.preview(this.#underWay.work);
    this.#easel.point(this.#cursor);
  }

  #finish() {
    const work = this.#underWay?.work;
    this.#underWay = undefined;
    if (work) this.#easel.commit(work);
  }

  /** @param {number | undefined} square */
  #point(square) {
    this.#cursor = square ?? this.#cursor;
    this.#board.showCursor(square);
    this.#easel.point(square);
  }
}
