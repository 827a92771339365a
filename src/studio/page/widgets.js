// Icons, buttons and fields. Every word that is given to one stays text.

import { make } from "../../view/html/modules/dom.js";

// Line icons, on a grid of 24.

const PATHS = {
  pen: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  line: "M6 18 18 6M4 18h2v2H4zM18 4h2v2h-2z",
  box: "M5 5h14v14H5z",
  block: "M5 5h14v14H5zM5 12l7-7M5 19 19 5M12 19l7-7",
  fill: "M10 4l8 8-7 7-7-7 7-7M4 12h14M20 16c1 2 1.5 2.5 1.5 3a1.5 1.5 0 0 1-3 0c0-.5.5-1 1.5-3",
  pan: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  play: "M7 4l13 8-13 8z",
  stop: "M6 6h12v12H6z",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
  pause: "M8 5v14M16 5v14",
  first: "M6 5v14M18 5l-7 7 7 7",
  last: "M18 5v14M6 5l7 7-7 7",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  pin: "M8 3h8M10 3v6l-4 5h12l-4-5V3M12 14v7",
  mirror: "M12 3v18M8 7v10H2zM16 7v10h6z",
  flip: "M3 12h18M7 8h10V2zM7 16h10v6z",
  rotate: "M20 4v5h-5M19.5 9A8 8 0 1 0 20 13",
  resize: "M4 10V4h6M20 14v6h-6M4 4l6 6M20 20l-6-6",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  close: "M6 6l12 12M18 6 6 18",
  check: "M4 13l5 5L20 7",
  warning: "M12 4l9 16H3zM12 10v4M12 17v.1",
  spark: "M11 4l2 6 6 2-6 2-2 6-2-6-6-2 6-2zM19 3v4M17 5h4",
  tighten: "M3 12h7M7 8l4 4-4 4M21 12h-7M17 8l-4 4 4 4",
  dice: "M4 4h16v16H4zM8.5 8.5v.1M15.5 8.5v.1M12 12v.1M8.5 15.5v.1M15.5 15.5v.1",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  swap: "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  grip: "M9 6v.1M15 6v.1M9 12v.1M15 12v.1M9 18v.1M15 18v.1",
  export: "M12 15V3M8 7l4-4 4 4M4 14v6h16v-6",
  folder: "M3 5h7l2 3h9v11H3z",
  levels: "M4 4h16v16H4zM4 10h6v5M14 4v6h6M14 20v-5",
  pack: "M12 3l9 5-9 5-9-5zM3 12l9 5 9-5M3 16l9 5 9-5",
  recipe: "M4 7h9M17 7h3M4 17h3M11 17h9M15 5v4M9 15v4",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export function icon(name) {
  const holder = document.createElement("span");
  holder.innerHTML = `<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="${PATHS[name]}"/></svg>`;
  return holder.children[0];
}

/**
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function box(className, ...children) {
  return make("div", { className }, ...children);
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {{icon?: Icon, look?: string, title?: string}} [extras]
 */
export function button(label, onclick, { icon: name, look = "", title = "" } = {}) {
  const parts = [...(name ? [icon(name)] : []), make("span", {}, label)];
  return make("button", { type: "button", className: look, title, onclick: oneAtATime(onclick) }, ...parts);
}

/**
 * @param {Icon} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  const properties = { type: /** @type {const} */ ("button"), className: "square", title: label, ariaLabel: label };
  return make("button", { ...properties, onclick: oneAtATime(onclick) }, icon(name));
}

/**
 * So that a double click opens one dialog, even if that has to wait for the server.
 * @param {() => unknown} action
 */
export function oneAtATime(action) {
  let isBusy = false;
  return async (/** @type {MouseEvent} */ { detail }) => {
    if (isBusy && detail > 1) return;
    isBusy = true;
    try {
      await action();
    } finally {
      isBusy = false;
    }
  };
}

/**
 * @param {string} name
 * @param {string} [value]
 * @param {string} [placeholder]
 */
export function textInput(name, value = "", placeholder = "") {
  return make("input", { name, value, placeholder, autocomplete: "off", autocapitalize: "off", spellcheck: false });
}

/**
 * @param {string} name
 * @param {(string | [value: string, label: string])[]} choices
 * @param {string} [value]
 */
export function choice(name, choices, value) {
  const options = choices.map((one) => (typeof one === "string" ? new Option(one, one) : new Option(one[1], one[0])));
  const select = make("select", { name }, ...options);
  if (value !== undefined) select.value = value;
  return select;
}

/**
 * A control under its label, with room for what is wrong with it.
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [help]
 */
export function field(label, control, help) {
  const parts = [make("span", { className: "label" }, label), control];
  if (help) parts.push(make("span", { className: "help" }, help));
  return make("label", { className: "field" }, ...parts);
}

/**
 * Shows `message` under the control called `name`, or else in `general`. With no message, clears all.
 * @param {HTMLElement} within
 * @param {HTMLElement} general
 * @param {{message: string, field?: string}} [error]
 */
export function showError(within, general, error) {
  for (const old of within.querySelectorAll(".field-error")) old.remove();
  for (const old of within.querySelectorAll("[aria-invalid]")) old.ariaInvalid = null;
  if (!error) return;
  const control = error.field ? within.querySelector(`[name="${CSS.escape(error.field)}"]`) : null;
  const text = control ? error.message.replace(`${error.field}: `, "") : error.message;
  // An expression's error has a caret under it, on a line of its own.
  const [words, ...excerpt] = text.split("\n");
  const shown = make("span", { className: "field-error", role: "alert" }, ...prose(words));
  if (excerpt.length > 0) shown.append(make("pre", {}, excerpt.join("\n")));
  if (control) control.ariaInvalid = "true";
  (control?.closest(".field") ?? general).append(shown);
}

/**
 * The library's words as a sentence. One that begins with a file's name keeps its case.
 * @param {string} words
 */
function sentence(words) {
  const capital = /^[a-z]+[ ,]/.test(words) ? words[0].toUpperCase() + words.slice(1) : words;
  return /[.?!]$/.test(capital) ? capital : `${capital}.`;
}

/**
 * The same, with what stands between backticks as code.
 * @param {string} words
 */
export function prose(words) {
  return sentence(words).split("`").map((part, place) => (place % 2 === 1 ? make("code", {}, part) : part));
}

/** @param {string[]} lines */
export function bullets(lines) {
  return make("ul", { className: "bullets" }, ...lines.map((line) => make("li", {}, ...prose(line))));
}

/**
 * A figure with no more digits than it needs.
 * @param {number | null} value
 */
export function figure(value) {
  return value === null ? "–" : value.toLocaleString("en", { maximumFractionDigits: 3 });
}
