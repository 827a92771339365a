// Undo and redo, over states that never change.

const MOST_STEPS = 500;

/** @template State */
export class History {
  #states;
  #place = 0;

  /** @param {State} first */
  constructor(first) {
    this.#states = [first];
  }

  get now() {
    return this.#states[this.#place];
  }

  get canUndo() {
    return this.#place > 0;
  }

  get canRedo() {
    return this.#place < this.#states.length - 1;
  }

  /** @param {State} state */
  add(state) {
    this.#states = [...this.#states.slice(0, this.#place + 1), state].slice(-MOST_STEPS);
    this.#place = this.#states.length - 1;
  }

  undo() {
    if (this.canUndo) this.#place -= 1;
  }

  redo() {
    if (this.canRedo) this.#place += 1;
  }
}
