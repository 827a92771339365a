// The studio: its screens, and which one is shown.

import { find, make } from "../../view/html/modules/dom.js";
import { about } from "./about.js";
import { Refusal, isCancelled, server, watchServer } from "./api.js";
import { FileView, FolderView } from "./browse.js";
import { Curator } from "./curate.js";
import { warnOf } from "./dialogs.js";
import { openDrafts } from "./drafts.js";
import { Editor } from "./editor.js";
import { Explorer } from "./explore.js";
import { dropStrayClicks } from "./input-timing.js";
import { addressOf, currentPlace, go } from "./places.js";
import { icon } from "./widgets.js";

/** @import { Screen, View } from "./places.js" */
/** @import { Icon } from "./widgets.js" */

/** @type {Record<string, View | undefined>} */
const views = { files: new FolderView(), file: new FileView(), edit: new Editor(), explore: new Explorer(), curate: new Curator() };

/** @type {[Screen, string, Icon][]} */
const TABS = [["files", "Files", "folder"], ["edit", "Edit", "pen"], ["explore", "Explore", "recipe"], ["curate", "Curate", "pack"]];
const tabs = TABS.map(([screen, label, sign]) => make("a", { href: addressOf(screen) }, icon(sign), label));

/** @type {View | undefined} */
let shown;

function showPlace() {
  const { screen, subject } = currentPlace();
  const view = Object.hasOwn(views, screen) ? views[screen] : undefined;
  if (!view) return about.isPack ? go("curate", "", { replace: true }) : go("files", undefined, { replace: true });
  shown?.hide?.();
  if (view !== shown) find("main", HTMLElement).replaceChildren(view.element);
  shown = view;
  TABS.forEach(([own, label], place) => {
    const isCurrent = own === (screen === "file" ? "files" : screen);
    tabs[place].ariaCurrent = isCurrent ? "page" : null;
    if (isCurrent) document.title = `${label} · ${about.folder} · keymaze studio`;
    // This tab leads back to the pack that it was left at.
    if (own === "curate" && isCurrent) tabs[place].href = location.hash;
  });
  void view.show(subject);
}

// Whatever a click began and the server refused ends here.
addEventListener("unhandledrejection", (event) => {
  const { reason } = event;
  if (!(reason instanceof Refusal) && !isCancelled(reason)) return;
  event.preventDefault();
  if (reason instanceof Refusal) warnOf([reason.message]);
});
server.addEventListener("notice", (event) => event instanceof CustomEvent && warnOf([event.detail]));
server.addEventListener("found", showPlace);
addEventListener("hashchange", showPlace);

find("nav", HTMLElement).append(...tabs);
find("#folder", HTMLElement).append(icon("folder"), make("span", {}, about.folder));
dropStrayClicks();
void watchServer();
await openDrafts().catch((error) => warnOf([`Unsaved work cannot be read: ${error.message}`]));
showPlace();
