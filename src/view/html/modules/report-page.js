// The report's gallery: sorting it, and choosing levels from it.

import { download, find, make, pageData, whenSeen } from "./dom.js";
import { captionOf, pictureOf, textOf, unmarkedLine } from "./exhibit.js";
import { Grid } from "./grid.js";
import { legendEntry, legendOf } from "./legend.js";
import { IDLE, LURE, badgeShape } from "./shapes.js";
import { Viewer } from "./viewer.js";
import { counted } from "./words.js";

/** @import { Exhibit } from "./exhibit.js" */

/** A level of more squares is drawn only once it is scrolled to. */
const MOST_DRAWN_AT_ONCE = 1024;

/** @type {Exhibit[]} */
const exhibits = pageData("levels");
/** @type {{meanings: Record<string, string>, isSample: boolean, partlyRanked: Record<string, number | undefined>}} */
const { meanings, isSample, partlyRanked } = pageData("about");
const grids = exhibits.map((exhibit) => new Grid(exhibit));
const input = (/** @type {string} */ id) => find(`#${id}`, HTMLInputElement);
const sort = find("#sort", HTMLSelectElement);

/** Each level's place on the page, in the order shown. */
const frames = exhibits.map((exhibit, order) => {
  const tick = make("input", { type: "checkbox", ariaLabel: `Choose ${exhibit.name}` });
  const tag = make("span", { className: "tag" });
  const picture = make("button", { ariaLabel: `Enlarge ${exhibit.name}` });
  const { width, height } = grids[order];
  picture.style.aspectRatio = `${width} / ${height}`;
  const draw = () => (picture.innerHTML = pictureOf(grids[order], exhibit));
  if (width * height <= MOST_DRAWN_AT_ONCE) draw();
  else whenSeen(picture, draw);
  const label = make("label", {}, tick, exhibit.name);
  const heading = make("figcaption", {}, label, tag);
  const caption = make("div", { className: "soft" });
  const figure = make("figure", {}, heading, picture, caption, make("div", { className: "unmarked" }, unmarkedLine(exhibit)));
  picture.addEventListener("click", () => enlarge(exhibit));
  return { exhibit, order, figure, tick, tag, caption };
});

const viewedFrame = () => frames.find((frame) => frame.exhibit === viewer.exhibit);
const viewer = new Viewer(find("#viewer", HTMLDialogElement), meanings, () => {
  input("chosen").checked = viewedFrame()?.tick.checked ?? false;
});

/** @param {Exhibit} exhibit */
function enlarge(exhibit) {
  const shown = frames.map((frame) => frame.exhibit);
  viewer.open(shown, shown.indexOf(exhibit));
}

function arrange() {
  const [measure, isGreatest] = [sort.value, input("descending").checked];
  const valueOf = (/** @type {(typeof frames)[0]} */ { exhibit, order }) => (measure === "order" ? order : exhibit.figures[measure]);
  frames.sort((a, b) => {
    const [first, second] = [valueOf(a), valueOf(b)];
    if (first === null || second === null) return Number(first === null) - Number(second === null) || a.order - b.order;
    return (isGreatest ? second - first : first - second) || a.order - b.order;
  });
  for (const { exhibit, tag, caption } of frames) {
    caption.textContent = captionOf(exhibit, measure);
    const rank = exhibit.ranks.find((rank) => rank.measure === measure && rank.isGreatest === isGreatest);
    tag.textContent = rank ? `no. ${rank.rank} of ${partlyRanked[measure]?.toLocaleString("en") ?? "all"}` : "sample";
    tag.classList.toggle("ranked", rank !== undefined);
    tag.hidden = !isSample;
  }
  find("#gallery", HTMLElement).replaceChildren(...frames.map((frame) => frame.figure));
  find("#meaning", HTMLElement).textContent = meanings[measure] ? `${measure}: ${meanings[measure]}` : "";
}

function chosenExhibits() {
  return frames.filter((frame) => frame.tick.checked).map((frame) => frame.exhibit);
}

function showChoice() {
  const count = chosenExhibits().length;
  find("#choice", HTMLElement).hidden = count === 0;
  find("#save", HTMLElement).textContent = `Download ${counted(count, "level")}`;
}

/** @param {Event} event */
function changed({ target }) {
  if (target === sort || target === input("descending")) arrange();
  if (!(target instanceof HTMLInputElement)) return;
  const viewed = viewedFrame();
  if (target === input("chosen") && viewed) viewed.tick.checked = target.checked;
  if (target.dataset.shows) showLayer(target);
  showChoice();
}

/**
 * The gallery and the viewer each have a box for every layer.
 * @param {HTMLInputElement} box
 */
function showLayer({ checked, dataset: { shows } }) {
  document.body.classList.toggle(`shows-${shows}`, checked);
  for (const twin of document.querySelectorAll(`[data-shows=${shows}]`)) Object.assign(twin, { checked });
}

addEventListener("change", changed);
find("#save", HTMLElement).addEventListener("click", () => download("chosen.txt", chosenExhibits().map(textOf).join("\n")));
find("#untick", HTMLElement).addEventListener("click", () => {
  for (const { tick } of frames) tick.checked = false;
  showChoice();
});
find("#legend", HTMLElement).replaceChildren(
  ...legendOf(grids),
  legendEntry(`<g transform="translate(.5 .5) scale(1.5)">${badgeShape(1)}</g>`, "the order of the keys"),
  legendEntry(LURE, "lure: it looks like a short cut, and is none"),
  legendEntry(IDLE, "idle: it does not lengthen the route"),
);
// A browser may bring back the boxes as they were before a reload.
for (const box of document.querySelectorAll("main input[data-shows]")) {
  if (box instanceof HTMLInputElement) showLayer(box);
}
arrange();
