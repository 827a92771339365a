// The browser's storage, with whatever it refuses kept in memory for as long as the page is open.

export class Shelf {
  /** @type {Map<string, string>} */
  #refused = new Map();

  constructor() {
    this.set("keymaze:probe", true);
    this.isBlocked = this.#refused.size > 0;
    this.delete("keymaze:probe");
  }

  /** Whether anything will be lost when the page is closed. */
  get isLosing() {
    return this.isBlocked || this.#refused.size > 0;
  }

  /** @param {string} prefix */
  keys(prefix) {
    const keys = new Set([...(attempted(() => Object.keys(localStorage)) ?? []), ...this.#refused.keys()]);
    return [...keys].filter((key) => key.startsWith(prefix));
  }

  /**
   * Nothing, if it is not there or is damaged.
   * @param {string} key
   * @returns {any}
   */
  get(key) {
    return attempted(() => JSON.parse(this.#refused.get(key) ?? localStorage.getItem(key) ?? "")) ?? undefined;
  }

  /**
   * Tells whether the browser took it.
   * @param {string} key
   * @param {unknown} value
   */
  set(key, value) {
    try {
      localStorage.setItem(key, JSON.stringify(value));
      this.#refused.delete(key);
      return true;
    } catch {
      this.#refused.set(key, JSON.stringify(value));
      return false;
    }
  }

  /** @param {string} key */
  delete(key) {
    this.#refused.delete(key);
    attempted(() => localStorage.removeItem(key));
  }
}

/**
 * Where storage is blocked, even to name it throws.
 * @template Result
 * @param {() => Result} work
 */
function attempted(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}
