// A level to play: its clock, its keys and swipes, its board and its win screen. Whoever shows it chooses
// the levels, hands it the keys, and keeps the attempts.

import { find } from "./dom.js";
import { Game } from "./game.js";
import { Grid, movesOf } from "./grid.js";
import { Hinter } from "./hints.js";
import { goalOf, legendOf } from "./legend.js";
import { resultLine, starsFor, statusLine, verdict } from "./scoring.js";
import { Stage, replayBestRoute } from "./stage.js";

/** @import { Card, Move } from "./grid.js" */

// The time that a player has spent looking at a level.

class Clock {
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

/** @type {Record<string, Move | undefined>} */
const MOVE_KEYS = {
  arrowup: "U", w: "U", k: "U",
  arrowdown: "D", s: "D", j: "D",
  arrowleft: "L", a: "L", h: "L",
  arrowright: "R", d: "R", l: "R",
};

/** @type {Record<string, string | undefined>} */
const ACTION_KEYS = {
  u: "undo", z: "undo", backspace: "undo",
  "?": "hint", i: "hint",
  r: "restart", v: "watch", o: "overview",
  n: "next", p: "previous", m: "menu",
};

/** The pixels that a finger travels for each move. */
const SWIPE = 30;

/**
 * What a key asks for. One that is held down moves or undoes again, and does nothing else twice.
 * @param {KeyboardEvent} event
 * @returns {{move?: Move, action?: string}}
 */
export function meaningOf(event) {
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (isShortcut) return {};
  const key = event.key.toLowerCase();
  const action = event.repeat && ACTION_KEYS[key] !== "undo" ? undefined : ACTION_KEYS[key];
  return { move: MOVE_KEYS[key], action };
}

/**
 * Makes a move for each stretch that a finger or the mouse travels over `element`.
 * @param {HTMLElement} element
 * @param {(move: Move) => void} onMove
 */
function listenForSwipes(element, onMove) {
  /** @type {PointerEvent | undefined} */
  let last;
  element.addEventListener("pointerdown", (event) => {
    last = event;
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("lostpointercapture", ({ target }) => {
    if (target === element) last = undefined;
  });
  element.addEventListener("pointermove", (event) => {
    if (event.pointerId !== last?.pointerId) return;
    const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
    if (Math.hypot(dx, dy) < SWIPE) return;
    last = event;
    if (Math.abs(dx) > Math.abs(dy)) onMove(dx > 0 ? "R" : "L");
    else onMove(dy > 0 ? "D" : "U");
  });
}

/**
 * A row of a playtest file, with the figure that par is of.
 * @typedef {object} Attempt
 * @property {string} id The level's.
 * @property {string} outcome `won`, `died` or `quit`.
 * @property {number} steps
 * @property {number} seconds
 * @property {number} hints
 * @property {number} score
 */

const DIRECTION_NAMES = { D: "down", L: "left", R: "right", U: "up" };

const AREA_MARKUP = `
<div id="status"></div>
<div class="frame">
  <div id="board" tabindex="0" role="application" aria-label="The level. Arrow keys move."></div>
  <div id="result" hidden>
    <div class="stars" aria-hidden="true"></div><h2></h2><p class="soft"></p>
    <div class="row">
      <button class="primary" data-action="onward"></button>
      <button data-action="watch">Watch the best route</button>
      <button data-action="restart">Play again</button>
    </div>
  </div>
</div>
<p id="message" role="status"></p>
<div class="buttons">
  <div id="pad">
    <button data-move="U" aria-label="Up">↑</button><button data-move="L" aria-label="Left">←</button>
    <button data-move="D" aria-label="Down">↓</button><button data-move="R" aria-label="Right">→</button>
  </div>
  <div class="tools">
    <button id="undo" data-action="undo">Undo</button>
    <button id="restart" data-action="restart">Restart</button>
    <button id="hint" data-action="hint">Hint</button>
    <button id="map" data-action="overview">Map</button>
  </div>
</div>
<div class="legend soft"></div>`;

export class PlayArea {
  #root;
  #stage;
  #listener;
  #clock = new Clock();
  #game;
  #hinter;
  /** Counts what has been shown, so that a hint that comes too late is dropped. */
  #turn = 0;
  /** @type {(() => void) | undefined} */
  #stopReplay;

  /**
   * @param {HTMLElement} root
   * @param {Card} card The first level.
   * @param {{onAttempt: (attempt: Attempt) => void, onward: () => void}} listener
   */
  constructor(root, card, listener) {
    this.#root = root;
    this.#listener = listener;
    root.classList.add("play-area");
    root.innerHTML = AREA_MARKUP;
    this.#stage = new Stage(this.#part("#board"));
    this.#game = new Game(new Grid(card));
    this.#hinter = new Hinter(this.#game.grid);
    listenForSwipes(this.#part("#board"), (move) => this.#move(move));
    root.addEventListener("click", (event) => this.#clicked(event));
  }

  get grid() {
    return this.#game.grid;
  }

  /**
   * @param {Card} card
   * @param {string} onward What the button says that leads on from a win.
   */
  begin(card, onward) {
    this.#part("[data-action=onward]").textContent = onward;
    const grid = card === this.grid.card ? this.grid : new Grid(card);
    this.#part(".legend").replaceChildren(...legendOf([grid]));
    this.restart(grid);
  }

  /** Begins afresh. An attempt that was under way is given up. */
  restart(grid = this.grid) {
    if (!this.#game.isOver && this.#game.position.figures.steps > 0) this.#record("quit");
    if (grid !== this.grid) this.#hinter = new Hinter(grid);
    this.#game = new Game(grid);
    this.#clock.restart();
    this.#show(goalOf(grid));
  }

  /**
   * Stops the clock while something covers the level.
   * @param {boolean} isPaused
   */
  setPaused(isPaused) {
    this.#clock.setPaused(isPaused);
  }

  /** Takes the focus from any button, so that Enter and Space cannot press that again. */
  focus() {
    const isResultShown = !this.#part("#result").hidden;
    this.#part(isResultShown ? "[data-action=onward]" : "#board").focus({ preventScroll: true });
  }

  /**
   * Acts on a key, and returns whether it was one of its own.
   * @param {KeyboardEvent} event
   */
  press(event) {
    const { move, action } = meaningOf(event);
    if (this.#stopReplay && !event.repeat && (move || ["Enter", " ", "Escape"].includes(event.key))) this.#showResult();
    else if (move) this.#move(move);
    else if (!this.#act(action)) return false;
    event.preventDefault();
    this.focus();
    return true;
  }

  /** @param {string} selector */
  #part(selector) {
    return find(selector, HTMLElement, this.#root);
  }

  /** @param {MouseEvent} event */
  #clicked({ target, detail }) {
    const { move, action } = target instanceof HTMLButtonElement ? target.dataset : {};
    if (this.#stopReplay && action !== "restart" && action !== "overview") this.#showResult();
    else if (move) this.#move(movesOf(move)[0]);
    else this.#act(action);
    const isByKeyboard = detail === 0;
    if (!isByKeyboard || (target instanceof HTMLElement && target.offsetParent === null)) this.focus();
  }

  /** @param {string | undefined} action */
  #act(action) {
    if (action === "undo") this.#undo();
    else if (action === "restart") this.restart();
    else if (action === "hint") void this.#hint();
    else if (action === "watch") this.#watch();
    else if (action === "overview") this.#part("#board").classList.toggle("zoomed-out");
    else if (action === "onward") this.#listener.onward();
    else return false;
    return true;
  }

  /** @param {Move} move */
  #move(move) {
    const game = this.#game;
    if (game.isOver) return;
    const stopped = game.move(move);
    const name = stopped && game.grid.tile(stopped.square).name;
    if (stopped?.stop === "hazard") {
      this.#record("died");
      this.#show(`Killed by the ${name}. Undo, or restart.`, { mood: "died" });
    } else if (stopped?.stop === "gate") {
      this.#show(`The gate is shut: find the ${game.grid.tile(stopped.square).colour} key.`);
    } else if (stopped?.stop === "door") {
      this.#show("The door is closed until every key is held.");
    } else if (game.isWon) {
      this.#part("#result p").textContent = resultLine(game, this.#record("won").seconds);
      this.#showResult();
    } else {
      this.#show(goalOf(game.grid));
    }
  }

  #undo() {
    if (this.#game.isWon) return;
    this.#game.undo();
    this.#show(goalOf(this.grid));
  }

  async #hint() {
    const game = this.#game;
    if (game.isOver || game.grid.card.route === null) return;
    this.#show("Looking for the best move…");
    const turn = this.#turn;
    const isWanted = () => turn === this.#turn;
    const hint = game.nextOnRoute ?? (await this.#hinter.bestMove(game.position.player, isWanted));
    if (!hint || !isWanted()) return;
    game.countHint();
    this.#show(`Hint: go ${DIRECTION_NAMES[hint]}.`, { hint });
  }

  #watch() {
    if (!this.#game.isWon) return;
    this.#show("This is the best route. Tap the level or press Enter to go back.");
    this.#stopReplay = replayBestRoute(this.grid, this.#stage, () => this.#showResult());
  }

  #showResult() {
    const game = this.#game;
    this.#show(verdict(game), { mood: "won" });
    this.#part("#result .stars").textContent = starsFor(game.grid.card, game.score);
    this.#part("#result h2").textContent = verdict(game);
    this.#part("#result").hidden = false;
    this.focus();
  }

  /**
   * @param {string} message
   * @param {{mood?: string, hint?: Move}} [extras]
   */
  #show(message, { mood = "", hint } = {}) {
    this.#turn += 1;
    this.#stopReplay?.();
    this.#stopReplay = undefined;
    this.#part("#result").hidden = true;
    this.#part("#status").textContent = statusLine(this.#game);
    const line = this.#part("#message");
    // A screen reader says the line each time that it is set.
    if (line.textContent !== message) Object.assign(line, { textContent: message, className: mood });
    this.#stage.show(this.#game, { hint });
  }

  /** @param {"won" | "died" | "quit"} outcome */
  #record(outcome) {
    const { grid, position, hints, score } = this.#game;
    const steps = position.figures.steps + Number(outcome === "died");
    const attempt = { id: grid.card.id, outcome, steps, seconds: this.#clock.seconds, hints, score };
    this.#listener.onAttempt(attempt);
    return attempt;
  }
}
