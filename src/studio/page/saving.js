// Saving a draft, with a question before anything is lost.

import { make } from "../../view/html/modules/dom.js";
import { about } from "./about.js";
import { Refusal } from "./api.js";
import { ask, askingToReplace, fillIn, job, toast, warnOf } from "./dialogs.js";
import { followSave } from "./drafts.js";
import { bullets, choice, field, prose, textInput } from "./widgets.js";

/** @import { Draft, Origin } from "./drafts.js" */
/** @import { Drawing } from "./drawing.js" */

/**
 * Where a level now is, and how it reads there.
 * @typedef {{origin: Origin, drawing: Drawing}} Stored
 */

const ELSEWHERE = "Save as…";

/** @type {Record<string, string | undefined>} */
const FORMAT_NAMES = {
  text: "Level text", json: "JSON", jsonl: "JSON Lines", csv: "CSV grid", npy: "NumPy array",
  unity: "Unity assets", tiled: "Tiled maps", ldtk: "LDtk project", thin: "Thin-wall drawing",
};

/** @param {string} format */
export function formatName(format) {
  return FORMAT_NAMES[format] ?? format;
}

/** @param {Origin} origin */
export function describeOrigin({ path, isPack, bookmark }) {
  return `${path || about.folder}, ${isPack ? "slot" : "level"} ${bookmark.place + 1}`;
}

/**
 * Saves it where it came from.
 * @param {Draft} draft
 * @param {Origin | null} [origin]
 * @param {boolean} [acceptsLosses]
 * @returns {Promise<Stored | undefined>}
 */
export async function save(draft, origin = draft.origin, acceptsLosses = false) {
  if (!origin) return saveAs(draft);
  /** @type {(title: string, body: Node[], goOn?: [string, () => Promise<Stored | undefined>]) => Promise<Stored | undefined>} */
  const orElsewhere = async (title, body, goOn) => {
    const answer = await ask(title, body, goOn ? [goOn[0], ELSEWHERE] : [ELSEWHERE]);
    return answer === ELSEWHERE ? saveAs(draft) : answer ? goOn?.[1]() : undefined;
  };
  let saved;
  try {
    const request = { drawing: draft.drawing, origin };
    saved = await askingToReplace((force) => job("Saving", "level/save", { ...request, consent: { losses: acceptsLosses, force } }));
  } catch (error) {
    if (!(error instanceof Refusal) || error.kind === "lost") throw error;
    return orElsewhere("It cannot be saved there", [make("p", {}, ...prose(error.message))]);
  }
  if (saved?.outcome === "wouldLose") {
    return orElsewhere(`Saving to ${origin.path} would lose something`, [bullets(saved.losses)], ["!Save anyway", () => save(draft, origin, true)]);
  }
  if (saved?.outcome === "overtaken") {
    const now = saved.now && { ...origin, bookmark: saved.now };
    const verb = saved.isSameLevel ? "Save into it" : "!Replace it";
    return orElsewhere("It has changed on disk", [make("p", {}, overtakenWords(origin, now, saved.isSameLevel))], now && [verb, () => save(draft, now)]);
  }
  if (!saved) return undefined;
  const stored = announce(saved, origin);
  followSave(origin, stored.origin);
  return stored;
}

/**
 * @param {Origin} origin
 * @param {Origin | null} now
 * @param {boolean} isSameLevel
 */
function overtakenWords({ path }, now, isSameLevel) {
  const changed = `${path || about.folder} has been changed since you opened this level.`;
  if (!now) return `${changed} The level is no longer in it.`;
  if (isSameLevel) return `${changed} This level is as it was, and to save it keeps the other changes.`;
  return `${changed} What is now at ${describeOrigin(now)} is not the level that you opened, and it would be lost.`;
}

/**
 * @param {Draft} draft
 * @returns {Promise<Stored | undefined>}
 */
export function saveAs({ drawing }) {
  const name = drawing.name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "level";
  const format = choice("format", [["", "As the name ends, or level text"], ...about.writable.map((own) => /** @type {[string, string]} */ ([own, formatName(own)]))]);
  const fields = [field("File", textInput("path", name), `Below ${about.folder}. For Unity, name the Assets folder.`), field("Format", format)];
  return fillIn("Save as", fields, "Save", async (where) => {
    const attempt = (/** @type {boolean} */ losses) =>
      askingToReplace((force) => job("Saving", "level/save-as", { drawing, ...where, consent: { losses, force } }));
    let saved = await attempt(false);
    if (saved?.outcome === "wouldLose" && (await ask("This format would lose something", [bullets(saved.losses)], ["!Save anyway"]))) {
      saved = await attempt(true);
    }
    return saved?.outcome === "done" ? announce(saved, { isPack: false, reading: {} }) : undefined;
  });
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
