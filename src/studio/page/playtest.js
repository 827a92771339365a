// Playing the level, or stepping through its best route, in the board's place.

import { PlayArea } from "../../view/html/modules/play-area.js";
import { RoutePlayer } from "./route-player.js";
import { box } from "./widgets.js";

/** @import { Card } from "../../view/html/modules/grid.js" */

export class Playtest {
  #game = box("");
  #route = new RoutePlayer(() => this.stop());
  element = box("playtest-area", this.#game, this.#route.element);
  #onChange;
  /** @type {PlayArea | undefined} */
  #area;
  /** @type {"play" | "watch" | undefined} */
  mode;

  /** @param {() => void} onChange Called when it begins and when it ends. */
  constructor(onChange) {
    this.#onChange = onChange;
    this.element.hidden = true;
  }

  /** @param {Card} card */
  play(card) {
    this.#enter("play");
    this.#area ??= new PlayArea(this.#game, card, { onAttempt() {}, onward: () => this.stop() });
    this.#area.begin(card, "Back to editing");
    this.#area.focus();
  }

  /** @param {Card} card */
  watch(card) {
    this.#enter("watch");
    this.#route.begin(card);
  }

  stop() {
    if (this.mode) this.#enter(undefined);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.key === "Escape") this.stop();
    else if (this.mode === "play") this.#area?.press(event);
    else this.#route.press(event);
  }

  /** @param {Playtest["mode"]} mode */
  #enter(mode) {
    this.#route.end();
    this.#area?.restart();
    this.mode = mode;
    this.element.hidden = !mode;
    this.#game.hidden = mode !== "play";
    this.#route.element.hidden = mode !== "watch";
    this.#onChange();
  }
}
