// Buttons and fields. Every word that is given to one stays text.

import { make } from "../../view/html/modules/dom.js";
import { icon } from "./icons.js";

/** @import { Icon } from "./icons.js" */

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
 * @param {{message: string, field?: string}} [fault]
 */
export function showFault(within, general, fault) {
  for (const old of within.querySelectorAll(".fault")) old.remove();
  for (const old of within.querySelectorAll("[aria-invalid]")) old.ariaInvalid = null;
  if (!fault) return;
  const control = fault.field ? within.querySelector(`[name="${CSS.escape(fault.field)}"]`) : null;
  const text = control ? fault.message.replace(`${fault.field}: `, "") : fault.message;
  // An expression's fault has a caret under it, on a line of its own.
  const [words, ...excerpt] = text.split("\n");
  const shown = make("span", { className: "fault", role: "alert" }, ...prose(words));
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
