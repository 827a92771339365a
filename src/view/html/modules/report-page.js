// The report's controls: the order of its gallery, what is drawn, and the levels chosen.

import { download, find, pageData } from "./dom.js";
import { galleryLegend, textOf } from "./gallery-item.js";
import { Gallery } from "./gallery.js";
import { Viewer } from "./viewer.js";
import { counted } from "./words.js";

/**
 * The controls, as the page's entry in the browser's history keeps them. A browser's own way of bringing
 * them back is switched off, since it does so after the script has run and tells nobody.
 * @typedef {{measure: string, isGreatest: boolean, layers: Record<string, boolean>, chosen: string[]}} Settings
 */

/** @type {{meanings: Record<string, string>, isSample: boolean, partlyRanked: Record<string, number | undefined>}} */
const { meanings, isSample, partlyRanked } = pageData("about");
const input = (/** @type {string} */ id) => find(`#${id}`, HTMLInputElement);
const sort = find("#sort", HTMLSelectElement);
const LAYERS = ["routes", "lures", "idle"];

const rankedAmong = (/** @type {string} */ measure) => partlyRanked[measure]?.toLocaleString("en") ?? "all";
const gallery = new Gallery(find("#gallery", HTMLElement), pageData("levels"), isSample ? rankedAmong : undefined, (place) =>
  viewer.open(gallery.frames.map((frame) => frame.item), place),
);
const viewedFrame = () => gallery.frames.find((frame) => frame.item === viewer.item);
const viewer = new Viewer(find("#viewer", HTMLDialogElement), meanings, () => {
  input("chosen").checked = viewedFrame()?.tick.checked ?? false;
});

function arrange() {
  gallery.arrange(sort.value, input("descending").checked);
  find("#meaning", HTMLElement).textContent = meanings[sort.value] ? `${sort.value}: ${meanings[sort.value]}` : "";
}

function showChoice() {
  find("#choice", HTMLElement).hidden = gallery.chosen.length === 0;
  find("#save", HTMLElement).textContent = `Download ${counted(gallery.chosen.length, "level")}`;
}

/**
 * The gallery and the viewer each have a box for every layer.
 * @param {string} layer
 * @param {boolean} checked
 */
function showLayer(layer, checked) {
  document.body.classList.toggle(`shows-${layer}`, checked);
  for (const box of document.querySelectorAll(`[data-shows=${layer}]`)) Object.assign(box, { checked });
}

function remember() {
  /** @type {Settings} */
  const settings = {
    measure: sort.value,
    isGreatest: input("descending").checked,
    layers: Object.fromEntries(LAYERS.map((layer) => [layer, input(layer).checked])),
    chosen: gallery.chosen.map((frame) => frame.key),
  };
  history.replaceState(settings, "");
}

/** @param {Partial<Settings>} settings */
function restore({ measure, isGreatest = false, layers = { routes: true }, chosen = [] }) {
  sort.selectedIndex = Math.max(0, [...sort.options].findIndex((option) => option.value === measure));
  input("descending").checked = isGreatest;
  for (const layer of LAYERS) showLayer(layer, layers[layer] ?? false);
  for (const frame of gallery.frames) frame.tick.checked = chosen.includes(frame.key);
  arrange();
  showChoice();
}

addEventListener("change", ({ target }) => {
  if (target === sort || target === input("descending")) arrange();
  const viewed = viewedFrame();
  if (target === input("chosen") && viewed) viewed.tick.checked = input("chosen").checked;
  if (target instanceof HTMLInputElement && target.dataset.shows) showLayer(target.dataset.shows, target.checked);
  showChoice();
  remember();
});
find("#save", HTMLElement).addEventListener("click", () => {
  download("chosen.txt", gallery.chosen.map((frame) => textOf(frame.item)).join("\n"));
});
find("#untick", HTMLElement).addEventListener("click", () => {
  for (const { tick } of gallery.frames) tick.checked = false;
  showChoice();
  remember();
});
find("#legend", HTMLElement).replaceChildren(...galleryLegend(gallery.frames.map((frame) => frame.grid)));
restore(history.state ?? {});
