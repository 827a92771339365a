// Saving a draft, with a question before anything is lost.

import { make } from "../../view/html/modules/dom.js";
import { about } from "./about.js";
import { Refusal } from "./api.js";
import { ask, fillIn, job, toast, warnOf } from "./dialogs.js";
import { followSave } from "./drafts.js";
import { editableOf } from "./drawing.js";
import { bullets, choice, field, prose, textInput } from "./widgets.js";

/** @import { Draft, Origin } from "./drafts.js" */
/** @import { Drawing } from "./drawing.js" */

/**
 * Where a level now is, and how it reads there.
 * @typedef {{origin: Origin, drawing: Drawing}} Stored
 */

/**
 * What the user has agreed to: to the losses that were listed, and to replace these files.
 * @typedef {{losses?: boolean, replace?: string[]}} Consent
 */

/** @typedef {[label: string, go: () => Promise<Stored | undefined>]} Way */

const NEW_FILE = { isPack: false, reading: {} };

/** @type {Record<string, string | undefined>} */
const FORMAT_NAMES = {
  text: "Level text", json: "JSON", jsonl: "JSON Lines", csv: "CSV grid", npy: "NumPy array",
  unity: "Unity assets", tiled: "Tiled maps", tmj: "Tiled maps in JSON", ldtk: "LDtk project", thin: "Thin-wall drawing",
};

/** @param {string} format */
export function formatName(format) {
  return FORMAT_NAMES[format] ?? format;
}

/** @param {Origin} origin */
export function describeOrigin(origin) {
  return `${nameOf(origin)}, ${describePlace(origin)}`;
}

/** @param {Origin} origin */
function nameOf({ path }) {
  return path || about.folder;
}

/** @param {Origin} origin */
function describePlace({ isPack, bookmark }) {
  return `${isPack ? "slot" : "level"} ${bookmark.place + 1}`;
}

/**
 * Saves it where it came from.
 * @param {Draft} draft
 * @param {Origin | null} [origin]
 * @param {Consent} [consent]
 * @returns {Promise<Stored | undefined>}
 */
export async function save(draft, origin = draft.origin, consent = {}) {
  if (!origin) return saveAs(draft);
  const drawing = edited(draft);
  /** @type {Way} */
  const elsewhere = ["Save as…", () => saveAs(draft)];
  /** @type {Way[]} */
  const beside = origin.isPack ? [] : [["Save beside it", () => saveBeside(drawing, origin)]];
  const at = (/** @type {Origin["bookmark"]} */ bookmark) => save(draft, { ...origin, bookmark });
  let saved;
  try {
    saved = await job("Saving", "level/save", { drawing, origin, consent });
  } catch (error) {
    if (!(error instanceof Refusal) || error.kind === "lost") throw error;
    return offer("It cannot be saved there", [make("p", {}, ...prose(error.message))], [elsewhere, ...beside]);
  }
  switch (saved.outcome) {
    case "wouldLose": {
      /** @type {Way} */
      const anyway = ["!Save anyway", () => save(draft, origin, { ...consent, losses: true })];
      return offer(`Saving to ${nameOf(origin)} would lose something`, [bullets(saved.losses)], [anyway, elsewhere, ...beside]);
    }
    case "wouldReplace": {
      const lead = "This level's files in the pack would be written afresh, and some were edited since keymaze wrote them.";
      return (await mayReplace(saved.files, lead)) ? save(draft, origin, { ...consent, replace: saved.files }) : undefined;
    }
    case "overtaken": {
      const { now, isSameLevel } = saved;
      const words = [make("p", {}, overtakenWords(origin, now, isSameLevel))];
      if (isSameLevel) return offer("It has changed on disk", words, [elsewhere, ["Save into it", () => at(now)]]);
      return offer("It has changed on disk", words, now ? [["!Replace it", () => at(now)], elsewhere, ...beside] : [elsewhere, ...beside]);
    }
    case "unsure": {
      /** @type {{bookmark: Origin["bookmark"], name: string | null}[]} */
      const copies = saved.copies;
      const title = (/** @type {(typeof copies)[number]} */ { bookmark, name }) => describePlace({ ...origin, bookmark }) + (name ? `: ${name}` : "");
      const copy = choice("copy", copies.map((own, place) => [String(place), title(own)]));
      const words = `${nameOf(origin)} has been changed since you opened this level. Yours cannot be told from a copy: it may be any of these, or gone.`;
      const body = [make("p", {}, words), field("The copy to save into", copy)];
      return offer("Which one did you open?", body, [["!Save into it", () => at(copies[Number(copy.value)].bookmark)], elsewhere, ...beside]);
    }
  }
  const stored = announce(saved, origin);
  followSave(origin, stored.origin);
  return stored;
}

