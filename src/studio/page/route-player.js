// The best route on a stage, to play, to pause, and to step through in both directions.

import { make, prefersReducedMotion } from "../../view/html/modules/dom.js";
import { Game } from "../../view/html/modules/game.js";
import { Grid, movesOf } from "../../view/html/modules/grid.js";
import { statusLine } from "../../view/html/modules/scoring.js";
import { Stage } from "../../view/html/modules/stage.js";
import { Trail } from "../../view/html/modules/trail.js";
import { box, button, icon, iconButton } from "./widgets.js";

/** @import { Card, Move } from "../../view/html/modules/grid.js" */

/** @type {Record<Move, string>} */
const MOVE_NAMES = { D: "down", L: "left", R: "right", U: "up", W: "wait" };
/** In milliseconds: a whole walk if its steps allow, the quickest and the slowest step, and the rest before the first. */
const PACE = { walk: 10_000, quickest: 40, slowest: 200, rest: 900 };

export class RoutePlayer {
  #theatre = box("theatre");
  #stage = new Stage(this.#theatre);
  #caption = make("output", { className: "soft" });
  #slider = make("input", { type: "range", name: "move", min: "0", ariaLabel: "Moves made", oninput: () => this.#seek(this.#slider.valueAsNumber) });
  #toggle = iconButton("play", "Play or pause (Space)", () => this.#playOrPause());
  /** @type {{game: Game, trail: Trail, moves: Move[]} | undefined} */
  #walk;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  element;

  /** @param {() => void} onLeave */
  constructor(onLeave) {
    const buttons = box(
      "group",
      iconButton("first", "To the start (Home)", () => this.#seek(0)),
      iconButton("back", "Step back (Left)", () => this.#seek(this.#made - 1)),
      this.#toggle,
      iconButton("forward", "Step forward (Right)", () => this.#seek(this.#made + 1)),
      iconButton("last", "To the end (End)", () => this.#seek(Infinity)),
    );
    this.element = box("route-player", this.#theatre, this.#caption, box("transport", buttons, this.#slider, button("Back to editing", onLeave)));
  }

  /**
   * It plays at once, unless the user wants no motion.
   * @param {Card} card
   */
  begin(card) {
    const grid = new Grid(card);
    const route = card.route ?? "";
    this.#walk = { game: new Game(grid), trail: new Trail(grid, route), moves: movesOf(route) };
    this.#slider.max = String(route.length);
    this.#seek(0);
    if (!prefersReducedMotion()) this.#playAfter(PACE.rest);
    this.#toggle.focus();
  }

  end() {
    this.#pause();
    this.#walk?.game.free();
    this.#walk = undefined;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { key, target, ctrlKey, metaKey } = event;
    const goal = { ArrowLeft: this.#made - 1, ArrowRight: this.#made + 1, Home: 0, End: Infinity }[key];
    if (ctrlKey || metaKey) return;
    if (goal !== undefined) this.#seek(goal);
    // On a button, Space presses that.
    else if (key === " " && !(target instanceof HTMLButtonElement)) this.#playOrPause();
    else return;
    event.preventDefault();
  }

  get #made() {
    return this.#walk?.game.figures.steps ?? 0;
  }

  #playOrPause() {
    if (this.#timer !== undefined) return this.#pause();
    if (!this.#walk?.game.isWon) return this.#playAfter(0);
    this.#seek(0);
    this.#playAfter(PACE.rest);
  }

  /** @param {number} milliseconds */
  #playAfter(milliseconds) {
    if (this.#timer === undefined) this.#toggle.replaceChildren(icon("pause"));
    this.#timer = setTimeout(() => this.#advance(), milliseconds);
  }

  #advance() {
    const time = this.#show(this.#made + 1);
    if (!this.#walk || this.#walk.game.isWon) return this.#pause();
    const { game, moves } = this.#walk;
    const delay = Math.max(PACE.quickest, Math.min(PACE.walk / moves.length, PACE.slowest));
    // A slide, or a turn with movers, is seen to its end.
    this.#playAfter(game.turn.length > 2 ? time + delay : delay);
  }

  #pause() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#toggle.replaceChildren(icon("play"));
  }

  /** @param {number} count */
  #seek(count) {
    this.#pause();
    this.#show(count);
  }

  /**
   * Shows the game after so many moves. Returns how long the last one's animation takes, in milliseconds.
   * @param {number} count
   */
  #show(count) {
    const walk = this.#walk;
    if (!walk) return 0;
    const { moves, trail } = walk;
    const goal = Math.max(0, Math.min(count, moves.length));
    // A win cannot be undone, and only a single step forward is animated.
    if (goal < this.#made || goal > this.#made + 1) {
      walk.game.free();
      walk.game = new Game(walk.game.grid);
    }
    for (const move of moves.slice(this.#made, goal)) walk.game.move(move);
    const place = goal === 0 ? "At the start" : `Move ${goal} of ${moves.length}: ${MOVE_NAMES[moves[goal - 1]]}`;
    this.#slider.value = String(goal);
    this.#slider.ariaValueText = place;
    this.#caption.replaceChildren(make("b", {}, place), make("span", {}, statusLine(walk.game)));
    return this.#stage.show(walk.game, { trail });
  }
}
