// Keeping the editor's findings up with its drawing. An answer to an earlier drawing is dropped.

import { make } from "../../view/html/modules/dom.js";
import { Latest, Refusal, isCancelled } from "./api.js";
import { inspection } from "./assessment.js";
import { Meter } from "./dialogs.js";
import { box } from "./widgets.js";

/** @import { Objective } from "../../view/html/modules/grid.js" */
/** @import { Actions, Assessment, Finished } from "./assessment.js" */
/** @import { Board } from "./board.js" */
/** @import { Drawing } from "./drawing.js" */

/** @typedef {{drawing: Drawing, objective: Objective}} Question */

/** A search cannot be stopped halfway, so the long ones begin only once the brush has rested this long. */
const REST_MILLISECONDS = 200;

export class Findings {
  element = box("findings");
  /** It shows only while a forecast is slow to come. */
  meter = new Meter();
  #board;
  #actions;
  #onAnswer;
  /** The verdict, and after it the review and the repair. */
  #assessments = new Latest();
  #forecasts = new Latest();
  /** @type {Assessment | undefined} */
  #assessment;
  /** @type {Promise<unknown>} */
  #answered = Promise.resolve();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #resting;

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

  /** The last answer, which may be of an earlier drawing. */
  get latest() {
    return this.#assessment;
  }

  /** The assessment of the drawing that was last asked about. Its review and repair may be still to come. */
  async settled() {
    for (let waited; waited !== this.#answered; ) await (waited = this.#answered);
    return this.#assessment;
  }

  /**
   * @param {Question} question
   * @param {boolean} wantsForecast
   */
  ask(question, wantsForecast) {
    clearTimeout(this.#resting);
    this.#forecasts.cancel();
    this.#board.forecast([], null);
    this.#setBusy(true);
    this.#answered = this.#assess(question, wantsForecast).catch((error) => this.#fail(error));
  }

  /**
   * @param {Question} question
   * @param {boolean} wantsForecast
   */
  async #assess(question, wantsForecast) {
    /** @type {Assessment} */
    const assessment = await this.#assessments.call("level/assess", question);
    this.#board.explain(assessment);
    this.#show(assessment, inspection(assessment, this.#actions));
    if (assessment.state === "unfinished" || assessment.state === "undecided") return;
    const goOn = () => {
      if (wantsForecast) void this.#forecast(question, assessment.card.par);
      this.#complete(assessment, question).catch((error) => this.#fail(error));
    };
    if (assessment.isPlain) goOn();
    else this.#resting = setTimeout(goOn, REST_MILLISECONDS);
  }

  /**
   * Asks for the parts that did not come with the verdict.
   * @param {Finished} assessment
   * @param {Question} question
   */
  async #complete(assessment, question) {
    if (!assessment.review) {
      assessment.review = await this.#assessments.call("level/review", question);
      this.#update(assessment);
    }
    if (assessment.state === "unsolvable" && assessment.repair === undefined) {
      assessment.repair = await this.#assessments.call("level/repair", question);
      this.#update(assessment);
    }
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

  /**
   * The parts that have not changed stay, as the user may be clicking one.
   * @param {Assessment} assessment
   */
  #update(assessment) {
    this.#board.explain(assessment);
    const parts = inspection(assessment, this.#actions);
    const shown = [...this.element.childNodes];
    let kept = 0;
    while (kept < parts.length && parts[kept].isEqualNode(shown[kept] ?? null)) kept += 1;
    for (const old of shown.slice(kept)) old.remove();
    this.element.append(...parts.slice(kept));
  }

  /** @param {boolean} isBusy */
  #setBusy(isBusy) {
    this.element.ariaBusy = this.#board.element.ariaBusy = String(isBusy);
  }
}
