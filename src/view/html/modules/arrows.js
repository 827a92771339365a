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
