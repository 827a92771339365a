// Where drafts are kept: in the browser at once, and while they hold work in the studio's folder too,
// where another browser or another port finds them. A state gives way only to one that was made from
// it. Where two have gone separate ways, both stay.

import { download } from "../../view/html/modules/dom.js";
import { about } from "./about.js";
import { Refusal, call, server, storage } from "./api.js";
import { showUnsent } from "./banner.js";
import { toast, warnOf } from "./dialogs.js";
import { draftsInCookies, removeFromCookies, saveInCookies } from "./draft-cookies.js";
import { branchId, descends, isDraft, objectiveOf, randomId, touch } from "./draft.js";
import { go } from "./places.js";
import { button } from "./widgets.js";

/** @import { Drawing } from "./drawing.js" */

/** @typedef {import("./draft.js").Bookmark} Bookmark */
/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./draft.js").Origin} Origin */
/** @typedef {import("./draft.js").RecipeRequest} RecipeRequest */
/** @typedef {{draft: Draft, isSent: boolean}} Stored */

const PREFIX = `keymaze:draft:${about.folderStamp}:`;
/** So many levels without changes are kept, for Back, for a reload and for their objective. */
const MOST_CLEAN = 24;

/** It reports each `change`, whichever tab made it. */
export const drafts = new EventTarget();

/**
 * The `at` of each draft that the folder is known to have.
 * @type {Map<string, number>}
 */
const inFolder = new Map();
/** @type {Promise<void> | undefined} */
let sending;
/**
 * Why some work has not reached the folder.
 * @type {Refusal | undefined}
 */
let trouble;
/**
 * A studio that is suspended leaves a request waiting, and refuses nothing.
 * @type {Refusal | undefined}
 */
let silence;

/**
 * Whether it has something that would be missed, and that no level file has.
 * @param {Draft} draft
 */
export function holdsWork({ isUnsaved, locked, objective, drawing }) {
  return isUnsaved || locked.length > 0 || (storage.isBlocked && objective !== objectiveOf(drawing));
}

/** The latest first. */
export function allDrafts() {
  return storedDrafts().map(({ draft }) => draft);
}

/**
 * @param {string} id
 * @returns {Draft | undefined}
 */
export function draftCalled(id) {
  return storage.get(PREFIX + id)?.draft;
}

/**
 * Stores a change. The draft gets another id if its own has been changed elsewhere meanwhile.
 * @param {Draft} draft
 */
export function keep(draft) {
  /** @type {Stored | undefined} */
  let old;
  while ((old = storage.get(PREFIX + draft.id)) && !descends(draft, old.draft)) draft.id = branchOff(draft);
  touch(draft);
  storeInBrowser(draft, !holdsWork(draft) && (!old || (old.isSent && !holdsWork(old.draft))));
  void send();
}

/**
 * Takes a draft back to how it was opened.
 * @param {Draft} draft
 */
export function discard(draft) {
  if (!descends(draft, draftCalled(draft.id) ?? draft)) return warnOf(["It has just been changed in another tab, so it was not discarded"]);
  keep({ ...draft, drawing: draft.clean, locked: [], objective: objectiveOf(draft.clean), isUnsaved: false });
}

/**
 * Opens a level in the editor, with the changes, the locks and the objective that it was left with.
 * @param {Drawing} drawing
 * @param {Origin | null} [origin]
 * @param {RecipeRequest} [recipe]
 */
export function edit(drawing, origin = null, recipe) {
  const isOfIt = (/** @type {Draft} */ { origin: own }) =>
    own && own.path === origin?.path && own.bookmark.level === origin.bookmark.level &&
    ((own.isPack && !own.bookmark.hasCopies && !origin.bookmark.hasCopies) || own.bookmark.place === origin.bookmark.place);
  const own = allDrafts().filter(isOfIt);
  const draft = own.find(({ isUnsaved }) => isUnsaved) ?? own.find(holdsWork) ?? own.at(0);
  if (draft && !draft.isUnsaved) {
    const objective = draft.objective === objectiveOf(draft.clean) ? objectiveOf(drawing) : draft.objective;
    keep(Object.assign(draft, { drawing, clean: drawing, origin, objective }));
  }
  go("edit", (draft ?? newDraft(drawing, origin, recipe)).id);
}

/**
 * @param {Drawing} drawing
 * @param {Origin | null} origin
 * @param {RecipeRequest} [recipe]
 */
