// A level that is being worked on, and how two states of it stand to each other.

import { about } from "./about.js";
import { fieldOf } from "./drawing.js";

/** @import { Objective } from "../../view/html/modules/grid.js" */
/** @import { Drawing } from "./drawing.js" */

/** @typedef {{place: number, level: number, file: number, hasCopies?: boolean}} Bookmark */
/** @typedef {{path: string, isPack: boolean, bookmark: Bookmark, reading: Record<string, string>}} Origin */
/** @typedef {{settings: [string, string][]}} RecipeRequest */

/**
 * @typedef {object} Draft
 * @property {1} version
 * @property {string} id
 * @property {number} at When it last changed.
 * @property {Record<string, number>} [clock] A version vector: when each tab last changed it.
 * @property {Drawing} drawing
 * @property {number[]} locked
 * @property {Objective} objective
 * @property {Origin | null} origin Where it is saved.
 * @property {RecipeRequest} [recipe] What made it, if it was generated.
 * @property {Drawing} clean As it was opened, or last saved.
 * @property {boolean} isUnsaved Whether it differs from that.
 */

const HALF_ID = 16;
const THIS_TAB = randomId().slice(HALF_ID);

export function randomId() {
  return crypto.randomUUID().replaceAll("-", "");
}

/** @param {Drawing} drawing */
export function objectiveOf(drawing) {
  return about.objectives.find((name) => name === fieldOf(drawing, "objective")) ?? about.objectives[0];
}

/**
 * Marks it as changed just now, by this tab.
 * @param {Draft} draft
 */
export function touch(draft) {
  const [clock, at] = [clockOf(draft), Math.max(Date.now(), draft.at + 1)];
  Object.assign(draft, { at, clock: { ...clock, [THIS_TAB]: at } });
}

/**
 * Whether `later` is `earlier`, or was made from it.
 * @param {Draft} later
 * @param {Draft} earlier
 */
export function descends(later, earlier) {
  const clock = clockOf(later);
  return Object.entries(clockOf(earlier)).every(([tab, at]) => clock[tab] >= at);
}

/**
 * Where a draft goes when another state has its id. One tab's later states go to the same place.
 * @param {Draft} draft
 */
export function branchId(draft) {
  const [tab] = Object.entries(clockOf(draft)).find(([, at]) => at === draft.at) ?? [""];
  const id = draft.id.slice(0, HALF_ID) + tab;
  return id === draft.id || !isId(id) ? randomId() : id;
}

/**
 * Whether the editor can open what a file or another page gave.
 * @param {any} draft
 * @returns {draft is Draft}
 */
export function isDraft(draft) {
  const isDrawing = (/** @type {any} */ { rows, hiddenCosts, fields, name }) =>
    rows[0].length > 0 && rows.every((/** @type {any} */ row) => typeof row === "string" && row.length === rows[0].length) &&
    [...hiddenCosts, ...fields].every(Array.isArray) && typeof name === "string";
  try {
    const { version, id, at, drawing, clean, locked, origin } = draft;
    const isPlaced = origin === null || (typeof origin.path === "string" && Boolean(origin.bookmark));
    return version === 1 && isId(id) && Number.isSafeInteger(at) && at >= 0 && isDrawing(drawing) && isDrawing(clean) && locked.every(Number.isInteger) && isPlaced;
  } catch {
    return false;
  }
}

/** @param {unknown} id */
function isId(id) {
  return typeof id === "string" && /^[a-z\d]{1,64}$/i.test(id);
}

/**
 * Drafts that were stored without a clock count as the work of one tab.
 * @param {Draft} draft
 * @returns {Record<string, number>}
 */
function clockOf({ clock, at }) {
  return clock ?? { first: at };
}