/**
 * The level to save. What the editor cannot change is as it was last saved, since an undo would
 * otherwise bring back fields that have been changed on disk.
 * @param {Draft} draft
 * @returns {Drawing}
 */
function edited({ clean, drawing }) {
  return { ...clean, ...editableOf(drawing) };
}

/**
 * Asks which way to go on, and goes.
 * @param {string} title
 * @param {Node[]} body
 * @param {Way[]} ways
 */
async function offer(title, body, ways) {
  const answer = await ask(title, body, ways.map(([label]) => label));
  return ways.find(([label]) => label.replace(/^!/, "") === answer)?.[1]();
}

/**
 * @param {string[]} files
 * @param {string} lead
 */
function mayReplace(files, lead) {
  const [title, loss] = files.length === 1 ? ["Replace the file?", "it holds"] : [`Replace ${files.length} files?`, "they hold"];
  const list = make("ul", { className: "bullets" }, ...files.map((file) => make("li", {}, make("code", {}, file))));
  return ask(title, [make("p", {}, lead), list, make("p", {}, `All that ${loss} now would be lost.`)], ["!Replace"]);
}

/**
 * @param {Origin} origin
 * @param {Origin["bookmark"] | null} now
 * @param {boolean} isSameLevel
 */
function overtakenWords(origin, now, isSameLevel) {
  const changed = `${nameOf(origin)} has been changed since you opened this level.`;
  if (!now) return `${changed} The level is no longer in it, or has changed too much to be known.`;
  const place = describePlace({ ...origin, bookmark: now });
  if (!isSameLevel) return `${changed} What is now ${place} is not the level that you opened, and it would be lost.`;
  const moved = now.place === origin.bookmark.place ? "" : `, and it is now ${place}`;
  return `${changed} Its grid is as it was${moved}. To save it keeps the other changes, and any to its name and fields.`;
}

/**
 * @param {Drawing} drawing
 * @param {Origin} origin
 */
async function saveBeside(drawing, { path }) {
  const saved = await job("Saving", "level/save-beside", { drawing, path });
  return saved.outcome === "done" ? announce(saved, NEW_FILE) : undefined;
}

/**
 * @param {Draft} draft
 * @returns {Promise<Stored | undefined>}
 */
export function saveAs(draft) {
  const drawing = draft.origin ? edited(draft) : draft.drawing;
  const name = drawing.name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "level";
  const format = choice("format", [["", "As the name ends, or level text"], ...about.writable.map((own) => /** @type {[string, string]} */ ([own, formatName(own)]))]);
  const fields = [field("File", textInput("path", name), `Below ${about.folder}. For Unity, name the Assets folder.`), field("Format", format)];
  /** @type {(where: Record<string, string>, consent: Consent) => Promise<Stored | undefined>} */
  const attempt = async (where, consent) => {
    const saved = await job("Saving", "level/save-as", { drawing, ...where, consent });
    if (saved.outcome === "wouldLose" && (await ask("Saving it so would lose something", [bullets(saved.losses)], ["!Save anyway"]))) {
      return attempt(where, { ...consent, losses: true });
    }
    if (saved.outcome === "wouldReplace" && (await mayReplace(saved.files, "To save it there replaces or deletes:"))) {
      return attempt(where, { ...consent, replace: saved.files });
    }
    return saved.outcome === "done" ? announce(saved, NEW_FILE) : undefined;
  };
  return fillIn("Save as", fields, "Save", (where) => attempt(where, {}));
}

/**
 * @param {{path: string, bookmark: Origin["bookmark"], drawing: Drawing, remarks: string[]}} saved
 * @param {Pick<Origin, "isPack" | "reading">} how
 * @returns {Stored}
 */
function announce({ path, bookmark, drawing, remarks }, { isPack, reading }) {
  const origin = { path, bookmark, isPack, reading };
  warnOf(remarks);
  toast(`Saved to ${describeOrigin(origin)}`);
  return { origin, drawing };
}
