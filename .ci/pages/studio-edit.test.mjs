// Painting a level in the studio, and saving it.

import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { ROOM, TABLET, inStudio } from "./studio-support.mjs";
import { eventually } from "./support.mjs";

/** Par, difficulty and trickiness, as the command has them. */
function figuresOf(fixture, file, par = "steps") {
  return fixture.keymaze(`analyze ${file} --columns ${par},difficulty,trickiness`).split("\n")[1].split(",").map(Number);
}

inStudio("a level is painted from an empty folder, and the command agrees with the editor", async (fixture) => {
  const tab = await fixture.studio();
  await tab.sees("Begin from a generated level");
  await tab.screenshot("studio-empty");
  await tab.choose("Paint a level");
  assert.equal((await tab.figures())[0], 17);

  await tab.choose("20 × 15");
  await tab.fill("width", "9");
  await tab.fill("height", "8");
  await tab.choose("Resize");
  await tab.sees("It has no door");
  await tab.choose("Place the door");
  await tab.stroke([4, 4], [8, 0]);
  for (const [brush, tool, from, to] of [
    ["wall", "Box (B)", [3, 2], [7, 6]],
    ["cost", "Fill (F)", [5, 4]],
    ["red gate", "Pen (P)", [3, 4]],
    ["red key", "Pen (P)", [0, 0]],
    ["key", "Pen (P)", [6, 4]],
    ["trap", "Line (L)", [1, 1], [1, 3]],
    ["enemy", "Solid box (R)", [8, 6], [8, 7]],
    ["wall", "Fill (F)", [4, 0]],
  ]) {
    await tab.choose(brush);
    await tab.choose(tool);
    await tab.stroke(from, to);
  }
  await tab.sees("Cannot be won");
  await tab.choose("Undo (Ctrl+Z)");
  await tab.chord("Control", "z");
  await tab.chord("Control", "y");
  await tab.fill("name", "The Vault");
  await tab.choose("Save");
  await tab.waitFor('dialog[open] [name="path"]');
  await tab.press("Enter");
  await tab.sees("Saved to the-vault.txt");

  const rows = ["r.......D", ".^.......", ".^.#####.", ".^.#555#.", "...R55K#.", "...#555#.", "...#####E", ".S......E"];
  assert.ok(fixture.read("game/the-vault.txt").endsWith(`${rows.join("\n")}\n`), fixture.read("game/the-vault.txt"));
  assert.deepEqual(await tab.figures(), figuresOf(fixture, "game/the-vault.txt"));
  await tab.fill("objective", "cheapest");
  assert.deepEqual(await tab.figures(), figuresOf(fixture, "game/the-vault.txt", "cheapest_cost"));
  await tab.screenshot("studio-edit");
  await eventually(() => readdirSync(fixture.path("game")).join() === "the-vault.txt");
});

inStudio("the keyboard alone paints, and a repair is one click", async (fixture) => {
  const tab = await fixture.openRoom();
  await tab.focus(".board");
  await tab.press("ArrowRight", "ArrowRight", "l", " ", ...Array(4).fill("ArrowDown"), " ");
  await tab.sees("Walls cut off a key or the door");
  await tab.screenshot("studio-unsolvable");
  await tab.choose("Repair: clear 1 square");
  assert.equal((await tab.figures())[0], 10);
  await tab.choose("Undo (Ctrl+Z)");

  await tab.focus(".board");
  await tab.press("Delete", "3", "ArrowRight", "ArrowUp");
  await tab.chord("Shift", "ArrowRight");
  await tab.press("k", "p", "ArrowUp", "Enter");
  await tab.save();
  assert.equal(fixture.read("game/room.txt"), "name: Room\nS.#....\n..#....\n..#.r..\n..#^^..\n......D\n");

  await tab.choose("What if");
  const map = JSON.parse(fixture.keymaze("check game/room.txt --what-if --json")).what_if;
  const [par] = await tab.figures();
  const expected = map.map(({ steps }) => (steps === null ? "✕" : steps > par ? `+${steps - par}` : `−${par - steps}`));
  await tab.waitFor(".board .what-if");
  assert.deepEqual(await tab.texts(".board .what-if"), expected);
  await tab.screenshot("studio-what-if");
});

