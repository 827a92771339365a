// Playing the level, or watching its best route walked, in the board's place.

import { Grid } from "../../view/html/modules/grid.js";
import { PlayArea } from "../../view/html/modules/play-area.js";
import { Stage, replayBestRoute } from "../../view/html/modules/stage.js";
import { box } from "./widgets.js";

/** @import { Card } from "../../view/html/modules/grid.js" */

export class Playtest {
  #game = box("");
  #theatre = box("theatre");
  element = box("playtest-area", this.#game, this.#theatre);
  #stage = new Stage(this.#theatre);
  #onChange;
  /** @type {PlayArea | undefined} */
  #area;
  /** @type {(() => void) | undefined} */
  #stopWalk;
  /** @type {"play" | "watch" | undefined} */
  mode;

  /** @param {() => void} onChange Called when it begins and when it ends. */
  constructor(onChange) {
    this.#onChange = onChange;
    this.element.hidden = true;
    this.#theatre.addEventListener("click", () => this.stop());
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
    this.#stopWalk = replayBestRoute(new Grid(card), this.#stage, () => this.stop());
  }

  stop() {
    if (this.mode) this.#enter(undefined);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.key === "Escape") this.stop();
    else if (this.mode === "play") this.#area?.press(event);
  }

  /** @param {Playtest["mode"]} mode */
  #enter(mode) {
    this.#stopWalk?.();
    this.#area?.restart();
    this.mode = mode;
    [this.element.hidden, this.#game.hidden, this.#theatre.hidden] = [!mode, mode !== "play", mode !== "watch"];
    this.#onChange();
  }
}
