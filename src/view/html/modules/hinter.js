// Hints, found on a thread of their own so that a large level never freezes the page.

import { adviceOn } from "./advice.js";
import { pageData } from "./dom.js";
import { engineModule } from "./engine.js";

/** @import { Advice, Question } from "./advice.js" */
/** @import { Game } from "./game.js" */

export class Hinter {
  /** @type {string | undefined} */
  #address;
  /**
   * Each search has its own, since only its end stops a search and gives the memory back.
   * @type {Worker | undefined}
   */
  #worker;

  /**
   * Calls `onAdvice`, at once or later, unless it is cancelled or asked again first.
   * @param {Game} game One that is not won.
   * @param {(advice: Advice) => void} onAdvice
   */
  ask(game, onAdvice) {
    this.cancel();
    if (game.grid.card.verdict === "unsolvable") return onAdvice({ kind: "unsolvable" });
    if (game.nextOnRoute) return onAdvice({ kind: "play", move: game.nextOnRoute });

    /** @type {Question} */
    const question = { module: engineModule(), text: game.grid.text, moves: game.moves };
    this.#address ??= URL.createObjectURL(new Blob([pageData("hint-worker")], { type: "text/javascript" }));
    const worker = new Worker(this.#address);
    this.#worker = worker;
    const answer = (/** @type {() => Advice} */ advice) => {
      if (worker !== this.#worker) return;
      this.cancel();
      onAdvice(advice());
    };
    worker.addEventListener("message", ({ data }) => answer(() => data));
    // A site that hosts the page may forbid workers, which fails as a plain event. A search that
    // crashed, for want of memory, is not tried again.
    worker.addEventListener("error", (event) => answer(() => (event.message ? { kind: "undecided" } : adviceOn(question))));
    worker.postMessage(question);
  }

  cancel() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
