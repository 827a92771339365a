// A pack as its curve and its levels. Each change is made to its folder at once.

import { make } from "../../view/html/modules/dom.js";
import { counted, listed } from "../../view/html/modules/words.js";
import { about } from "./about.js";
import { Refusal, call } from "./api.js";
import { Curve } from "./curve.js";
import { job, toast } from "./dialogs.js";
import { edit } from "./drafts.js";
import { TypeAhead } from "./input-timing.js";
import { askWhereTo, exportPack, extendPack, insertBefore, removeSlot, replaceSlot, verifyPack } from "./pack-actions.js";
import { createPack, editPack } from "./pack.js";
import { addressOf, lastPartOf, leaving } from "./places.js";
import { formatName } from "./saving.js";
import { SlotGrid, listenForDrags, slotPanel } from "./slots.js";
import { box, bullets, button, icon, prose } from "./widgets.js";

/** @import { Pack } from "./pack.js" */

const MOST_LISTED_EDITS = 3;

export class Curator {
  /** @type {Pack | undefined} */
  #pack;
  #chosen = 0;
  #identity = box("identity");
  #byHand = box("notice");
  #curve = new Curve((place) => this.#choose(place));
  #grid = new SlotGrid();
  #panel = make("aside", { className: "slot", ariaLabel: "The chosen slot" });
  #typeAhead = new TypeAhead(
    (event) => this.element.isConnected && Boolean(this.#actionFor(event)),
    (event) => this.#actionFor(event)?.(),
  );
  #workbench;
  element = box("fills");

