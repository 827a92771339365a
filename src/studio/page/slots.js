// A pack's slots as tiles, and the chosen one enlarged. Only the tiles in view are in the page, so a long
// pack scrolls as a short one does.

import { make } from "../../view/html/modules/dom.js";
import { isOffTarget } from "./pack.js";
import { parLabel, picture, whyNoRoute } from "./thumbnail.js";
import { box, button, figure, icon } from "./widgets.js";

/** @import { Slot } from "./pack.js" */

/** In pixels: the least width of a tile with its gap, that gap, and what a tile has besides its picture. */
const [LEAST_PITCH, GAP, CAPTION] = [168, 12, 46];
/** So many rows beyond the view are kept ready. */
const SPARE_ROWS = 2;

export class SlotGrid {
  #tiles = make("div", { className: "tiles" });
  element = make("div", { className: "slots", tabIndex: 0, role: "listbox", ariaLabel: "The slots. Alt and an arrow key move a level." }, this.#tiles);
  /** @type {Slot[]} */
  #slots = [];
  /** @type {Map<number, HTMLElement>} */
  #built = new Map();
  /** What most levels' names begin with, for which a tile has no room. */
  #prefix = "";
  #chosen = 0;
  #pitch = { x: LEAST_PITCH, y: LEAST_PITCH };
  /**
   * A level that is being dragged, and where it would land.
   * @type {{from: number, to: number} | undefined}
   */
  #moving;
  columns = 1;

  constructor() {
    this.element.addEventListener("scroll", () => this.#fill(), { passive: true });
    new ResizeObserver(() => this.#measure()).observe(this.element);
  }

  /**
   * @param {Slot[]} slots
   * @param {string} packName
   */
  show(slots, packName) {
    this.#prefix = `${packName}-`;
    [this.#slots, this.#moving] = [slots, undefined];
    this.#built.clear();
    this.#tiles.replaceChildren();
    this.#measure();
  }

  /**
   * @param {number} place
   * @param {boolean} isFollowed Whether to scroll to it.
   */
  mark(place, isFollowed) {
    this.#chosen = place;
    const { element } = this;
    const top = Math.floor(place / this.columns) * this.#pitch.y;
    if (isFollowed) element.scrollTop = Math.min(top, Math.max(element.scrollTop, top + this.#pitch.y + GAP - element.clientHeight));
    element.setAttribute("aria-activedescendant", `slot-${place}`);
    this.#fill();
  }

  /**
   * Shows the order that a move would give.
   * @param {{from: number, to: number}} [move]
   */
  preview(move) {
    this.#moving = move;
    this.#fill();
  }

  /**
   * The place under a pointer, or the nearest to it.
   * @param {{clientX: number, clientY: number}} pointer
   */
  placeAt({ clientX, clientY }) {
    const { left, top } = this.#tiles.getBoundingClientRect();
    const column = Math.max(0, Math.min(Math.floor((clientX - left) / this.#pitch.x), this.columns - 1));
    const row = Math.max(0, Math.floor((clientY - top) / this.#pitch.y));
    return Math.min(row * this.columns + column, this.#slots.length - 1);
  }

  #measure() {
    const room = this.#tiles.clientWidth + GAP;
    this.columns = Math.max(1, Math.floor(room / LEAST_PITCH));
    const x = Math.floor(room / this.columns);
    this.#pitch = { x, y: Math.round((x - GAP) * 0.75) + CAPTION + GAP };
    const height = Math.ceil(this.#slots.length / this.columns) * this.#pitch.y;
    this.#tiles.style.cssText = `height: ${height}px; --width: ${x - GAP}px; --height: ${this.#pitch.y - GAP}px`;
    this.#fill();
  }

  #fill() {
    const [{ scrollTop, clientHeight }, { columns }, pitch] = [this.element, this, this.#pitch];
    const first = Math.max(0, (Math.floor(scrollTop / pitch.y) - SPARE_ROWS) * columns);
    const end = Math.min(this.#slots.length, (Math.ceil((scrollTop + clientHeight) / pitch.y) + SPARE_ROWS) * columns);
    const unwanted = new Set(this.#built.keys());
    for (let shownAt = first; shownAt < end; shownAt += 1) {
      const place = this.#placeShownAt(shownAt);
      const tile = this.#built.get(place) ?? this.#tiles.appendChild(slotTile(this.#slots, place, this.#prefix));
      this.#built.set(place, tile);
      unwanted.delete(place);
      tile.style.translate = `${(shownAt % columns) * pitch.x}px ${Math.floor(shownAt / columns) * pitch.y}px`;
      tile.ariaSelected = String(place === this.#chosen);
      tile.classList.toggle("lifted", place === this.#moving?.from);
    }
    for (const place of unwanted) {
      this.#built.get(place)?.remove();
      this.#built.delete(place);
    }
  }

  /** @param {number} shownAt */
  #placeShownAt(shownAt) {
    const { from = 0, to = 0 } = this.#moving ?? {};
    if (shownAt === to) return from;
    return shownAt >= Math.min(from, to) && shownAt <= Math.max(from, to) ? shownAt + Math.sign(to - from) : shownAt;
  }
}

/**
 * @param {Slot[]} slots
 * @param {number} place
 * @param {string} prefix
 */
function slotTile(slots, place, prefix) {
  const slot = slots[place];
  const { level, value, by, chapter } = slot;
  const name = level?.drawing.name ?? "Empty";
  const begins = chapter !== (slots[place - 1]?.chapter ?? null) ? make("span", { className: "chapter" }, chapter ?? "") : "";
  const figures = make("span", { className: "measure", title: by }, make("span", {}, by), make("b", { className: isOffTarget(slot) ? "value off" : "value" }, figure(value)));
  const caption = box("title", box("grip", icon("grip")), make("b", { title: `Slot ${place + 1}` }, `#${place + 1}`), make("span", { className: "name", title: name }, name.startsWith(prefix) ? `…${name.slice(prefix.length)}` : name), figures);
  const properties = { id: `slot-${place}`, className: "tile", role: "option", ariaPosInSet: String(place + 1), ariaSetSize: String(slots.length) };
  return make("div", properties, level ? picture(level) : box("picture vacant", "No level"), begins, caption);
}

/** @typedef {Record<"edit" | "replace" | "insert" | "move" | "remove", () => unknown>} SlotActions */

/**
 * @param {Slot} slot
 * @param {number} place
 * @param {SlotActions} actions
 */
export function slotPanel(slot, place, actions) {
  const { level, by, value, target, tolerance, chapter } = slot;
  const facts = new Map([[by, figure(value)], ["target", `${figure(target)} ± ${figure(tolerance)}`]]);
  if (level) facts.set(parLabel(level.objective), figure(level.par));
  for (const name of /** @type {const} */ (["difficulty", "trickiness"])) {
    if (level && name !== by) facts.set(name, figure(level[name]));
  }
  if (level?.mechanics.length) facts.set("mechanics", level.mechanics.join(", "));
  if (chapter) facts.set("chapter", chapter);
  const trouble = !level ? "It has no level. Replace it to fill it." : level.route === null ? `${whyNoRoute(level)}.` : isOffTarget(slot) ? "It is off its target." : "";
  const edit = Object.assign(button("Edit", actions.edit, { icon: "pen", look: "primary" }), { disabled: !level });
  return [
    make("h2", {}, make("span", { className: "soft" }, `Slot ${place + 1}`), level?.drawing.name ?? "Empty"),
    level ? picture(level) : box("picture vacant", "No level"),
    box(
      "details",
      trouble && make("p", { className: "trouble" }, trouble),
      make("dl", { className: "facts" }, ...[...facts].flatMap(([name, text]) => [make("dt", {}, name), make("dd", {}, text)])),
    ),
    box(
      "pair",
      edit,
      button("Replace…", actions.replace, { icon: "swap" }),
      button("Insert before…", actions.insert, { icon: "plus" }),
      button("Move to…", actions.move, { icon: "pan" }),
      button("Remove…", actions.remove, { icon: "trash" }),
    ),
  ];
}

// Dragging a tile to another place. A finger does it by the tile's grip, and scrolls by the rest.

/** In pixels: how far a press moves before it is a drag, and how near an edge it scrolls. */
const [SLACK, EDGE] = [6, 56];

/**
 * @param {SlotGrid} grid
 * @param {(from: number, to: number) => unknown} onDrop
 */
export function listenForDrags(grid, onDrop) {
  const { element } = grid;
  /** @type {{press: PointerEvent, pointer: PointerEvent, from: number, ghost?: HTMLElement} | undefined} */
  let drag;

  /**
   * Outside the grid there is none, so to let go there calls the move off.
   * @param {PointerEvent} pointer
   */
  const placeUnder = (pointer) => {
    const [{ left, right, top, bottom }, { clientX: x, clientY: y }] = [element.getBoundingClientRect(), pointer];
    return x >= left && x < right && y >= top && y < bottom ? grid.placeAt(pointer) : undefined;
  };

  const follow = () => {
    if (!drag?.ghost) return;
    const [{ top, bottom }, { clientX, clientY }] = [element.getBoundingClientRect(), drag.pointer];
    const to = placeUnder(drag.pointer);
    if (to !== undefined) element.scrollTop += (Math.max(0, clientY - (bottom - EDGE)) - Math.max(0, top + EDGE - clientY)) / 3;
    drag.ghost.style.translate = `${clientX}px ${clientY}px`;
    drag.ghost.classList.toggle("astray", to === undefined);
    grid.preview({ from: drag.from, to: to ?? drag.from });
    requestAnimationFrame(follow);
  };

  /** @param {number} [to] */
  const end = (to) => {
    const { from = 0, ghost } = drag ?? {};
    drag = undefined;
    if (!ghost) return;
    ghost.remove();
    const isMoved = to !== undefined && to !== from;
    grid.preview(isMoved ? { from, to } : undefined);
    if (isMoved) void onDrop(from, to);
  };

  element.addEventListener("pointerdown", (event) => {
    const handle = event.target instanceof Element && event.target.closest(event.pointerType === "touch" ? ".grip" : ".tile");
    if (handle && event.button === 0 && !drag) drag = { press: event, pointer: event, from: grid.placeAt(event) };
  });
  addEventListener("pointermove", (event) => {
    if (event.pointerId !== drag?.press.pointerId) return;
    drag.pointer = event;
    if (drag.ghost || Math.hypot(event.clientX - drag.press.clientX, event.clientY - drag.press.clientY) < SLACK) return;
    drag.ghost = Object.assign(document.createElement("div"), { className: "ghost" });
    drag.ghost.append(element.querySelector(`#slot-${drag.from} .picture`)?.cloneNode(true) ?? "");
    document.body.append(drag.ghost);
    // The tile itself leaves the page if it is scrolled far away.
    element.setPointerCapture(event.pointerId);
    follow();
  });
  addEventListener("pointerup", (event) => event.pointerId === drag?.press.pointerId && end(placeUnder(event)));
  addEventListener("pointercancel", () => end());
  addEventListener("hashchange", () => end());
  addEventListener("keydown", ({ key }) => key === "Escape" && end());
}
