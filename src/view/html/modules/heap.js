// A queue that gives its least item first.

/** @template Item */
export class Heap {
  /** @type {Item[]} */
  #items = [];
  #compare;

  /** @param {(a: Item, b: Item) => number} compare */
  constructor(compare) {
    this.#compare = compare;
  }

  /** @param {Item} item */
  push(item) {
    const items = this.#items;
    let place = items.length;
    while (place > 0 && this.#compare(item, items[(place - 1) >> 1]) < 0) {
      items[place] = items[(place - 1) >> 1];
      place = (place - 1) >> 1;
    }
    items[place] = item;
  }

  pop() {
    const items = this.#items;
    const least = items.at(0);
    const last = items.pop();
    if (last === undefined || items.length === 0) return least;
    let place = 0;
    for (let child = 1; child < items.length; child = 2 * place + 1) {
      if (child + 1 < items.length && this.#compare(items[child + 1], items[child]) < 0) child += 1;
      if (this.#compare(items[child], last) >= 0) break;
      items[place] = items[child];
      place = child;
    }
    items[place] = last;
    return least;
  }
}
