// Questions, forms, progress and short messages.

import { find, make } from "../../view/html/modules/dom.js";
import { Refusal, call, isCancelled } from "./api.js";
import { leaving } from "./places.js";
import { box, button, iconButton, prose, showError } from "./widgets.js";

/** @import { Progress } from "./api.js" */

const TOAST_MILLISECONDS = { good: 4000, warning: 12_000 };

/**
 * @param {string} message
 * @param {{isWarning?: boolean, action?: HTMLElement}} [extras]
 */
export function toast(message, { isWarning = false, action } = {}) {
  const mood = isWarning ? "warning" : "good";
  const shown = box(`toast ${mood}`, make("span", {}, ...prose(message)), action ?? "");
  shown.append(iconButton("close", "Dismiss", () => shown.remove()));
  action?.addEventListener("click", () => shown.remove());
  const all = find("#toasts", HTMLElement);
  all.replaceChildren(...[...all.querySelectorAll(".warning")].slice(-2), shown);
  setTimeout(() => shown.remove(), TOAST_MILLISECONDS[mood] * (action ? 2 : 1));
}

/** @param {string[]} messages */
export function warnOf(messages) {
  for (const message of messages) toast(message, { isWarning: true });
}

/**
 * A modal dialog, which is taken out of the page once it closes. To leave its screen closes it.
 * @param {string} title
 * @param {string} look
 * @param {...Node} parts
 */
export function openDialog(title, look, ...parts) {
  const dialog = make("dialog", { className: look, ariaLabel: title }, make("h2", {}, title), ...parts);
  const [visit, close] = [leaving(), () => dialog.close()];
  visit.addEventListener("abort", close);
  dialog.addEventListener("close", () => {
    visit.removeEventListener("abort", close);
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * The label of the button that was pressed, unless it was the one that backs out.
 * @param {string} title
 * @param {(Node | string)[]} body
 * @param {string[]} answers The last is the usual one. A `!` before it marks one that loses something.
 * @returns {Promise<string | undefined>}
 */
export function ask(title, body, answers) {
  return new Promise((resolve) => {
    const answerButton = (/** @type {string} */ answer, /** @type {number} */ place) => {
      const label = answer.replace(/^!/, "");
      const look = answer !== label ? "danger" : place === answers.length - 1 ? "primary" : "";
      return button(label, () => dialog.close(label), { look });
    };
    const back = button(answers.length > 0 ? "Cancel" : "Close", () => dialog.close());
    const dialog = openDialog(title, "", box("body", ...body), box("actions", back, ...answers.map(answerButton)));
    back.focus();
    dialog.addEventListener("close", () => resolve(dialog.returnValue || undefined));
  });
}

/**
 * A form that stays open, with the error in its place, until `submit` gives something.
 * @template Result
 * @param {string} title
 * @param {(Node | string)[]} fields
 * @param {string} verb
 * @param {(values: Record<string, string>) => Promise<Result | undefined> | Result | undefined} submit
 * @returns {Promise<Result | undefined>}
 */
export function fillIn(title, fields, verb, submit) {
  return new Promise((resolve) => {
    const body = box("body", ...fields);
    const actions = box("actions", button("Cancel", () => dialog.close()), make("button", { className: "primary" }, verb));
    const form = make("form", {}, body, actions);
    const dialog = openDialog(title, "", form);
    form.querySelector("input")?.select();
    dialog.addEventListener("close", () => resolve(undefined));
    let isSubmitting = false;
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (isSubmitting) return;
      isSubmitting = true;
      showError(form, body);
      try {
        const result = await submit(Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)])));
        if (result === undefined) return;
        resolve(result);
        dialog.close();
      } catch (error) {
        if (error instanceof Refusal) showError(form, body, error);
        else if (!isCancelled(error)) throw error;
      } finally {
        isSubmitting = false;
      }
    });
  });
}

/** A bar, and the words that go with it. */
export class Meter {
  #bar = make("progress");
  #words = make("span", { className: "soft" });
  element = box("meter", this.#bar, this.#words);

  /** @param {Progress} [progress] */
  show(progress) {
    const { done = 0, total = null, unit = "" } = progress ?? {};
    if (done > 0 && total) Object.assign(this.#bar, { max: total, value: done });
    else this.#bar.removeAttribute("value");
    this.#words.textContent = total ? `${done.toLocaleString("en")} of ${total.toLocaleString("en")} ${unit}` : "";
  }
}

/**
 * A call that holds the page until it ends. If it takes long, it shows its progress and can be cancelled.
 * @param {string} title
 * @param {string} route
 * @param {object} request
 */
export async function job(title, route, request) {
  const [controller, meter] = [new AbortController(), new Meter()];
  const dialog = openDialog(title, "job", box("body", meter.element), box("actions", button("Cancel", () => dialog.close())));
  dialog.addEventListener("close", () => controller.abort());
  try {
    const signal = AbortSignal.any([controller.signal, leaving()]);
    return await call(route, request, { signal, onProgress: (progress) => meter.show(progress) });
  } finally {
    dialog.close();
  }
}

/**
 * Does `work`. If a file is in its way, asks, and does it again by force. Undefined if the answer is no.
 * @template Result
 * @param {(force: boolean) => Promise<Result>} work
 */
export async function askingToReplace(work) {
  try {
    return await work(false);
  } catch (error) {
    if (!(error instanceof Refusal && ["exists", "edited"].includes(error.kind))) throw error;
    const body = [make("p", {}, ...prose(error.message)), make("p", {}, "All that it holds now would be lost.")];
    return (await ask("Replace the file?", body, ["!Replace"])) ? work(true) : undefined;
  }
}

/**
 * @param {string} text
 * @param {string} what
 */
export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    toast(`Copied ${what}`);
  } catch {
    toast("This browser does not let the page copy. Select the text, and copy it yourself", { isWarning: true });
  }
}
