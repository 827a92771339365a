// Dragging a tile to another place. A finger does it by the tile's grip, and scrolls by the rest.

/** @import { SlotGrid } from "./slot-grid.js" */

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
