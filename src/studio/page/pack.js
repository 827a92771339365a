// A pack as the server shows it, a change to one, and the forms that make a pack or put a level into one.

import { make } from "../../view/html/modules/dom.js";
import { about } from "./about.js";
import { call } from "./api.js";
import { askingToReplace, fillIn, job, toast, warnOf } from "./dialogs.js";
import { objectiveOf } from "./draft.js";
import { go, leaving } from "./places.js";
import { box, button, choice, field, textInput } from "./widgets.js";

/** @import { Objective } from "../../view/html/modules/grid.js" */
/** @import { RecipeRequest } from "./draft.js" */
/** @import { Bookmark } from "./drafts.js" */
/** @import { Drawing } from "./drawing.js" */
/** @import { Thumbnail } from "./thumbnail.js" */

/**
 * An empty one has no level, no bookmark and no value.
 * @typedef {object} Slot
 * @property {string | null} chapter
 * @property {string} by
 * @property {number} target
 * @property {number} tolerance
 * @property {number | null} value
 * @property {Thumbnail | null} level
 * @property {Bookmark | null} bookmark
 */

/**
 * @typedef {object} Pack
 * @property {string} path
 * @property {string} name
 * @property {string} by
 * @property {number} stamp
 * @property {string[]} exports
 * @property {string[]} byHand What was done to levels.txt, and has not been accepted yet.
 * @property {Slot[]} slots
 * @property {string[]} remarks
 */

/** @param {Slot} slot */
export function isOffTarget({ value, target, tolerance }) {
  // The last digits of a difference are noise.
  return value === null || Math.abs(value - target) > tolerance + 1e-9;
}

/**
 * The pack after the edit, unless the user would not let a file go for it.
 * @param {{path: string, stamp?: number}} pack With a stamp, it fails if the pack has changed since.
 * @param {{kind: string} & Record<string, unknown>} edit
 * @returns {Promise<Pack | undefined>}
 */
export async function editPack({ path, stamp }, edit) {
  /** @type {Pack | undefined} */
  const pack = await askingToReplace((force) => job("Updating the pack", "pack/edit", { path, stamp, edit, force }));
  warnOf(pack?.remarks ?? []);
  return pack;
}

/** No path is this. */
const NEW_PACK = "/";
let lastChosen = "";

/** @returns {Promise<string[]>} */
function listPacks() {
  return call("files/packs", {}, { signal: leaving() });
}

/** @param {Objective} [objective] */
function objectiveField(objective) {
  return field("Best route, for par", choice("objective", about.objectives, objective));
}

/** @param {string[]} taken */
function freeName(taken) {
  let number = 1;
  while (taken.includes(`world-${number}`)) number += 1;
  return `world-${number}`;
}

/**
 * Opens the new pack, unless the user backs out.
 * @param {{recipe: RecipeRequest, where: string, seed: string}} [explored] The recipe on show.
 */
export async function createPack(explored) {
  const preset = choice("preset", [...about.presets, about.game].map(({ name }) => name));
  const measures = make("datalist", { id: "measures" }, ...Object.keys(about.measures).map((name) => new Option(name)));
  const by = textInput("by", "", "as suits the recipe");
  by.setAttribute("list", measures.id);
  const count = textInput("count", "", "20");
  const size = textInput("size", "", "such as 7x7..15x11");
  const range = textInput("range", "", "as the recipe yields");
  const curve = choice("curve", about.curves);
  preset.addEventListener("change", () => {
    // The chapters of a whole game each have their own.
    const isGame = preset.value === about.game.name;
    for (const control of [count, size, by, range, curve]) control.disabled = isGame;
    count.placeholder = isGame ? "a whole game" : "20";
  });
  const fields = [
    box("pair", field("Folder", textInput("path", freeName(await listPacks()))), field("Levels", count)),
    explored ? "" : field("Preset", preset, "For a recipe of your own, make the pack from Explore."),
    field("Sizes, if not the recipe's", size),
    box("pair", field("Measure", by), field("From and to", range)),
    box("pair", field("Curve", curve), objectiveField()),
    field("Every level must meet", textInput("where", explored?.where, "steps in 60..110")),
    field("Seed", textInput("seed", explored?.seed, "at random")),
    measures,
  ];
  /** @type {Pack | undefined} */
  const pack = await fillIn("New pack", fields, "Build", ({ preset, size, ...values }) => {
    const recipe = explored?.recipe ?? { settings: [["preset", preset]] };
    const settings = [...(recipe.settings ?? []), ...(size?.trim() ? [["size", size]] : [])];
    return job("Building the pack", "pack/create", { ...values, recipe: { ...recipe, settings } });
  });
  if (!pack) return;
  warnOf(pack.remarks);
  go("curate", pack.path);
}

/**
 * @param {Drawing} drawing
 * @param {{recipe?: RecipeRequest, objective?: Objective}} [how] What made it, and what its par was shown by.
 */
export async function addToPack(drawing, { recipe, objective = objectiveOf(drawing) } = {}) {
  const packs = await listPacks();
  const known = packs.map((path) => /** @type {[string, string]} */ ([path, path || about.folder]));
  const which = choice("pack", [...known, [NEW_PACK, "A new pack, with just this level"]], packs.includes(lastChosen) ? lastChosen : undefined);
  const folder = box("pair", field("Folder", textInput("path", freeName(packs))), objectiveField(objective));
  const slot = field("As slot", make("input", { type: "number", name: "slot", min: "1", placeholder: "the last" }));
  const showFields = () => (folder.hidden = !(slot.hidden = which.value === NEW_PACK));
  which.addEventListener("change", showFields);
  showFields();
  /** @type {Pack | undefined} */
  const pack = await fillIn("Add to pack", [field("Pack", which), folder, slot], "Add", ({ pack, path, slot, objective }) =>
    pack === NEW_PACK
      ? job("Building the pack", "pack/create", { path, first: drawing, recipe, objective })
      : editPack({ path: pack }, { kind: "insert", slot: slot ? Number(slot) : null, drawing }),
  );
  if (!pack) return;
  lastChosen = pack.path;
  toast(`Added to ${pack.path || about.folder}`, { action: button("Open it", () => go("curate", pack.path), { look: "small" }) });
}