inStudio("a slow what-if shows its progress, and goes when it is switched off", async (fixture) => {
  const tab = await fixture.openRoom(`name: Room\n${fixture.keymaze("generate --keys 11 --size 128x128 --seed 1 --keep 1 -o -")}`);
  await tab.choose("What if");
  await tab.sees("of 16,384 squares");
  await tab.screenshot("studio-slow-what-if");
  await tab.choose("What if");
  await tab.waitUntilHidden(".foot .meter");
  assert.equal(await tab.count(".board .what-if"), 0);
});

inStudio("the level is played and watched in place", async (fixture) => {
  const tab = await fixture.openRoom("name: Room\nS.K\n#.D\n");
  await tab.choose("Play");
  await tab.sees("Steps 0 / par 3");
  await tab.walk(fixture.routes("game/room.txt")[0]);
  await tab.sees("Won at par!");
  await tab.choose("Back to editing");
  await tab.choose("Watch");
  await tab.waitFor('.theatre [aria-label$="You are at 2, 1."]');
  await tab.choose("Back to editing");
  await tab.waitFor(".editor:not(.playtesting)");
});

inStudio("variants are better, and leave what is pinned", async (fixture) => {
  const grid = ["S....#..^", ".###.#...", ".#K..#.#.", ".#.###.#.", "^........", ".#.#^#.#.", "K..#...#D"];
  const tab = await fixture.openRoom(`name: Room\n${grid.join("\n")}\n`);
  const before = await tab.figures();
  await tab.press("9", "r");
  await tab.stroke([0, 0], [8, 2]);
  await tab.choose("Make it trickier");
  await tab.sees("27 pinned squares kept");
  await tab.screenshot("studio-variants");
  await tab.choose("Take");
  await tab.save();
  assert.ok(fixture.read("game/room.txt").startsWith(`name: Room\n${grid.slice(0, 3).join("\n")}\n`));
  assert.ok(figuresOf(fixture, "game/room.txt")[2] > before[2]);

  await tab.stroke([0, 0], [8, 2]);
  await tab.choose("Tighten");
  await tab.choose("Take");
  await tab.save();
  assert.equal(fixture.keymaze("analyze game/room.txt --columns idle_hazards"), "idle_hazards\n0\n");
});

