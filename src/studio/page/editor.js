// The editor: a draft on the board, with its tools on one side and its findings on the other.

import { make } from "../../view/html/modules/dom.js";
import { about } from "./about.js";
import { cardOf } from "./assessment.js";
import { Board, Layers } from "./board.js";
import { ask, warnOf } from "./dialogs.js";
import { descends } from "./draft.js";
import { allDrafts, draftCalled, drafts, holdsWork, keep, newDraft } from "./drafts.js";
import { FLOOR, Surface, blankDrawing, isSame } from "./drawing.js";
import { EditorBar, keysHelp } from "./editor-bar.js";
import { Findings } from "./findings.js";
import { addToPack } from "./pack.js";
import { Painter } from "./painting.js";
import { Palette } from "./palette.js";
import { addressOf, go, leaving } from "./places.js";
import { Playtest } from "./playtest.js";
import { RulesForm } from "./rules-form.js";
import { save, saveAs } from "./saving.js";
import { chooseSize, chooseVariant, turned } from "./transforms.js";
import { box, choice, field, iconButton } from "./widgets.js";

/** @import { Draft } from "./drafts.js" */
/** @import { Drawing } from "./drawing.js" */
/** @import { Work } from "./painting.js" */
/** @import { Turn } from "./transforms.js" */

// Undo and redo, over states that never change.

const MOST_STEPS = 500;

/** @template State */
class History {
  #states;
  #place = 0;

  /** @param {State} first */
  constructor(first) {
    this.#states = [first];
  }

  get now() {
    return this.#states[this.#place];
  }

  get canUndo() {
    return this.#place > 0;
  }

  get canRedo() {
    return this.#place < this.#states.length - 1;
  }

  /** @param {State} state */
  add(state) {
    this.#states = [...this.#states.slice(0, this.#place + 1), state].slice(-MOST_STEPS);
    this.#place = this.#states.length - 1;
  }

  undo() {
    if (this.canUndo) this.#place -= 1;
  }

  redo() {
    if (this.canRedo) this.#place += 1;
  }
}

const ZOOM_STEP = 1.5;

export class Editor {
  /** @type {Draft | undefined} */
  #draft;
  /** @type {History<Work>} */
  #history = new History({ drawing: blankDrawing(), locked: /** @type {number[]} */ ([]) });
  /** What is on the board, which during a stroke is ahead of the history. */
  #shown = this.#history.now;

  #board = new Board();
  #palette = new Palette((turn) => this.#turn(turn));
  #readout = make("output", { className: "soft" });
  #layers = new Layers(this.#board.element, () => this.#solve());
  #playtest = new Playtest(() => this.#showState());
  #objective = choice("objective", about.objectives);
  #rules = new RulesForm((changes) => this.#change(changes));

