// The engine, which knows the rules: crates/wasm, with its feature `package`. It starts at once, so
// that no caller has to await it or serve a second file.

import { initSync } from "../build/bindings.js";
import packed from "../build/module.js";
// @ts-expect-error It has types only for its entry, which would bring its encoder too.
import { Decoder } from "../node_modules/lzma1/lib/decoder.js";
// @ts-expect-error The same.
import { InputBuffer, OutputBuffer } from "../node_modules/lzma1/lib/streams.js";

const unpacked = new OutputBuffer();
new Decoder().decompress(new InputBuffer(Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0))), unpacked);
initSync({ module: unpacked.toArray() });

export * from "../build/bindings.js";

/**
 * The bindings trust their callers, and would read anything else as nonsense.
 * @param {unknown} value
 * @param {string} expected What to give instead.
 * @returns {string}
 */
export function checkedText(value, expected) {
  if (typeof value === "string") return value;
  throw new TypeError(`expected ${expected}, but got ${value === null ? "null" : typeof value}`);
}
