// The engine, which knows the rules. It is crates/wasm, and every page holds a copy.

import * as bindings from "./bindings.js";
import { make, pageData } from "./dom.js";

/** @type {Uint8Array<ArrayBuffer> | undefined} */
let moduleBytes;

/** The bytes of its WebAssembly. */
export function engineModule() {
  return (moduleBytes ??= Uint8Array.from(atob(pageData("engine-module")), (byte) => byte.charCodeAt(0)));
}

/** Its classes. It starts at once and not by a promise, so that no key that is pressed meanwhile is lost. */
export function engine() {
  try {
    bindings.initSync({ module: engineModule() });
  } catch (error) {
    document.body.prepend(make("p", { role: "alert" }, "This page needs WebAssembly. Allow it, or use another browser."));
    throw error;
  }
  return bindings;
}
