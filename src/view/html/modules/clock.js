// The time that a player has spent looking at a level.

export class Clock {
  #counted = 0;
  /**
   * When it last began to run, if it is running.
   * @type {number | undefined}
   */
  #since;
  #isPaused = false;

  constructor() {
    document.addEventListener("visibilitychange", () => this.#update());
  }

  get seconds() {
    this.#update();
    return this.#counted / 1000;
  }

  restart() {
    [this.#counted, this.#since] = [0, undefined];
    this.#update();
  }

  /** @param {boolean} isPaused */
  setPaused(isPaused) {
    this.#isPaused = isPaused;
    this.#update();
  }

  #update() {
    const now = performance.now();
    this.#counted += now - (this.#since ?? now);
    this.#since = this.#isPaused || document.hidden ? undefined : now;
  }
}