inStudio("a save leaves the rest of the file, and asks before it loses anything", async (fixture) => {
  const around = (level) => `; mine\r\nS.D\r\n\r\n${level.replaceAll("\n", "\r\n")}\r\nS#D\r\n`;
  const tab = await fixture.openRoom(around(ROOM));
  await tab.stroke([1, 0]);
  await tab.save();
  assert.equal(fixture.read("game/room.txt"), around(ROOM.replace("S.", "S#")));

  const theirs = around(ROOM.replace(".D", "KD"));
  fixture.write("game/room.txt", theirs);
  await tab.stroke([2, 0]);
  await tab.choose("Save");
  await tab.sees("is not the level that you opened");
  await tab.screenshot("studio-changed");
  await tab.choose("Cancel");
  assert.equal(fixture.read("game/room.txt"), theirs);
  await tab.choose("Save");
  await tab.sees("It has changed on disk");
  await tab.choose("Replace it");
  await eventually(() => fixture.read("game/room.txt") === around(ROOM.replace("S..", "S##")));

  await tab.settled();
  await tab.choose("Save as…");
  await tab.fill("path", "room.csv");
  await tab.press("Enter");
  await tab.sees("cannot hold a name");
  assert.ok(!existsSync(fixture.path("game/room.csv")));
  await tab.choose("Save anyway");
  await tab.sees("Saved to room.csv");
  assert.match(fixture.read("game/room.csv"), /^S,#,#,\./);
});

inStudio("every format that is written opens, takes a stroke and saves", async (fixture) => {
  fixture.write("hall.txt", "#######\n#S...D#\n#######\n");
  const files = { json: "a.json", jsonl: "a.jsonl", csv: "a.csv", npy: "a.npy", ldtk: "a.ldtk", thin: "a.txt", tiled: "t", unity: "u" };
  const inside = { t: "t/001-level.tmx", u: "u/Keymaze/Packs/hall/hall-001.asset" };
  const tab = await fixture.studio();
  for (const [format, output] of Object.entries(files)) {
    fixture.keymaze(`convert hall.txt --to ${format} -o game/${output}`);
    const path = inside[output] ?? output;
    await tab.visit(`#file/${encodeURIComponent(path)}`);
    await tab.choose("Level 1");
    await tab.choose("key");
    await tab.stroke([3, 1]);
    await tab.save();
    assert.ok(fixture.keymaze(`convert game/${path} --to text`).endsWith("#######\n#S.K.D#\n#######\n"), format);
  }
});

inStudio("a file in other symbols opens by the button that its error offers, and names stay text", async (fixture) => {
  const markup = "<img src=x onerror=alert(1)>";
  fixture.write(`game/${markup}.txt`, `name: ${markup}\nXXXXX\nXS.DX\nXXXXX\n`);
  const tab = await fixture.studio();
  await tab.choose(`${markup}.txt`);
  await tab.choose("Read X=wall");
  await tab.choose(markup);
  await tab.choose("key");
  await tab.stroke([2, 1]);
  await tab.save();
  assert.equal(fixture.read(`game/${markup}.txt`), `name: ${markup}\nXXXXX\nXSKDX\nXXXXX\n`);
  await tab.choose("Add to pack…");
  await tab.fill("path", markup);
  await tab.choose("Add");
  await tab.choose("Open it");
  await tab.sees("Slot 1");
  assert.deepEqual(await tab.texts("h1"), [markup]);
  assert.equal(await tab.count('img[src="x"]'), 0);
});

inStudio("unsaved work outlives a reload, a stopped server, and the browser's own storage", async (fixture) => {
  const drafts = fixture.path("game/.keymaze-drafts");
  const isKept = (row) => existsSync(drafts) && readdirSync(drafts).some((name) => name.endsWith(".json") && fixture.read(`game/.keymaze-drafts/${name}`).includes(row));
  const tab = await fixture.openRoom();
  await tab.stroke([1, 0]);
  await tab.page.reload();
  await tab.sees("Unsaved changes");

  const { port } = new URL(fixture.address);
  await fixture.stop();
  await tab.stroke([2, 0]);
  await tab.sees("The studio is not answering");
  await tab.screenshot("studio-stopped");
  await fixture.serve("game", port);
  await fixture.studio();
  await tab.page.bringToFront();
  await tab.sees("Trickiness");
  await eventually(() => isKept("S##"));

  await fixture.closeBrowser();
  await fixture.stop();
  const another = await fixture.studio();
  await another.sees("Unsaved work");
  await another.choose("Room");
  await another.save();
  assert.equal(fixture.read("game/room.txt"), ROOM.replace("S..", "S##"));
  await eventually(() => !existsSync(drafts));
});

inStudio("unsaved work of version 1 opens whole", async (fixture) => {
  cpSync(new URL("stored-drafts", import.meta.url), fixture.path("game"), { recursive: true });
  const tab = await fixture.studio();
  await tab.choose("Vault");
  await tab.waitFor(".board .pin");
  assert.equal(await tab.typedIn("objective"), "cheapest");
  await tab.save();
  assert.equal(fixture.read("game/room.txt"), "name: Vault\nclosed-door: passable\nS#5....\n.......\n.......\n.......\n......D\n");
});

inStudio(
  "a finger paints, on a tablet",
  async (fixture) => {
    const tab = await fixture.openRoom(ROOM, TABLET);
    await tab.swipe(await tab.pointOf([1, 0]), await tab.pointOf([1, 3]));
    await tab.save();
    assert.equal(fixture.read("game/room.txt"), "name: Room\nS#.....\n.#.....\n.#.....\n.#.....\n......D\n");
    await tab.screenshot("studio-tablet");
  },
  { touch: true, dark: true, browsers: ["chrome"] },
);
