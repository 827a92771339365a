// A pack's targets as a line, with each level's value as a point.

import { make } from "../../view/html/modules/dom.js";
import { isOffTarget } from "./pack.js";
import { figure } from "./widgets.js";

/** @import { Slot } from "./pack.js" */

/** In pixels. */
const ROOM = { left: 44, right: 14, top: 26, bottom: 12 };

export class Curve {
  element = make("div", { className: "curve", role: "img", ariaLabel: "The pack's curve" });
  /** @type {Slot[]} */
  #slots = [];
  #chosen = 0;

  /** @param {(place: number) => void} onChoose */
  constructor(onChoose) {
    new ResizeObserver(() => this.#draw()).observe(this.element);
    this.element.addEventListener("click", ({ clientX }) => {
      const share = (clientX - this.element.getBoundingClientRect().left - ROOM.left) / this.#width;
      onChoose(Math.floor(share * this.#slots.length));
    });
  }

  get #width() {
    return this.element.clientWidth - ROOM.left - ROOM.right;
  }

  /** @param {Slot[]} slots */
  show(slots) {
    this.#slots = slots;
    this.#draw();
  }

  /** @param {number} place */
  mark(place) {
    this.#chosen = place;
    this.element.querySelector(".chosen")?.setAttribute("transform", `translate(${this.#x(place)} 0)`);
  }

  /** @param {number} place */
  #x(place) {
    return (ROOM.left + ((place + 0.5) * this.#width) / this.#slots.length).toFixed(1);
  }

  #draw() {
    const [slots, height] = [this.#slots, this.element.clientHeight];
    if (slots.length === 0 || height === 0) return;
    const scales = scalesOf(slots);
    /** @type {(value: number, by: string) => string} */
    const y = (value, by) => {
      const [low, high] = scales.get(by) ?? [0, 1];
      return (height - ROOM.bottom - ((value - low) / (high - low)) * (height - ROOM.top - ROOM.bottom)).toFixed(1);
    };
    const along = (/** @type {number} */ side) => slots.map(({ target, tolerance, by }, place) => `${this.#x(place)},${y(target + side * tolerance, by)}`);
    const points = (/** @type {boolean} */ isOff) =>
      slots.map((slot, place) => (isOffTarget(slot) === isOff ? `M${this.#x(place)} ${y(slot.value ?? slot.target, slot.by)}h0` : "")).join("");
    const chapters = slots.map(({ chapter }, place) => (place > 0 && chapter !== slots[place - 1].chapter ? `M${this.#x(place - 0.5)} 0V${height}` : ""));
    // Chapters with measures of their own each fill the height, so no one axis would be true.
    const [[by, ends]] = scales;
    const ticks = (scales.size === 1 ? [ends[0], (ends[0] + ends[1]) / 2, ends[1]] : []).map(
      (value) => `<path class="rule" d="M${ROOM.left} ${y(value, by)}h${this.#width}"/><text x="${ROOM.left - 7}" y="${y(value, by)}">${figure(value)}</text>`,
    );
    const size = Math.max(2.5, Math.min(8, this.#width / slots.length - 1));
    this.element.innerHTML =
      `<svg>${ticks.join("")}<path class="rule" d="${chapters.join("")}"/><path class="chosen" d="M0 ${ROOM.top - 4}V${height}"/>` +
      `<polygon class="band" points="${[...along(1), ...along(-1).reverse()].join(" ")}"/><polyline class="targets" points="${along(0).join(" ")}"/>` +
      `<path class="values" stroke-width="${size}" d="${points(false)}"/><path class="values off" stroke-width="${Math.max(size, 6)}" d="${points(true)}"/></svg>`;
    this.element.append(make("span", { className: "key" }, `${[...scales.keys()].join(", ")} by slot: ● level, ─ target`));
    this.mark(this.#chosen);
  }
}

/**
 * For each measure, round numbers that all its targets and values lie between.
 * @param {Slot[]} slots
 */
function scalesOf(slots) {
  const scale = (/** @type {string} */ by) => {
    const values = slots.flatMap((slot) => (slot.by === by ? [slot.target, slot.value ?? slot.target] : []));
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const step = 10 ** Math.floor(Math.log10(high - low || 1));
    const floor = Math.floor(low / step) * step;
    return /** @type {const} */ ([by, [floor, Math.max(Math.ceil(high / step) * step, floor + step)]]);
  };
  return new Map([...new Set(slots.map(({ by }) => by))].map(scale));
}
