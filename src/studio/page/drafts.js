// Levels that are being worked on. Each is kept in the browser at once, and while it has unsaved
// changes in the studio's folder too, where another browser or another port finds it.

import { about } from "./about.js";
import { Refusal, call, server, shelf } from "./api.js";
import { warnOf } from "./dialogs.js";
import { fieldOf } from "./drawing.js";
import { go } from "./places.js";

/** @import { Objective } from "../../view/html/modules/grid.js" */
/** @import { Drawing } from "./drawing.js" */

/** @typedef {{place: number, level: number, file: number, hasCopies?: boolean}} Bookmark */
/** @typedef {{path: string, isPack: boolean, bookmark: Bookmark, reading: Record<string, string>}} Origin */

/**
 * @typedef {object} Draft
 * @property {1} version
 * @property {string} id
 * @property {number} at When it last changed.
 * @property {Drawing} drawing
 * @property {number[]} locked
 * @property {Objective} objective
 * @property {Origin | null} origin Where it is saved.
 * @property {Drawing} clean As it was opened, or last saved.
 * @property {boolean} isUnsaved Whether it differs from that.
 */

/** @typedef {{draft: Draft, isSent: boolean}} Shelved */

const PREFIX = `keymaze:draft:${about.folderStamp}:`;
/** So many levels without changes are kept, for Back and for a reload. */
const MOST_CLEAN = 12;

let isSending = false;

/** @returns {Shelved[]} */
function shelved() {
  const all = shelf.keys(PREFIX).flatMap((key) => shelf.get(key) ?? []);
  return all.sort((a, b) => b.draft.at - a.draft.at);
}

/** The latest first. */
export function allDrafts() {
  return shelved().map(({ draft }) => draft);
}

/** @param {Draft} draft */
export function keep(draft) {
  const old = shelf.get(PREFIX + draft.id);
  draft.at = Math.max(Date.now(), draft.at + 1);
  shelf.set(PREFIX + draft.id, { draft, isSent: !draft.isUnsaved && (!old || (old.isSent && !old.draft.isUnsaved)) });
  void send();
}

/** @param {Draft} draft */
export async function discard({ id }) {
  await call("drafts/drop", { id });
  shelf.delete(PREFIX + id);
}

/**
 * Opens a level in the editor, with any changes that are waiting to be saved to it.
 * @param {Drawing} drawing
 * @param {Origin | null} [origin]
 */
export function edit(drawing, origin = null) {
  const isOfIt = (/** @type {Draft} */ { isUnsaved, origin: own }) =>
    isUnsaved && own && own.path === origin?.path && own.bookmark.level === origin.bookmark.level &&
    ((own.isPack && !own.bookmark.hasCopies && !origin.bookmark.hasCopies) || own.bookmark.place === origin.bookmark.place);
  go("edit", (allDrafts().find(isOfIt) ?? newDraft(drawing, origin)).id);
}

/**
 * @param {Drawing} drawing
 * @param {Origin | null} origin
 */
export function newDraft(drawing, origin) {
  for (const { draft } of shelved().filter(({ draft, isSent }) => isSent && !draft.isUnsaved).slice(MOST_CLEAN)) {
    shelf.delete(PREFIX + draft.id);
  }
  const id = crypto.randomUUID().replaceAll("-", "");
  const objective = about.objectives.find((name) => name === fieldOf(drawing, "objective")) ?? about.objectives[0];
  /** @type {Draft} */
  const draft = { version: 1, id, at: 0, drawing, locked: [], objective, origin, clean: drawing, isUnsaved: false };
  keep(draft);
  return draft;
}

/**
 * Tells the other drafts of a file that it was this studio that changed it.
 * @param {Origin} before
 * @param {Origin} after
 */
export function followSave(before, after) {
  for (const draft of allDrafts()) {
    const { path, bookmark } = draft.origin ?? {};
    if (path !== before.path || bookmark?.file !== before.bookmark.file || bookmark.place === before.bookmark.place) continue;
    bookmark.file = after.bookmark.file;
    keep(draft);
  }
}

/** Takes in what the folder has. What was sent there and is gone has been saved or discarded elsewhere. */
export async function fetchDrafts() {
  const before = shelved();
  /** @type {Draft[]} */
  const stored = (await call("drafts/list")).filter((/** @type {any} */ draft) => draft?.version === 1 && draft.drawing?.rows);
  for (const { draft, isSent } of before) {
    const isUntouched = shelf.get(PREFIX + draft.id)?.draft.at === draft.at;
    if (isSent && isUntouched && draft.isUnsaved && !stored.some(({ id }) => id === draft.id)) shelf.delete(PREFIX + draft.id);
  }
  for (const draft of stored) {
    if (draft.at > (shelf.get(PREFIX + draft.id)?.draft.at ?? 0)) shelf.set(PREFIX + draft.id, { draft, isSent: true });
  }
  void send();
}

/** Sends one at a time, so that an earlier state never overtakes a later one. */
async function send() {
  if (isSending) return;
  isSending = true;
  try {
    for (let next; (next = shelved().find(({ isSent }) => !isSent)?.draft); ) {
      await call(next.isUnsaved ? "drafts/keep" : "drafts/drop", { id: next.id, draft: next });
      if (shelf.get(PREFIX + next.id)?.draft.at === next.at) shelf.set(PREFIX + next.id, { draft: next, isSent: true });
    }
    isSending = false;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // A folder that cannot be written is told of once, and not at each stroke.
    if (error.kind === "lost") isSending = false;
    else warnOf([`Unsaved work is kept in this browser only: ${error.message}`]);
  }
}

server.addEventListener("found", () => void send());
addEventListener("beforeunload", (event) => {
  if (shelf.isLosing && shelved().some(({ isSent }) => !isSent)) event.preventDefault();
});