  #painter = new Painter(this.#board, this.#palette, {
    work: () => this.#history.now,
    preview: (work) => this.#preview(work),
    commit: (work) => this.#commit(work),
    point: (square) => this.#describe(square),
  });

  #findings = new Findings(
    this.#board,
    {
      spotlight: (squares) => this.#board.spotlight(squares),
      takeBrush: (symbol) => this.#palette.choose(symbol),
      repair: () => this.#repair(),
      findVariant: (wish) => this.#findVariant(wish),
    },
    () => this.#showState(),
  );

  #bar = new EditorBar({
    rename: (name) => this.#change({ name }),
    undo: () => this.#travel("undo"),
    redo: () => this.#travel("redo"),
    resize: async () => this.#commit(await chooseSize(this.#history.now)),
    watch: () => this.#togglePlaytest("watch"),
    play: () => this.#togglePlaytest("play"),
    addToPack: () => addToPack(this.#history.now.drawing, { recipe: this.#draft?.recipe, objective: this.#chosenObjective }),
    saveAs: () => this.#save(saveAs),
    save: () => this.#save(save),
  });

  element;

  constructor() {
    const zoom = (/** @type {number} */ factor) => () => this.#board.zoomBy(factor);
    const help = make("button", { className: "square", title: "Keys", onclick: () => ask("Keys", [keysHelp()], []) }, "?");
    const foot = box("foot", this.#layers.element, this.#findings.meter.element, this.#readout, box("group", iconButton("minus", "Zoom out (-)", zoom(1 / ZOOM_STEP)), iconButton("plus", "Zoom in (+)", zoom(ZOOM_STEP)), help));
    const rules = box("pair settings", field("Best route", this.#objective), ...this.#rules.fields);
    const inspector = make("aside", { className: "inspector", ariaLabel: "What the solver finds" }, rules, this.#findings.element);
    this.element = box("editor", this.#bar.element, this.#palette.element, box("easel", this.#board.element, this.#playtest.element, this.#layers.forecastKey, foot), inspector);

    this.#objective.addEventListener("change", () => {
      this.#playtest.stop();
      this.#store();
      this.#solve();
    });
    drafts.addEventListener("change", () => this.element.isConnected && this.#catchUp());
    addEventListener("keydown", (event) => this.element.isConnected && !document.querySelector("dialog[open]") && this.#press(event));
  }

  /** @param {string | undefined} id */
  show(id) {
    const draft = id ? draftCalled(id) : undefined;
    if (!draft) return go("edit", (allDrafts()[0] ?? newDraft(blankDrawing(), null)).id, { replace: true });
    if (draft.id !== this.#draft?.id || !isSameWork(draft, this.#history.now)) {
      this.#history = new History({ drawing: draft.drawing, locked: draft.locked });
      this.#board.clear();
      this.#findings.element.replaceChildren();
      this.#board.zoomBy(0);
    }
    this.#draft = draft;
    this.#objective.value = draft.objective;
    this.#shown = this.#history.now;
    this.#board.draw(this.#shown.drawing, this.#shown.locked);
    this.#solve();
    this.#showDraft(draft);
  }

  hide() {
    this.#playtest.stop();
  }

  get #chosenObjective() {
    return about.objectives[this.#objective.selectedIndex];
  }

  /** Shows what another tab has done to the draft, as one more step that can be undone. */
  #catchUp() {
    const draft = this.#draft;
    const latest = draft && draftCalled(draft.id);
    if (!draft || !latest || latest.at === draft.at) return;
    if (!descends(latest, draft) && (holdsWork(draft) || descends(draft, latest))) return this.#store();
    const work = { drawing: latest.drawing, locked: latest.locked };
    this.#painter.cancel();
    if (!isSameWork(work, this.#history.now)) this.#history.add(work);
    this.#objective.value = Object.assign(draft, latest).objective;
    this.#preview(this.#history.now);
    this.#solve();
    this.#showDraft(draft);
  }

  /** @param {Work} work */
  #preview(work) {
    if (work === this.#shown) return;
    // A new name changes no finding, and to show them afresh would swallow the click that ended it.
    const isRedrawn = !isSame({ ...work.drawing, name: this.#shown.drawing.name }, this.#shown.drawing);
    this.#playtest.stop();
    this.#shown = work;
    // The solver works while the board is drawn.
    if (isRedrawn) this.#solve();
    this.#board.draw(work.drawing, work.locked);
  }

  /** @param {Work | undefined} work */
  #commit(work) {
    if (!work) return;
    if (!isSameWork(work, this.#history.now)) this.#history.add(work);
    this.#preview(work);
    this.#store();
  }

  /** @param {Partial<Drawing> | undefined} changes */
  #change(changes) {
    const { drawing, locked } = this.#history.now;
    if (changes) this.#commit({ drawing: { ...drawing, ...changes }, locked });
  }

  /** @param {"undo" | "redo"} way */
  #travel(way) {
    this.#painter.cancel();
    this.#history[way]();
    this.#preview(this.#history.now);
    this.#store();
  }

  #solve() {
    this.#findings.ask({ drawing: this.#shown.drawing, objective: this.#chosenObjective }, this.#layers.showsForecast);
  }

  #store() {
    const [draft, { drawing, locked }] = [this.#draft, this.#history.now];
    if (!draft) return;
    const { id } = draft;
    keep(Object.assign(draft, { drawing, locked, objective: this.#chosenObjective, isUnsaved: !isSame(drawing, draft.clean) }));
    if (draft.id !== id) history.replaceState(null, "", addressOf("edit", draft.id));
    this.#showDraft(draft);
  }

  /** @param {Draft} draft */
  #showDraft(draft) {
    this.#rules.show(draft.drawing);
    this.#bar.showDraft(draft, this.#history);
  }

  /** The findings, once they have come. It is cancelled if the user has left by then. */
  async #assessment() {
    const [visit, assessment] = [leaving(), await this.#findings.settled()];
    visit.throwIfAborted();
    return assessment;
  }

  async #repair() {
    const assessment = await this.#assessment();
    if (assessment?.state !== "unsolvable") return;
    const surface = new Surface(this.#history.now.drawing);
    for (const square of assessment.repair?.squares ?? []) surface.symbols[square] = FLOOR;
    this.#change(surface.drawing);
  }

  /** @param {Turn} turn */
  async #turn(turn) {
    const visit = leaving();
    let before, after;
    // A stroke or another turn may come while the server answers, and must not be lost.
    while (before !== this.#history.now) {
      before = this.#history.now;
      after = await turned(before, turn);
      visit.throwIfAborted();
    }
    this.#painter.cancel();
    this.#commit(after);
  }

  /** @param {"trickier" | "tighter"} wish */
  async #findVariant(wish) {
    const assessment = await this.#assessment();
    if (assessment?.state === "solvable") this.#change(await chooseVariant(wish, this.#history.now, assessment));
  }

  /** @param {"play" | "watch"} mode */
  async #togglePlaytest(mode) {
    const card = cardOf(await this.#assessment());
    if (this.#playtest.mode === mode) this.#playtest.stop();
    else if (card) this.#playtest[mode](card);
  }

  #showState() {
    const { mode } = this.#playtest;
    const assessment = this.#findings.latest;
    this.element.classList.toggle("playtesting", Boolean(mode));
    this.#bar.showState(assessment?.state, mode);
    if (assessment && "isPlain" in assessment) this.#layers.showForecastKey(assessment.isPlain);
  }

  /** @param {(draft: Draft) => ReturnType<typeof save>} saveIt */
  async #save(saveIt) {
    const [assessment, draft] = [await this.#assessment(), this.#draft];
    if (assessment?.state === "unfinished") {
      return warnOf([`No file can hold it yet, since ${assessment.lacks[0].message}. It is kept as unsaved work`]);
    }
    const [before, stored] = [this.#history.now, draft && (await saveIt(draft))];
    if (!this.#draft || !draft || !stored) return;
    Object.assign(this.#draft, { origin: stored.origin, clean: stored.drawing });
    // Another tab may have drawn on meanwhile.
    if (before !== this.#history.now) return this.#store();
    const isResized = stored.drawing.rows.join("").length !== draft.drawing.rows.join("").length;
    this.#commit({ drawing: stored.drawing, locked: isResized ? [] : draft.locked });
  }

  /** @param {number | undefined} square */
  #describe(square) {
    const { grid } = this.#board;
    if (square === undefined) return this.#readout.replaceChildren();
    const cost = grid.cost(square) > 1 ? `, cost ${grid.cost(square)}` : "";
    this.#readout.value = `${grid.place(square)} ${grid.tile(square).name}${cost}${this.#shown.locked.includes(square) ? ", pinned" : ""}`;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { target, shiftKey } = event;
    const [key, isCommand] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
    // A dropdown takes letters, but has no undo of its own.
    const isTyping = (target instanceof HTMLInputElement && target.type !== "range") || (target instanceof HTMLSelectElement && !isCommand);
    if (isCommand && key === "s") {
      // That takes in a name that is still being typed.
      if (isTyping) target.blur();
      void this.#save(shiftKey ? saveAs : save);
    } else if (isTyping || event.altKey) return;
    else if (this.#playtest.mode) return this.#playtest.press(event);
    else if (isCommand && (key === "z" || key === "y")) this.#travel(key === "y" || shiftKey ? "redo" : "undo");
    else if (isCommand) return;
    else if (["+", "=", "-"].includes(key)) this.#board.zoomBy(key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP);
    else if (!this.#palette.press(key)) return;
    event.preventDefault();
  }
}

/**
 * @param {Work} a
 * @param {Work} b
 */
function isSameWork(a, b) {
  return isSame(a.drawing, b.drawing) && String(a.locked) === String(b.locked);
}
