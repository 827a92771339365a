// The screens of the studio, as addresses, so that Back and a reload work.

/** @typedef {"files" | "file" | "edit" | "explore" | "curate"} Screen */

/**
 * What every screen is.
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {(subject: string | undefined) => Promise<void> | void} show Of a path, or of a draft's id.
 * @property {() => void} [hide]
 */

let visit = new AbortController();
addEventListener("hashchange", () => {
  visit.abort();
  visit = new AbortController();
});

/** It is aborted when the user leaves the place that is shown now. */
export function leaving() {
  return visit.signal;
}

/**
 * @param {Screen} screen
 * @param {string} [subject]
 */
export function addressOf(screen, subject) {
  return `#${screen}${subject === undefined ? "" : `/${encodeURIComponent(subject)}`}`;
}

export function currentPlace() {
  const [screen, subject] = location.hash.slice(1).split("/");
  return { screen, subject: subject === undefined ? undefined : decodeURIComponent(subject) };
}

/**
 * @param {Screen} screen
 * @param {string} [subject]
 * @param {{replace?: boolean}} [how]
 */
export function go(screen, subject, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", addressOf(screen, subject));
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** @param {string} path */
export function lastPartOf(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}
