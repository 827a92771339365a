// Clicks and keys that arrive while the page is changing.

// The first click of two may close a dialog, or open a screen. The second is then for something that
// has gone, and must not paint on what has taken its place, or press it.

const MILLISECONDS = 500;
/** How far apart the two may be, in pixels. */
const [MOUSE_SLACK, FINGER_SLACK] = [6, 24];

export function dropStrayClicks() {
  /** @type {{control: Element, release: PointerEvent} | undefined} */
  let last;
  let isStray = false;

  const controlOf = (/** @type {Event} */ { target }) => (target instanceof Element ? target.closest("button, a, .theatre") : null);
  const drop = (/** @type {Event} */ event) => {
    event.stopImmediatePropagation();
    // To prevent a `pointerdown` would hide the `mousedown`, which alone knows how many clicks there were.
    if (event.type !== "pointerdown") event.preventDefault();
  };

  /** @param {PointerEvent} event */
  const press = (event) => {
    const { control, release = event } = last ?? {};
    const slack = event.pointerType === "mouse" ? MOUSE_SLACK : FINGER_SLACK;
    const isNear = Math.hypot(event.clientX - release.clientX, event.clientY - release.clientY) <= slack;
    isStray = Boolean(control) && control !== controlOf(event) && isNear && event.timeStamp - release.timeStamp <= MILLISECONDS;
    if (isStray) drop(event);
  };

  /** @param {PointerEvent} event */
  const release = (event) => {
    const control = isStray ? last?.control : controlOf(event);
    last = control ? { control, release: event } : undefined;
  };

  addEventListener("pointerdown", press, true);
  addEventListener("pointerup", release, true);
  for (const name of /** @type {const} */ (["mousedown", "click", "dblclick"])) {
    addEventListener(name, (event) => isStray && event.detail > 1 && drop(event), true);
  }
}

// Keys that are pressed while something is being saved, held until it has been.

export class TypeAhead {
  /** @type {KeyboardEvent[]} */
  #waiting = [];
  #isHolding = false;
  #isOwn;
  #press;

  /**
   * @param {(event: KeyboardEvent) => boolean} isOwn
   * @param {(event: KeyboardEvent) => void} press
   */
  constructor(isOwn, press) {
    // A question has keys of its own.
    this.#isOwn = (/** @type {KeyboardEvent} */ event) => isOwn(event) && !document.querySelector("dialog[open]:not(.job)");
    this.#press = press;
    const hold = (/** @type {KeyboardEvent} */ event) => {
      if (!this.#isHolding || !this.#isOwn(event)) return;
      event.preventDefault();
      event.stopPropagation();
      // A key that is kept down must not go on long after it is let go.
      if (!event.repeat || this.#waiting.length === 0) this.#waiting.push(event);
    };
    addEventListener("keydown", hold, true);
  }

  /**
   * Holds keys during `work`. If that fails they are dropped, since they counted on it.
   * @param {() => Promise<boolean>} work
   */
  async during(work) {
    this.#isHolding = true;
    let isDone = false;
    try {
      isDone = await work();
    } finally {
      this.#isHolding = false;
      if (!isDone) this.#waiting = [];
    }
    for (let next; !this.#isHolding && (next = this.#waiting.shift()); ) {
      // Those after a key that asked a question, or left the screen, were typed blind.
      if (this.#isOwn(next)) this.#press(next);
    }
  }
}
