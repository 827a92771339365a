// A level to play: its clock, its keys and swipes, its board and its win screen. Whoever shows it chooses
// the levels, hands it the keys, and keeps the attempts.

import { listenForSwipes, meaningOf } from "./controls.js";
import { find, make } from "./dom.js";
import { Game } from "./game.js";
import { Grid, movesOf } from "./grid.js";
import { Hinter } from "./hinter.js";
import { goalOf, legendOf, rulesOf } from "./legend.js";
import { resultLine, starsFor, statusLine, verdict } from "./scoring.js";
import { Stage, replayBestRoute } from "./stage.js";
import { counted, listed } from "./words.js";

/** @import { Advice } from "./advice.js" */
/** @import { Stop } from "./game.js" */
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

const MOVE_NAMES = { D: "go down", L: "go left", R: "go right", U: "go up", W: "wait a turn" };

const AREA_MARKUP = `
<div id="status"></div>
<details id="rules" hidden><summary></summary><ul class="rules"></ul></details>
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
  #hinter = new Hinter();
  /** How many more moves a hint has said to undo. */
  #undos = 0;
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
    listenForSwipes(this.#part("#board"), (move) => this.#move(move));
    this.#part("#rules ul").addEventListener("click", () => this.#uncover());
    root.addEventListener("click", (event) => this.#clicked(event));
  }

  get grid() {
    return this.#game.grid;
  }

  /**
   * @param {Card} card
   * @param {string} onward What the button says that leads on from a win.
   * @param {string[]} [newRules] The names of the rules to explain unasked. Without it, all are.
   */
  begin(card, onward, newRules) {
    this.#part("[data-action=onward]").textContent = onward;
    const grid = card === this.grid.card ? this.grid : new Grid(card);
    this.#part(".legend").replaceChildren(...legendOf([grid]));
    for (const button of this.#root.querySelectorAll("[data-move=W]")) button.remove();
    if (grid.level.hasMovers) {
      // The style sheet shows the pad's on a touch screen, and the other elsewhere.
      this.#part("#pad").insertAdjacentHTML("beforeend", `<button data-move="W">Wait</button>`);
      this.#part(".tools").insertAdjacentHTML("afterbegin", `<button id="wait" data-move="W">Wait</button>`);
    }
    this.#explain(grid, newRules);
    this.restart(grid);
  }

  /**
   * @param {Grid} grid
   * @param {string[] | undefined} newRules
   */
  #explain(grid, newRules) {
    const names = grid.level.rules().map(({ name }) => name);
    const told = newRules?.length ? newRules : names;
    const topics = told.includes("chasers") ? told.filter((name) => name !== "chaser-speed") : told;
    const words = listed(topics.map((name) => name.replace("-", " ")));
    this.#part("#rules summary").textContent = `${newRules?.length ? "New" : "Rules"}: ${words}`;
    this.#part("#rules ul").replaceChildren(...rulesOf(grid, newRules));
    Object.assign(this.#part("#rules"), { hidden: names.length === 0, open: (newRules ?? names).length > 0 });
  }

  /** On a small screen the rules lie over the level, and give way once the player goes on. */
  #uncover() {
    if (getComputedStyle(this.#part("#rules ul")).position === "absolute") this.#part("#rules").removeAttribute("open");
  }

  /** Begins afresh. An attempt that was under way is given up. */
  restart(grid = this.grid) {
    if (!this.#game.isOver && this.#game.figures.steps > 0) this.#record("quit");
    this.#game.free();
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
    else if (move && (move !== "W" || this.grid.level.hasMovers)) this.#move(move);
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
    else if (action === "hint") this.#hint();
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
    this.#uncover();
    const stop = game.move(move);
    if (game.killer) {
      this.#record("died");
      const { kind, name } = game.killer;
      this.#show(`${kind === "hazard" ? `Killed by the ${name}` : `Caught by a ${kind}`}. Undo, or restart.`, { mood: "died" });
    } else if (game.isWon) {
      this.#part("#result p").textContent = resultLine(game, this.#record("won").seconds);
      this.#showResult();
    } else {
      this.#show(whyStopped(game, move, stop) ?? goalOf(game.grid));
    }
  }

  #undo() {
    if (this.#game.isWon) return;
    const undos = this.#undos;
    this.#game.undo();
    if (undos > 1) this.#advise({ kind: "undo", undos: undos - 1 });
    else this.#show(undos === 1 ? "From here it can be won." : goalOf(this.grid));
  }

  #hint() {
    const game = this.#game;
    if (game.isWon) return;
    this.#uncover();
    this.#show("Looking for the best move…");
    this.#hinter.ask(game, (advice) => {
      if (advice.kind === "play" || advice.kind === "undo") game.countHint();
      this.#advise(advice);
    });
  }

  /** @param {Advice} advice */
  #advise(advice) {
    if (advice.kind === "play") {
      this.#show(`Hint: ${MOVE_NAMES[advice.move]}.`, { hint: advice.move });
    } else if (advice.kind === "undo") {
      this.#show(`Hint: this position is lost. Undo ${counted(advice.undos, "move")}.`, { mood: "died" });
      this.#undos = advice.undos;
    } else if (advice.kind === "unsolvable") {
      this.#show("This level cannot be won.");
    } else {
      this.#show("No hint: from here there are too many positions to search.");
    }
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
    this.#hinter.cancel();
    this.#undos = 0;
    this.#stopReplay?.();
    this.#stopReplay = undefined;
    this.#part("#result").hidden = true;
    // A narrow status breaks between its figures, and never within one.
    const figures = statusLine(this.#game).split(/(?<=·) /);
    this.#part("#status").replaceChildren(...figures.flatMap((figure) => [" ", make("span", {}, figure)]).slice(1));
    const line = this.#part("#message");
    // A screen reader says the line each time that it is set.
    if (line.textContent !== message) Object.assign(line, { textContent: message, className: mood });
    // The result of a win waits for the last slide.
    this.#part("#result").style.setProperty("--turn", `${this.#stage.show(this.#game, { hint })}ms`);
  }

  /** @param {"won" | "died" | "quit"} outcome */
  #record(outcome) {
    const { grid, figures, hints, score } = this.#game;
    const steps = figures.steps + Number(outcome === "died");
    const attempt = { id: grid.card.id, outcome, steps, seconds: this.#clock.seconds, hints, score };
    this.#listener.onAttempt(attempt);
    return attempt;
  }
}

/**
 * Why `move` could not be made, unless that is plain to see.
 * @param {Game} game
 * @param {Move} move
 * @param {Stop | undefined} stop
 */
function whyStopped({ grid, scene }, move, stop) {
  if (stop === "gate") return `The gate is shut: find the ${grid.tile(grid.beside(scene.square, move) ?? 0).colour} key.`;
  if (stop === "arrow") return "The arrow points another way.";
  if (stop === "lock") return "The lock needs a small key.";
  if (stop !== "door") return undefined;
  const needsAll = grid.level.keysNeeded === grid.keys.length;
  return `The door is closed until ${needsAll ? "every key is held" : `you hold ${counted(scene.keysMissing, "more key")}`}.`;
}
