// The way from the studio's folder down to a path, as links.

import { make } from "../../view/html/modules/dom.js";
import { about } from "./about.js";
import { addressOf } from "./places.js";

/** @param {string} path */
export function crumbs(path) {
  const parts = path.split("/").filter(Boolean);
  const names = [about.folder, ...parts];
  const links = names.slice(0, -1).map((name, depth) => make("a", { href: addressOf("files", parts.slice(0, depth).join("/")) }, name));
  return make("h2", { className: "crumbs" }, ...links, make("span", {}, names[names.length - 1]));
}
