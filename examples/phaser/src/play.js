// The controls. Every rule, hint and verdict comes from keymaze.

import { Game } from "keymaze";
import Phaser from "phaser";
import { Board } from "./board.js";

/** @import { Entry } from "./load.js" */

const MOVES = { UP: "U", DOWN: "D", LEFT: "L", RIGHT: "R", SPACE: "W" };
const HINTS = { U: "Go up.", D: "Go down.", L: "Go left.", R: "Go right.", W: "Wait." };
const BASICS = "Take every key, then reach the door. Move with the arrow keys, or swipe. Space or a tap waits.";

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const menu = /** @type {HTMLSelectElement} */ (element("level"));

export class PlayScene extends Phaser.Scene {
  constructor() {
    super("play");
  }

  /** @param {{entries: Entry[]}} data */
  create({ entries }) {
    menu.append(...entries.map(({ title }) => new Option(title)));
    const play = new Play(this, entries);
    // Input waits for the last turn's animation, so no key is lost.
    let queue = Promise.resolve();
    /** @param {() => void | Promise<void>} action */
    const queued = (action) => () => (queue = queue.then(action));

    const keyboard = /** @type {Phaser.Input.Keyboard.KeyboardPlugin} */ (this.input.keyboard);
    keyboard.addCapture(Object.keys(MOVES));
    for (const [key, move] of Object.entries(MOVES)) keyboard.on(`keydown-${key}`, queued(() => play.move(move)));
    for (const [key, name] of /** @type {const} */ ([["Z", "undo"], ["R", "restart"], ["H", "hint"], ["N", "next"]])) {
      const action = queued(() => play[name]());
      keyboard.on(`keydown-${key}`, action);
      element(name).onclick = action;
    }
    menu.onchange = queued(() => play.restart());
    this.input.on("pointerup", (/** @type {Phaser.Input.Pointer} */ pointer) => {
      const move = pointer.getDistance() < 20 ? "W" : "RDLU"[Math.round(pointer.getAngle() / (Math.PI / 2)) & 3];
      queued(() => play.move(move))();
    });
  }
}

/** The level that the menu shows, being played. */
class Play {
  /**
   * @param {Phaser.Scene} scene
   * @param {Entry[]} entries
   */
  constructor(scene, entries) {
    this.scene = scene;
    this.entries = entries;
    this.game = new Game(this.entry.level);
    this.board = this.draw();
  }

  get entry() {
    return this.entries[menu.selectedIndex];
  }

  /** @param {string} move */
  async move(move) {
    const { blocked, events } = this.game.move(move);
    if (blocked) return;
    await this.board.animate(events);
    this.report();
  }

  undo() {
    if (this.game.undo()) this.redraw();
  }

  restart() {
    this.game = new Game(this.entry.level);
    this.redraw();
    menu.blur();
  }

  next() {
    menu.selectedIndex = (menu.selectedIndex + 1) % this.entries.length;
    this.restart();
  }

  hint() {
    const move = this.game.hint();
    if (move) this.report(HINTS[move]);
    else if (this.game.doomed) this.report(`Moves to undo: ${this.game.undosNeeded}.`);
  }

  redraw() {
    this.board.destroy();
    this.board = this.draw();
  }

  draw() {
    element("rules").textContent = [BASICS, ...this.game.level.rules.map((rule) => rule.text)].join("\n");
    this.report();
    return new Board(this.scene, this.game, this.entry.map);
  }

  report(hint = "") {
    const { won, dead, doomed, steps, par } = this.game;
    const verdict = won ? "You won!" : dead ? "You died." : doomed ? "There is no way to win from here." : "";
    element("status").textContent = `Steps: ${steps}. Par: ${par}. ${verdict} ${hint}`;
  }
}
