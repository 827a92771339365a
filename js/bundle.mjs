// Joins src/ and the engine in build/ into dist/.
//
// The engine is most of the package, so there is one copy of it, in keymaze.js. That file serves
// `require` and a script tag, and keymaze.mjs hands its names on to `import`.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { buildSync } from "esbuild";
import { compress } from "lzma1";

const require = createRequire(import.meta.url);

// With gzip alone, the package would be a quarter larger.
const packed = Buffer.from(compress(readFileSync("build/bindings_bg.wasm"), 9));
writeFileSync("build/module.js", `export default /** @type {string} */ ("${packed.toString("base64")}");\n`);

buildSync({
  entryPoints: ["src/index.js"],
  outfile: "dist/keymaze.js",
  bundle: true,
  format: "iife",
  globalName: "keymaze",
  target: "es2022",
  // Names stay, for stack traces.
  minifySyntax: true,
  minifyWhitespace: true,
  banner: { js: "/*! keymaze, with lzma1. MIT: see LICENSE beside this file. */" },
  footer: { js: 'if (typeof module === "object") module.exports = { ...keymaze }; else globalThis.keymaze = keymaze;' },
});

const names = Object.keys(require("./dist/keymaze.js")).join(", ");
writeFileSync(
  "dist/keymaze.mjs",
  `import * as script from "./keymaze.js";
// Node and bundlers take that file for CommonJS. A browser runs it as it is, and it sets a global.
export const { ${names} } = Reflect.get(script, "default") ?? globalThis.keymaze;
`,
);

execFileSync(process.execPath, [require.resolve("typescript/bin/tsc")], { stdio: "inherit" });
cpSync("build/types/src", "dist/types", { recursive: true, filter: (path) => !path.endsWith("engine.d.ts") });
writeFileSync("dist/keymaze.d.mts", 'export * from "./types/index.js";\n');

const licences = [readFileSync("../LICENSE"), "lzma1:\n", readFileSync("node_modules/lzma1/LICENSE")];
writeFileSync("dist/LICENSE", licences.join("\n"));
