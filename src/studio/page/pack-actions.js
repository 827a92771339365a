// What can be done to a pack, each with its questions. Most give the edit that the user settled on.

import { make } from "../../view/html/modules/dom.js";
import { counted } from "../../view/html/modules/words.js";
import { about } from "./about.js";
import { Refusal } from "./api.js";
import { ask, askingToReplace, fillIn, job, toast, warnOf } from "./dialogs.js";
import { allDrafts } from "./drafts.js";
import { editPack } from "./pack.js";
import { formatName } from "./saving.js";
import { chooseLevel, picture } from "./thumbnail.js";
import { box, bullets, choice, field, figure, textInput } from "./widgets.js";

/** @import { Pack } from "./pack.js" */
/** @import { Offer, Thumbnail } from "./thumbnail.js" */

const PAGE = "html";
/** The formats that games are made with come first. */
const FIRST_FORMATS = ["unity", "tiled", "tmj", "ldtk"];

/**
 * @param {Pack} pack
 * @param {number} place
 * @param {{title: string, lead: string, own?: Offer[]}} words
 */
function chooseCandidate({ path, slots }, place, { title, lead, own = [] }) {
  const { by, target } = slots[place];
  const offer = (/** @type {{level: Thumbnail, value: number}} */ { level, value }) => ({ level, title: `${by} ${figure(value)}` });
  return chooseLevel({
    title,
    lead: `${lead} The new ones are near ${by} ${figure(target)}, and unlike the rest of the pack.`,
    none: `The search found no level near ${by} ${figure(target)} that is unlike the rest of the pack.`,
    route: "pack/candidates",
    request: { path, slot: place + 1 },
    offers: (found) => [...own, ...found.map(offer)],
  });
}

/**
 * @param {Pack} pack
 * @param {number} place
 */
export async function replaceSlot(pack, place) {
  const lead = "The level that leaves is kept in avoided.txt, and the new one takes over its name and files.";
  const drawing = await chooseCandidate(pack, place, { title: `Replace slot ${place + 1}`, lead });
  return drawing && editPack(pack, { kind: "replace", slot: place + 1, drawing });
}

/**
 * @param {Pack} pack
 * @param {number} place
 */
export async function insertBefore(pack, place) {
  const drafts = allDrafts().filter(({ isUnsaved, origin }) => isUnsaved && origin?.path !== pack.path);
  const own = drafts.slice(0, 3).map(({ drawing }) => ({ title: `Unsaved: ${drawing.name || "untitled"}`, level: { drawing } }));
  const lead = "Take one of these, or use Add to pack on any level in the editor, in Explore or in a file.";
  const drawing = await chooseCandidate(pack, place, { title: `Insert before slot ${place + 1}`, lead, own });
  return drawing && editPack(pack, { kind: "insert", slot: place + 1, drawing });
}

/**
 * @param {Pack} pack
 * @param {number} place
 */
export async function removeSlot(pack, place) {
  const { level } = pack.slots[place];
  const body = level ? [picture(level), make("p", {}, "The rest close up. The level is kept in the pack's avoided.txt.")] : [];
  return (await ask(`Remove slot ${place + 1}?`, body, ["!Remove"])) ? editPack(pack, { kind: "remove", slot: place + 1 }) : undefined;
}

/**
 * The place to move to.
 * @param {Pack} pack
 * @param {number} place
 */
export function askWhereTo({ slots }, place) {
  const to = make("input", { type: "number", name: "to", min: "1", max: String(slots.length), value: String(place + 1), required: true });
  return fillIn(`Move slot ${place + 1}`, [field("To slot", to)], "Move", ({ to }) => Number(to) - 1);
}

/**
 * What was typed for each pack that it has not worked for yet.
 * @type {Map<string, Record<string, string>>}
 */
const extensions = new Map();

/** @param {Pack} pack */
export function extendPack(pack) {
  const { path, slots } = pack;
  const { count = "5", range = "" } = extensions.get(path) ?? {};
  const { by, target } = slots[slots.length - 1];
  const fields = [
    box("pair", field("More levels", textInput("count", count)), field("From and to", textInput("range", range, "the curve goes on"))),
    make("p", { className: "help" }, `The last slot aims at ${by} ${figure(target)}. Where the curve cannot go on, it levels off.`),
  ];
  return fillIn("Extend the pack", fields, "Extend", async (course) => {
    extensions.set(path, course);
    const extended = await extendAlong(pack, course.count, course.range.trim() ? [course.range] : ["", ...rangesReached(pack)]);
    if (extended) extensions.delete(path);
    return extended;
  });
}

/**
 * Where new levels can go if the curve cannot go on: level with the last chapter's top, or else anywhere within it.
 * @param {Pack} pack
 */
function rangesReached({ slots }) {
  const last = slots[slots.length - 1];
  const targets = slots.flatMap(({ chapter, by, target }) => (chapter === last.chapter && by === last.by ? target : []));
  const [low, high] = [Math.min(...targets), Math.max(...targets)];
  return [...new Set([`${high}..${high}`, `${low}..${high}`])];
}

/**
 * Takes the first of the `ranges` that can be filled. If none can, the error is that of the first.
 * @param {Pack} pack
 * @param {string} count
 * @param {string[]} ranges
 */
async function extendAlong({ path }, count, ranges) {
  let firstError;
  for (const range of ranges) {
    try {
      // It names no slot, so it needs no stamp, and holds even if the pack has changed since it was shown.
      const extended = await editPack({ path }, { kind: "extend", count, range });
      const [low, high] = range.split("..");
      if (extended && firstError) warnOf([`The curve cannot go on that far, so the new levels aim at ${low === high ? low : `${low} to ${high}`}`]);
      return extended;
    } catch (error) {
      if (!(error instanceof Refusal) || error.kind !== "invalid" || error.field) throw error;
      firstError ??= error;
    }
  }
  throw firstError;
}

/** @param {Pack} pack */
export async function verifyPack({ path }) {
  const { levels, count, differences } = await job("Verifying", "pack/verify", { path });
  if (count === 0) return toast(`Solved ${counted(levels, "level")} again: every claim holds`);
  const more = count > differences.length ? [`and ${count - differences.length} more`] : [];
  await ask(`Verifying found ${counted(count, "difference")}`, [bullets([...differences, ...more])], []);
}

/** @param {Pack} pack */
export function exportPack(pack) {
  const named = (/** @type {string} */ format) => /** @type {[string, string]} */ ([format, formatName(format)]);
  const formats = [...FIRST_FORMATS.map(named), /** @type {[string, string]} */ ([PAGE, "A playable page"])];
  formats.push(...about.writable.filter((format) => !FIRST_FORMATS.includes(format)).map(named));
  const help = "It goes into the pack's folder, and every later change keeps it up to date. A page is written once.";
  return fillIn("Export", [field("As", choice("format", formats), help)], "Export", async ({ format }) => {
    if (format === PAGE) {
      const file = await askingToReplace((force) => job("Exporting", "pack/page", { path: pack.path, force }));
      if (file) toast(`Wrote ${file}, which plays in any browser`);
      return file && pack;
    }
    const exported = await editPack(pack, { kind: "export", format });
    if (exported) toast(`Exported as ${formatName(format)} into ${pack.path || about.folder}`);
    return exported;
  });
}
