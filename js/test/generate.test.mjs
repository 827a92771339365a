// Holds the generator to the command, which $KEYMAZE names.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { generate, Level, levels, PRESETS } from "keymaze";

const command = (...flags) => execFileSync(process.env.KEYMAZE, flags, { encoding: "utf8", stdio: "pipe" });
const kept = (count, ...flags) => command("generate", "--keep", String(count), "-o", "-", ...flags);
const withoutRatings = (text) => text.replace(/^(steps|difficulty|trickiness|route): .*\n/gm, "");

function assertIsKept(options, ...flags) {
  const [level, text] = [generate(options), kept(1, ...flags)];
  assert.equal(`${level}\n`, withoutRatings(text), flags.join(" "));
  const field = (name) => [...text.matchAll(RegExp(`^${name}: (.*)`, "gm"))].map((line) => line[1]).join("");
  const { steps, route, difficulty } = level.solve();
  assert.deepEqual([steps ?? 0, route ?? "", difficulty ?? 0], [+field("steps"), field("route"), +field("difficulty")]);
  assert.equal(String(Level.parse(text)), String(level));
  return level;
}

test("every preset gives the command's level", () => {
  assert.equal(PRESETS.length, 15);
  for (const preset of PRESETS) {
    for (const seed of [7, "2026-12-25"]) assertIsKept({ preset, seed }, "--preset", preset, "--seed", String(seed));
  }
});

test("so does every kind of seed", () => {
  for (const seed of [0, 2n ** 63n - 1n, "1e6", "2026/1/2", "Dark  Crypt", "Ünïcode 迷路"]) {
    assertIsKept({ seed }, "--seed", String(seed));
  }
  assert.notEqual(String(generate()), String(generate()));
});

test("so do other settings", () => {
  const template = "S??????\n???#???\n??????D\n";
  writeFileSync("template.txt", template);
  for (const [options, flags] of [
    [{ size: [33, 9], keys: [2, 3], border: true, traps: undefined }, "--size 33x9 --keys 2..3 --border"],
    [{ algorithm: ["prim", "caves"], walls: 0.3, placeKeys: "dead-ends" }, "--algorithm prim,caves --walls 30% --place-keys dead-ends"],
    [{ size: "7x7", preset: "puzzle" }, "--preset puzzle --size 7x7"],
    [{ size: "90x70", terrain: "20%", "closed-door": "passable" }, "--size 90x70 --terrain 20% --closed-door passable"],
    [{ preset: "chase", chaserSpeed: 1, firstIndex: 5 }, "--preset chase --chaser-speed 1 --first-index 5"],
    [{ where: "trickiness>55&&braid<0.95" }, "--where trickiness>55&&braid<0.95"],
    [{ preset: "scatter", walls: "70%", includeUnsolvable: true }, "--preset scatter --walls 70% --include-unsolvable"],
    [{ template, algorithm: "scatter" }, "--template template.txt --algorithm scatter"],
  ]) {
    assertIsKept({ ...options, seed: 3 }, "--seed", "3", ...flags.split(" "));
  }
});

test("unsolvable candidates are skipped, as the command skips them", () => {
  const sequence = levels({ preset: "scatter", walls: "40%", seed: 1 });
  const five = Array.from({ length: 5 }, () => sequence.next().value);
  assert.ok(five[0].index > 0);
  assert.equal(five.join("\n") + "\n", withoutRatings(kept(5, "--preset", "scatter", "--walls", "40%", "--seed", "1")));
});

test("every column has the command's value", () => {
  for (const preset of ["dungeon", "gauntlet"]) {
    const level = generate({ preset, seed: 1 });
    writeFileSync("level.txt", String(level));
    const rows = command("analyze", "level.txt", "--columns", "all").trim().split("\n");
    const [names, cells] = rows.map((row) => row.split(/,(?! )/).map((cell) => cell.replaceAll('"', "")));
    const values = { ...level.measure(), file: "level.txt" };
    assert.deepEqual(Object.keys(values), names);
    for (const [place, name] of names.entries()) {
      const [value, cell] = [values[name], cells[place]];
      assert.equal(typeof value === "number" ? value : String(value ?? ""), typeof value === "number" ? parseFloat(cell) : cell, name);
    }
  }
});

test("the types list every setting of a recipe", () => {
  command("generate", "--preset", "gauntlet", "-n", "1", "-o", "run", "--force");
  const settings = readFileSync("run/config.toml", "utf8").split("[run]")[0].match(/^[a-z-]+(?= =)/gm);
  const types = readFileSync("node_modules/keymaze/dist/types/generate.d.ts", "utf8").toLowerCase();
  assert.ok(settings.length > 20);
  assert.deepEqual(settings.filter((name) => !types.includes(` ${name.replace("-", "")}?:`)), []);
});

test("bad options throw keymaze's message", () => {
  for (const [options, message] of [
    [{ preset: "dungen" }, /"dungen" is not a preset.*dungeon/],
    [{ kyes: 3 }, /"kyes" is not a setting.*keys/],
    [{ keys: 17 }, /^keys: 17 is past the limit/],
    [{ size: "3x3", keys: 8 }, /^keys: /],
    [{ size: "5000x5000" }, /^size: /],
    [{ seed: -1 }, /^seed: /],
    [{ seed: 0.5 }, /^seed: /],
    [{ seed: NaN }, /^seed: /],
    [{ seed: "2026-02-30" }, /^seed: /],
    [{ seed: new Date() }, /^seed: a Date/],
    [{ seed: {} }, /^seed: expected text/],
    [{ where: "stepz > 1" }, /^where: .*steps/],
    [{ where: "keys > 9", count: 50 }, /among 50 candidates: `keys > 9` rejected/],
    [{ preset: "scatter", size: "400x400", walls: "80%", seed: 1 }, /none is solvable; set ensure-solvable/],
    ["ice", /expected options/],
  ]) {
    assert.throws(() => generate(options), (error) => error instanceof Error && message.test(error.message), String(message));
  }
});