export function newDraft(drawing, origin, recipe) {
  for (const { draft } of storedDrafts().filter(({ draft, isSent }) => isSent && !holdsWork(draft)).slice(MOST_CLEAN)) {
    storage.delete(PREFIX + draft.id);
  }
  const [id, objective] = [randomId(), objectiveOf(drawing)];
  /** @type {Draft} */
  const draft = { version: 1, id, at: 0, clock: {}, drawing, locked: [], objective, origin, recipe, clean: drawing, isUnsaved: false };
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

/** For a page that has just opened. What was sent to the folder and is gone has been saved or discarded elsewhere. */
export async function openDrafts() {
  // Locks alone were not sent before drafts had a clock.
  const sent = storedDrafts().filter(({ draft, isSent }) => isSent && (draft.clock ? holdsWork(draft) : draft.isUnsaved));
  await fetchDrafts();
  for (const { draft } of sent) {
    if (!inFolder.has(draft.id) && draftCalled(draft.id)?.at === draft.at) storage.delete(PREFIX + draft.id);
  }
}

/**
 * Takes in a file that the banner gave.
 * @param {File} file
 */
export async function importDrafts(file) {
  const found = await file.text().then(JSON.parse).catch(() => []);
  const whole = [found].flat().filter(isDraft);
  if (whole.length === 0) return warnOf([`\`${file.name}\` holds no unsaved work. Choose a file that came from "Download unsaved work"`]);
  if (!bringBack(whole)) toast("All of that work is here already");
  await send();
}

/** Takes in what the folder has, and what pages on other ports have left. */
async function fetchDrafts() {
  const [stored, parcels] = await Promise.all([call("drafts/list"), draftsInCookies()]);
  for (const draft of stored.filter(isDraft)) takeFromFolder(draft);
  bringBack(parcels.map(({ draft }) => draft));
  void send().then(() => trouble || parcels.forEach((parcel) => parcel.remove()));
}

/** @returns {Stored[]} */
function storedDrafts() {
  const all = storage.keys(PREFIX).flatMap((key) => storage.get(key) ?? []);
  return all.sort((a, b) => b.draft.at - a.draft.at);
}

function unsent() {
  return storedDrafts().flatMap(({ draft, isSent }) => (isSent ? [] : draft));
}

/**
 * @param {Draft} draft
 * @param {boolean} isSent
 */
function storeInBrowser(draft, isSent) {
  storage.set(PREFIX + draft.id, { draft, isSent });
  // Later, so that whoever is in the middle of a change can finish it.
  queueMicrotask(() => drafts.dispatchEvent(new Event("change")));
}

/** @param {Draft} draft */
function branchOff(draft) {
  const id = branchId(draft);
  if (!draftCalled(id)) warnOf([`${nameOf(draft)} was changed in two places at once. Both versions are kept, under Files`]);
  return id;
}

/** @param {Draft} draft */
function nameOf({ drawing }) {
  return drawing.name ? `"${drawing.name}"` : "An untitled level";
}

/**
 * The folder's state keeps its id, since other browsers know it by that.
 * @param {Draft} draft
 */
function takeFromFolder(draft) {
  const own = draftCalled(draft.id);
  inFolder.set(draft.id, draft.at);
  if (own && !descends(draft, own)) {
    if (descends(own, draft)) return storeInBrowser(own, false);
    if (holdsWork(own)) takeIn({ ...own, id: branchOff(own) });
  }
  if (own?.at !== draft.at) storeInBrowser(draft, true);
}

/**
 * Gives the draft as it was stored, unless it was nothing new.
 * @param {Draft} draft
 * @returns {Draft | undefined}
 */
function takeIn(draft) {
  const own = draftCalled(draft.id);
  if (own && descends(own, draft)) return undefined;
  if (own && !descends(draft, own)) return holdsWork(draft) ? takeIn({ ...draft, id: branchOff(draft) }) : undefined;
  storeInBrowser(draft, false);
  return draft;
}

/**
 * Takes in work that never reached the folder, and returns whether any was new.
 * @param {Draft[]} found
 */
function bringBack(found) {
  const news = found.flatMap((draft) => takeIn(draft) ?? []).filter(holdsWork);
  if (news.length === 0) return false;
  const isOne = news.every(({ id }) => id === news[0].id);
  const action = button(isOne ? "Open it" : "Show them", () => (isOne ? go("edit", news[0].id) : go("files")), { look: "small" });
  toast(`${isOne ? `${nameOf(news[0])} has its` : "Several levels have their"} unsaved work back`, { action });
  return true;
}

function send() {
  if (trouble) void reportTrouble();
  return (sending ??= sendAll().finally(() => (sending = undefined)));
}

/** One at a time, so that an earlier state never overtakes a later one. */
async function sendAll() {
  /** @type {Map<string, Refusal>} */
  const refused = new Map();
  // A change that comes in the same turn goes along.
  await undefined;
  for (let next; (next = unsent().find(({ id }) => !refused.has(id))); ) {
    try {
      await sendOne(next);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refused.set(next.id, error);
    }
  }
  [trouble = silence] = refused.values();
  void reportTrouble();
}

/** @param {Draft} draft */
async function sendOne(draft) {
  const { id, at } = draft;
  const unseen = await call(holdsWork(draft) ? "drafts/keep" : "drafts/drop", { id, draft, over: inFolder.get(id) });
  if (isDraft(unseen)) return takeFromFolder({ ...unseen, id });
  if (unseen) throw new Refusal({ kind: "invalid", message: `.keymaze-drafts/${id}.json is no draft that this release reads; move it away` });
  if (holdsWork(draft)) inFolder.set(id, at);
  else inFolder.delete(id);
  if (draftCalled(id)?.at === at) storage.set(PREFIX + id, { draft, isSent: true });
  removeFromCookies(id);
}

async function reportTrouble() {
  const isInCookies = (await Promise.all(trouble ? unsent().map(saveInCookies) : [])).every(Boolean);
  const work = () => unsent().filter(holdsWork);
  const save = () => download("unsaved-work.json", JSON.stringify(work()));
  showUnsent(trouble && work().length > 0 ? { refusal: trouble, isInCookies, download: save } : undefined);
}

/** Quietly, since the banner reports a studio that has gone. */
function catchUp() {
  fetchDrafts().catch((error) => {
    if (!(error instanceof Refusal)) throw error;
  });
}

server.addEventListener("found", () => {
  silence = undefined;
  catchUp();
});
server.addEventListener("lost", () => {
  trouble = silence = new Refusal({ kind: "lost", message: "the studio is not answering" });
  void reportTrouble();
});
addEventListener("focus", catchUp);
addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && drafts.dispatchEvent(new Event("change")));
addEventListener("beforeunload", (event) => {
  if ((trouble || storage.isLosing) && unsent().some(holdsWork)) event.preventDefault();
});
