// Drafts that could not be sent, left where a studio on another port finds them. A browser keeps a
// page's storage by its port, and only cookies by the host alone. Other servers on this host share
// those, so each draft is encrypted with the folder's secret, and sent to one path only.

import { about } from "./about.js";
import { call } from "./api.js";
import { isDraft } from "./draft.js";

/** @import { Draft } from "./draft.js" */

const ROUTE = "drafts/stranded";
const PREFIX = `keymaze-${about.folderStamp}-`;
/** A cookie holds 4,096 bytes. A host has 180, and past that the browser drops other programs'. */
const [PART_LENGTH, MOST_PARTS] = [3900, 32];
const YEAR_SECONDS = 365 * 24 * 3600;
const NONCE_BYTES = 12;

const key = crypto.subtle
  .digest("SHA-256", new TextEncoder().encode(String(about.folderSecret)))
  .then((bytes) => crypto.subtle.importKey("raw", bytes, "AES-GCM", false, ["encrypt", "decrypt"]));

/**
 * What this page has left of each draft.
 * @type {Map<string, {at: number, cookies: string[], isLeft?: Promise<boolean>}>}
 */
const left = new Map();

/**
 * Returns whether there was room for it.
 * @param {Draft} draft
 */
export function saveInCookies(draft) {
  const entry = left.get(draft.id) ?? { at: draft.at, cookies: [] };
  left.set(draft.id, entry);
  if (entry.isLeft && entry.at === draft.at) return entry.isLeft;
  entry.at = draft.at;
  return (entry.isLeft = encryptDraft(draft).then((text) => {
    if (left.get(draft.id) !== entry || entry.at !== draft.at) return true;
    const parts = text.match(new RegExp(`.{1,${PART_LENGTH}}`, "g")) ?? [];
    const others = [...left.values()].flatMap((other) => (other === entry ? [] : other.cookies));
    if (others.length + parts.length > MOST_PARTS) return false;
    remove(entry.cookies);
    entry.cookies = parts.map((_, place) => `${PREFIX}${draft.id}-${draft.at}.${String(place).padStart(2, "0")}`);
    entry.cookies.forEach((name, place) => setCookie(name, parts[place], YEAR_SECONDS));
    return navigator.cookieEnabled;
  }));
}

/** @param {string} id */
export function removeFromCookies(id) {
  remove(left.get(id)?.cookies ?? []);
  left.delete(id);
}

/** What any page of this folder has left. */
export async function draftsInCookies() {
  /** @type {Record<string, string>} */
  const cookies = await call(ROUTE);
  const names = Object.keys(cookies).filter((name) => name.startsWith(PREFIX)).sort();
  const found = [];
  for (const stem of new Set(names.map((name) => name.split(".")[0]))) {
    const own = names.filter((name) => name.startsWith(`${stem}.`));
    const draft = await decryptDraft(own.map((name) => cookies[name]).join("")).catch(() => undefined);
    if (isDraft(draft)) found.push({ draft, remove: () => remove(own) });
  }
  return found;
}

/**
 * @param {string} name
 * @param {string} value
 * @param {number} seconds
 */
function setCookie(name, value, seconds) {
  document.cookie = `${name}=${value}; path=/api/${ROUTE}; max-age=${seconds}; samesite=strict`;
}

/** @param {string[]} names */
function remove(names) {
  for (const name of names) setCookie(name, "", 0);
}

/** @param {Draft} draft */
async function encryptDraft(draft) {
  const packed = await piped(JSON.stringify(draft), new CompressionStream("deflate")).arrayBuffer();
  const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
  const sealed = new Uint8Array(await crypto.subtle.encrypt({ name: "AES-GCM", iv }, await key, packed));
  return btoa([...iv, ...sealed].map((byte) => String.fromCharCode(byte)).join(""));
}

/** @param {string} text */
async function decryptDraft(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const packed = await crypto.subtle.decrypt({ name: "AES-GCM", iv: bytes.slice(0, NONCE_BYTES) }, await key, bytes.slice(NONCE_BYTES));
  return piped(packed, new DecompressionStream("deflate")).json();
}

/**
 * @param {BlobPart} data
 * @param {CompressionStream | DecompressionStream} through
 */
function piped(data, through) {
  return new Response(new Blob([data]).stream().pipeThrough(through));
}
