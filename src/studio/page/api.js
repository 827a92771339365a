// Asking the server, and noticing when it has gone.

import { BrowserStorage } from "../../view/html/modules/storage.js";

/** @typedef {{unit: string, done: number, total: number | null}} Progress */
/** @typedef {{signal?: AbortSignal, onProgress?: (progress: Progress) => void}} Watch */

const RETRY_MILLISECONDS = 1000;
/** A studio that is silent for so long has been suspended. */
const PATIENCE_MILLISECONDS = 5000;
const [TOKEN, FOLDER] = ["keymaze:token", "keymaze:folder"];

export const storage = new BrowserStorage();
/** It reports `lost` and `found` when the server goes and comes back, and each `notice`. */
export const server = new EventTarget();

/**
 * The stamp of the folder that this tab works in, once it is known.
 * @type {number | undefined}
 */
let folder;
let token = new URLSearchParams(location.search).get("token") ?? sharedToken() ?? "";
let isLost = false;

/** Why the server did not do what it was asked. */
export class Refusal extends Error {
  /** @param {{kind: string, message: string, field?: string | null}} refusal */
  constructor({ kind, message, field }) {
    super(message);
    this.kind = kind;
    /** The field of a form that is wrong. */
    this.field = field ?? undefined;
  }
}

/** @param {unknown} error */
export function isCancelled(error) {
  return error instanceof DOMException && error.name === "AbortError";
}

/**
 * The answer of a route. To abort the request cancels its work.
 * @param {string} route
 * @param {object} [request]
 * @param {Watch} [watch]
 * @returns {Promise<any>}
 */
export async function call(route, request = {}, { signal, onProgress } = {}) {
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  let answer;
  try {
    const response = await fetch(`/api/${route}`, { method: "POST", headers, body: JSON.stringify(request), signal });
    for await (const line of linesOf(response)) {
      answer = JSON.parse(line);
      if (answer.progress) onProgress?.(answer.progress);
    }
  } catch {
    answer = undefined;
  }
  signal?.throwIfAborted();
  if (answer && "result" in answer) {
    for (const detail of answer.notices) server.dispatchEvent(new CustomEvent("notice", { detail }));
    return answer.result;
  }
  if (answer?.error && answer.error.kind !== "noToken") throw new Refusal(answer.error);
  void waitForServer();
  throw new Refusal({ kind: "lost", message: "the studio is not answering" });
}

/** Makes calls of which only the last one counts. Each cancels the one before. */
export class Latest {
  #controller = new AbortController();

  /**
   * @param {string} route
   * @param {object} request
   * @param {Watch["onProgress"]} [onProgress]
   */
  call(route, request, onProgress) {
    this.cancel();
    return call(route, request, { signal: this.#controller.signal, onProgress });
  }

  cancel() {
    this.#controller.abort();
    this.#controller = new AbortController();
  }
}

/**
 * Lets this folder's other tabs go on with this tab's token. Another folder's must not.
 * @param {number} folderStamp
 */
export function shareToken(folderStamp) {
  folder = folderStamp;
  storage.set(FOLDER, folder);
  // Where nothing can be stored, the token stays in the address, so that a reload works.
  if (storage.set(`${TOKEN}:${folder}`, token)) history.replaceState(null, "", `/${location.hash}`);
}

/** Asks every second whether the server is there, so that its going is reported before the next stroke. */
export async function watchServer() {
  for (;;) {
    await pause();
    if (!document.hidden && !isLost) await call("ping", {}, { signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) }).catch(waitForServer);
  }
}

function pause() {
  return new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
}

/** @returns {string | undefined} */
function sharedToken() {
  return storage.get(`${TOKEN}:${folder ?? storage.get(FOLDER)}`);
}

async function waitForServer() {
  if (isLost) return;
  isLost = true;
  server.dispatchEvent(new Event("lost"));
  while (isLost) {
    await pause();
    token = sharedToken() ?? token;
    isLost = await call("about").then(() => false, () => true);
  }
  server.dispatchEvent(new Event("found"));
}

/** @param {Response} response */
async function* linesOf({ body }) {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let read = await reader?.read(); read && !read.done; read = await reader?.read()) {
    const lines = read.value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
}
