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
