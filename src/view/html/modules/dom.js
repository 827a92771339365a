// The few things that the pages need of a browser, with types.

/**
 * The element that `selector` finds, which must be there.
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 * @param {ParentNode} [within]
 * @returns {Kind}
 */
export function find(selector, kind, within = document) {
  const found = within.querySelector(selector);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${selector}`);
}

/**
 * A new element. Children that are strings stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * The JSON that keymaze wrote into the element with this `id`.
 * @param {string} id
 */
export function pageData(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "null");
}

/**
 * Hands `text` to the user as a file.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Whether the user has asked for less motion. */
export function prefersReducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * Lets a click beside a dialog close it, as well as its buttons of the class `close`.
 * @param {HTMLDialogElement} dialog
 */
export function closeOnClick(dialog) {
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || (target instanceof Element && target.matches(".close"))) dialog.close();
  });
}

/**
 * Calls `action` once, when `element` first comes into view.
 * @param {Element} element
 * @param {() => void} action
 */
export function whenSeen(element, action) {
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    action();
  });
  observer.observe(element);
}

// A grid of things is one stop for Tab, and the arrow keys move within it.

/**
 * How many places a key moves the focus among the `cells`, if it does. That may lead past either end.
 * @param {KeyboardEvent} event
 * @param {HTMLElement[]} cells
 * @param {number} place
 */
export function arrowDistance({ key, altKey, ctrlKey, metaKey }, cells, place) {
  // With one of these, an arrow is the browser's Back or Forward.
  if (altKey || ctrlKey || metaKey) return undefined;
  if (key === "ArrowDown") return distanceToNextRow(cells.slice(place));
  if (key === "ArrowUp") return -distanceToNextRow(cells.slice(0, place + 1).reverse());
  return { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[key];
}

/**
 * Rows differ in length where a heading breaks one, so this goes by where the cells stand.
 * @param {HTMLElement[]} cells From the one that has the focus.
 */
function distanceToNextRow(cells) {
  const next = cells.find((cell) => cell.offsetTop !== cells[0].offsetTop);
  if (!next) return cells.length;
  const aside = (/** @type {HTMLElement} */ cell) => Math.abs(cell.offsetLeft - cells[0].offsetLeft);
  const row = cells.filter((cell) => cell.offsetTop === next.offsetTop);
  return cells.indexOf(row.reduce((nearest, cell) => (aside(cell) < aside(nearest) ? cell : nearest)));
}
