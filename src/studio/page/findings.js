// Keeping the editor's findings up with its drawing. An answer to an earlier drawing is dropped.

import { make } from "../../view/html/modules/dom.js";
import { Latest, Refusal, isCancelled } from "./api.js";
import { cardOf, inspection } from "./assessment.js";
import { Meter } from "./dialogs.js";
import { box } from "./widgets.js";

/** @import { Objective } from "../../view/html/modules/grid.js" */
/** @import { Actions, Assessment } from "./assessment.js" */
/** @import { Board } from "./board.js" */
/** @import { Drawing } from "./drawing.js" */

/** @typedef {{drawing: Drawing, objective: Objective}} Question */

export class Findings {
  element = box("findings");
  /** It shows only while a forecast is slow to come. */
  meter = new Meter();
  #board;
  #actions;
  #onAnswer;
  #assessments = new Latest();
  #forecasts = new Latest();
  /** @type {Assessment | undefined} */
  #assessment;
  /** @type {Promise<unknown>} */
  #answered = Promise.resolve();

  /**
   * @param {Board} board
   * @param {Actions} actions
   * @param {() => void} onAnswer
   */
  constructor(board, actions, onAnswer) {
    this.#board = board;
    this.#actions = actions;
    this.#onAnswer = onAnswer;
    this.meter.element.hidden = true;
  }

  /** That of the last answer, which may be of an earlier drawing. */
  get state() {
    return this.#assessment?.state;
  }

  /** The assessment of the drawing that was last asked about. */
  async settled() {
    for (let waited; waited !== this.#answered; ) await (waited = this.#answered);
    return this.#assessment;
  }

  /**
   * @param {Question} question
   * @param {boolean} wantsForecast
   */
  ask(question, wantsForecast) {
    this.#forecasts.cancel();
    this.#board.forecast([], null);
    this.#setBusy(true);
    this.#answered = this.#assess(question).then(
      (card) => void (card && wantsForecast && this.#forecast(question, card.par)),
      (error) => this.#fail(error),
    );
  }

  /** @param {Question} question */
  async #assess(question) {
    /** @type {Assessment} */
    const assessment = await this.#assessments.call("level/assess", question);
    this.#board.explain(assessment);
    this.#show(assessment, inspection(assessment, this.#actions));
    return cardOf(assessment);
  }

  /**
   * @param {Question} question
   * @param {number | null} par
   */
  async #forecast(question, par) {
    const { meter } = this;
    const answer = this.#forecasts.call("level/what-if", question, (progress) => {
      meter.show(progress);
      meter.element.hidden = false;
    });
    this.#board.forecast(await answer.finally(() => (meter.element.hidden = true)), par);
  }

  /** @param {unknown} error */
  #fail(error) {
    if (isCancelled(error)) return;
    if (!(error instanceof Refusal)) throw error;
    this.#board.clear();
    this.#show(undefined, [make("p", { className: "soft" }, `No figures: ${error.message}.`)]);
  }

  /**
   * @param {Assessment | undefined} assessment
   * @param {Node[]} parts
   */
  #show(assessment, parts) {
    this.#assessment = assessment;
    this.element.replaceChildren(...parts);
    this.#setBusy(false);
    this.#onAnswer();
  }

  /** @param {boolean} isBusy */
  #setBusy(isBusy) {
    this.element.ariaBusy = this.#board.element.ariaBusy = String(isBusy);
  }
}