  constructor() {
    const bar = box(
      "bar",
      this.#identity,
      box("group", make("a", { className: "button", href: addressOf("curate") }, "All packs")),
      box(
        "group",
        button("Extend…", () => this.#revise(extendPack), { icon: "plus" }),
        button("Verify", () => this.#pack && verifyPack(this.#pack), { icon: "check" }),
        button("Export…", () => this.#revise(exportPack), { icon: "export", look: "primary" }),
      ),
    );
    this.#workbench = box("curate", bar, box("course", this.#byHand, this.#curve.element, this.#grid.element), this.#panel);
    const slots = this.#grid.element;
    slots.addEventListener("pointerdown", (event) => isOnTile(event) && this.#choose(this.#grid.placeAt(event), false));
    slots.addEventListener("dblclick", (event) => isOnTile(event) && this.#edit());
    slots.addEventListener("keydown", (event) => {
      const action = this.#actionFor(event);
      if (action) event.preventDefault();
      action?.();
    });
    listenForDrags(this.#grid, (from, to) => this.#move(from, to));
  }

  /** @param {string} [path] */
  async show(path) {
    if (path === undefined) return this.#showPacks();
    if (path !== this.#pack?.path) {
      this.element.replaceChildren();
      this.#chosen = 0;
    }
    const visit = leaving();
    try {
      this.#showPack(await job("Opening the pack", "pack/open", { path }));
      this.#choose(this.#chosen);
    } catch (error) {
      if (!visit.aborted) await this.#showPacks(error instanceof Refusal ? box("notice", make("p", {}, ...prose(error.message))) : "");
    }
  }

  /** @param {Node | string} [notice] */
  async #showPacks(notice = "") {
    /** @type {string[]} */
    const packs = await call("files/packs", {}, { signal: leaving() });
    const links = packs.map((path) => make("a", { className: "pack", href: addressOf("curate", path) }, icon("pack"), make("span", {}, path || about.folder)));
    const none = "A pack is a folder of solvable levels in playing order, each near a target and unlike the rest. There is none here yet.";
    const heading = box("heading", make("h2", {}, "Packs"), button("New pack…", () => createPack(), { icon: "plus", look: "primary" }));
    this.element.replaceChildren(box("scroller", box("sheet", notice, heading, links.length > 0 ? box("entries", ...links) : make("p", { className: "empty" }, none))));
  }

  /** @param {Pack} pack */
  #showPack(pack) {
    const { name, by, slots, exports, byHand } = (this.#pack = pack);
    if (!this.#workbench.isConnected) this.element.replaceChildren(this.#workbench);
    const exported = exports.length > 0 ? ` · exported as ${listed(exports.map(formatName))}` : "";
    const folder = lastPartOf(pack.path) || about.folder;
    const summary = `${folder === name ? "" : `${folder} · `}${counted(slots.length, "slot")} by ${by}${exported}`;
    this.#identity.replaceChildren(make("h1", { className: "name" }, name), box("whereabouts", make("span", { title: pack.path }, summary)));
    const accept = button("Accept the edits", () => this.#revise((pack) => editPack(pack, { kind: "accept" })), { look: "small" });
    const more = byHand.length > MOST_LISTED_EDITS ? [`and ${byHand.length - MOST_LISTED_EDITS} more`] : [];
    this.#byHand.replaceChildren(bullets([...byHand.slice(0, MOST_LISTED_EDITS), ...more]), accept);
    this.#byHand.hidden = byHand.length === 0;
    this.#curve.show(slots);
    this.#grid.show(slots, name);
    this.#choose(this.#chosen, false);
  }

  /**
   * @param {number} place
   * @param {boolean} [isFollowed] Whether to scroll to it.
   */
  #choose(place, isFollowed = true) {
    const slots = this.#pack?.slots ?? [];
    const chosen = (this.#chosen = Math.max(0, Math.min(place, slots.length - 1)));
    this.#curve.mark(chosen);
    this.#grid.mark(chosen, isFollowed);
    const actions = {
      edit: () => this.#edit(),
      replace: () => this.#revise((pack) => replaceSlot(pack, chosen)),
      insert: () => this.#revise((pack) => insertBefore(pack, chosen)),
      move: async () => this.#pack && this.#move(chosen, (await askWhereTo(this.#pack, chosen)) ?? chosen),
      remove: () => this.#revise((pack) => removeSlot(pack, chosen)),
    };
    this.#panel.replaceChildren(...slotPanel(slots[chosen], chosen, actions));
  }

  /**
   * Where a change does not go through, the folder is read again: it may have changed meanwhile.
   * @param {(pack: Pack) => Promise<Pack | undefined>} change
   */
  async #revise(change) {
    const before = this.#pack;
    if (!before) return undefined;
    let after;
    try {
      after = await change(before);
    } finally {
      this.#grid.preview();
      const now = after ?? (await call("pack/open", { path: before.path }));
      if (this.#workbench.parentNode && this.#pack?.path === before.path) this.#showPack(now);
      this.#grid.element.focus({ preventScroll: true });
    }
    return after;
  }

  /**
   * @param {number} from
   * @param {number} to
   * @param {boolean} [isUndoing]
   */
  async #move(from, to, isUndoing = false) {
    if (to === from || !this.#pack?.slots[to]) return;
    await this.#typeAhead.during(async () => {
      const moved = await this.#revise((pack) => editPack(pack, { kind: "move", from: from + 1, to: to + 1 }));
      if (!moved) return false;
      this.#choose(to);
      const undo = button("Undo", () => moved.stamp === this.#pack?.stamp && this.#move(to, from, true), { look: "small" });
      toast(`Moved slot ${from + 1} to slot ${to + 1}`, { action: isUndoing ? undefined : undo });
      return true;
    });
  }

  #edit() {
    const { level, bookmark } = this.#pack?.slots[this.#chosen] ?? {};
    if (this.#pack && level && bookmark) edit(level.drawing, { path: this.#pack.path, isPack: true, bookmark, reading: {} });
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {(() => void) | undefined}
   */
  #actionFor({ key, altKey }) {
    const [chosen, { columns }, last] = [this.#chosen, this.#grid, (this.#pack?.slots.length ?? 0) - 1];
    const to = { ArrowLeft: chosen - 1, ArrowRight: chosen + 1, ArrowUp: chosen - columns, ArrowDown: chosen + columns, Home: 0, End: last }[key];
    if (to !== undefined) return altKey ? () => void this.#move(chosen, Math.max(0, Math.min(to, last))) : () => this.#choose(to);
    return { Enter: () => this.#edit(), Delete: () => void this.#revise((pack) => removeSlot(pack, chosen)) }[key];
  }
}

/** @param {Event} event */
function isOnTile({ target }) {
  return target instanceof Element && target.closest(".tile") !== null;
}
