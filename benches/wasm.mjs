// Runs the builds of crates/wasm/examples/step_count.rs in turn: a native one, and then modules.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

const ROUNDS = 5;
const [native, ...modules] = process.argv.slice(2);

console.log("| profile | time of a step count, against native `sse2` |\n| --- | --- |");
for (const path of modules) {
  const { instance } = await WebAssembly.instantiate(readFileSync(path));
  const main = /** @type {() => number} */ (instance.exports.main);
  // The first call makes the levels, and lets the optimising compiler finish.
  main();
  const ratios = Array.from({ length: ROUNDS }, () => {
    const peer = spawnSync(native, { encoding: "utf8" });
    const start = performance.now();
    assert.equal(main(), peer.status, "the answers differ");
    return (performance.now() - start) / 1000 / Number(peer.stdout);
  });
  const median = ratios.sort((a, b) => a - b)[Math.floor(ROUNDS / 2)];
  console.log(`| \`${path.split("/").at(-3)}\` | ${median.toFixed(1)}x |`);
}
