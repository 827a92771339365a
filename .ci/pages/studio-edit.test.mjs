// Painting a level in the studio, and saving it.

import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { TABLET, inStudio } from "./studio-support.mjs";
import { eventually } from "./support.mjs";

const ROOM = "name: Room\nS......\n.......\n.......\n.......\n......D\n";

/** Par, difficulty and trickiness, as the command has them. */
function figuresOf(desk, file, par = "steps") {
  return desk.keymaze(`analyze ${file} --columns ${par},difficulty,trickiness`).split("\n")[1].split(",").map(Number);
}

async function openRoom(desk, text = ROOM, size = undefined) {
  desk.write("game/room.txt", text);
  const tab = await desk.studio("#file/room.txt", size);
  await tab.choose("Room");
  await tab.settled();
  return tab;
}

async function saved(tab) {
  await tab.sees("Unsaved changes");
  await tab.chord("Control", "s");
  await eventually(async () => !(await tab.isShown(".unsaved")));
  await tab.settled();
}

inStudio("a level is painted from an empty folder, and the command agrees with the editor", async (desk) => {
  const tab = await desk.studio();
  await tab.sees("Begin from a generated level");
  await tab.picture("studio-empty");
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
  await tab.page.waitForSelector('dialog[open] [name="path"]');
  await tab.press("Enter");
  await tab.sees("Saved to the-vault.txt");

  const rows = ["r.......D", ".^.......", ".^.#####.", ".^.#555#.", "...R55K#.", "...#555#.", "...#####E", ".S......E"];
  assert.ok(desk.read("game/the-vault.txt").endsWith(`${rows.join("\n")}\n`), desk.read("game/the-vault.txt"));
  assert.deepEqual(await tab.figures(), figuresOf(desk, "game/the-vault.txt"));
  await tab.fill("objective", "cheapest");
  assert.deepEqual(await tab.figures(), figuresOf(desk, "game/the-vault.txt", "cheapest_cost"));
  await tab.picture("studio-edit");
  await eventually(() => readdirSync(join(desk.folder, "game")).join() === "the-vault.txt");
});

inStudio("the keyboard alone paints, and a repair is one click", async (desk) => {
  const tab = await openRoom(desk);
  await tab.page.focus(".board");
  await tab.press("ArrowRight", "ArrowRight", "l", " ", ...Array(4).fill("ArrowDown"), " ");
  await tab.sees("Walls cut off a key or the door");
  await tab.picture("studio-unsolvable");
  await tab.choose("Repair: clear 1 square");
  assert.equal((await tab.figures())[0], 10);
  await tab.choose("Undo (Ctrl+Z)");

  await tab.page.focus(".board");
  await tab.press("Delete", "3", "ArrowRight", "ArrowUp");
  await tab.chord("Shift", "ArrowRight");
  await tab.press("k", "p", "ArrowUp", "Enter");
  await saved(tab);
  assert.equal(desk.read("game/room.txt"), "name: Room\nS.#....\n..#....\n..#.r..\n..#^^..\n......D\n");

  await tab.choose("What if");
  const map = JSON.parse(desk.keymaze("check game/room.txt --what-if --json")).what_if;
  const [par] = await tab.figures();
  const expected = map.map(({ steps }) => (steps === null ? "✕" : steps > par ? `+${steps - par}` : `−${par - steps}`));
  await tab.page.waitForSelector(".board .what-if");
  assert.deepEqual(await tab.texts(".board .what-if"), expected);
  await tab.picture("studio-what-if");
});

inStudio("a slow what-if shows its progress, and goes when it is switched off", async (desk) => {
  const tab = await openRoom(desk, `name: Room\n${desk.keymaze("generate --keys 11 --size 128x128 --seed 1 --keep 1 -o -")}`);
  await tab.choose("What if");
  await tab.sees("of 16,384 squares");
  await tab.picture("studio-slow-what-if");
  await tab.choose("What if");
  await eventually(async () => !(await tab.isShown(".foot .meter")));
  assert.equal(await tab.page.$(".board .what-if"), null);
});

inStudio("the level is played and watched in place", async (desk) => {
  const tab = await openRoom(desk, "name: Room\nS.K\n#.D\n");
  await tab.choose("Play");
  await tab.sees("Steps 0 / par 3");
  await tab.walk(desk.routes("game/room.txt")[0]);
  await tab.sees("Won at par!");
  await tab.choose("Back to editing");
  await tab.choose("Watch");
  await eventually(() => tab.page.$('.theatre [aria-label$="You are at 2, 1."]'));
  await eventually(() => tab.page.$(".editor:not(.rehearsing)"));
});

inStudio("variants are better, and leave what is locked", async (desk) => {
  const grid = ["S....#..^", ".###.#...", ".#K..#.#.", ".#.###.#.", "^........", ".#.#^#.#.", "K..#...#D"];
  const tab = await openRoom(desk, `name: Room\n${grid.join("\n")}\n`);
  const before = await tab.figures();
  await tab.press("9", "r");
  await tab.stroke([0, 0], [8, 2]);
  await tab.choose("Make it trickier");
  await tab.sees("27 locked squares kept");
  await tab.picture("studio-variants");
  await tab.choose("Take");
  await saved(tab);
  assert.ok(desk.read("game/room.txt").startsWith(`name: Room\n${grid.slice(0, 3).join("\n")}\n`));
  assert.ok(figuresOf(desk, "game/room.txt")[2] > before[2]);

  await tab.stroke([0, 0], [8, 2]);
  await tab.choose("Tighten");
  await tab.choose("Take");
  await saved(tab);
  assert.equal(desk.keymaze("analyze game/room.txt --columns idle_hazards"), "idle_hazards\n0\n");
});

inStudio("a save leaves the rest of the file, and asks before it loses anything", async (desk) => {
  const around = (level) => `; mine\r\nS.D\r\n\r\n${level.replaceAll("\n", "\r\n")}\r\nS#D\r\n`;
  const tab = await openRoom(desk, around(ROOM));
  await tab.stroke([1, 0]);
  await saved(tab);
  assert.equal(desk.read("game/room.txt"), around(ROOM.replace("S.", "S#")));

  const theirs = around(ROOM.replace(".D", "KD"));
  desk.write("game/room.txt", theirs);
  await tab.stroke([2, 0]);
  await tab.choose("Save");
  await tab.sees("is not the level that you opened");
  await tab.picture("studio-changed");
  await tab.choose("Cancel");
  assert.equal(desk.read("game/room.txt"), theirs);
  await tab.choose("Save");
  await tab.sees("It has changed on disk");
  await tab.choose("Replace it");
  await eventually(() => desk.read("game/room.txt") === around(ROOM.replace("S..", "S##")));

  await tab.settled();
  await tab.choose("Save as…");
  await tab.fill("path", "room.csv");
  await tab.press("Enter");
  await tab.sees("cannot hold a name");
  assert.ok(!existsSync(join(desk.folder, "game/room.csv")));
  await tab.choose("Save anyway");
  await tab.sees("Saved to room.csv");
  assert.match(desk.read("game/room.csv"), /^S,#,#,\./);
});

inStudio("every format that is written opens, takes a stroke and saves", async (desk) => {
  desk.write("hall.txt", "#######\n#S...D#\n#######\n");
  const files = { json: "a.json", jsonl: "a.jsonl", csv: "a.csv", npy: "a.npy", ldtk: "a.ldtk", thin: "a.txt", tiled: "t", unity: "u" };
  const inside = { t: "t/001-level.tmx", u: "u/Keymaze/Packs/hall/hall-001.asset" };
  const tab = await desk.studio();
  for (const [format, output] of Object.entries(files)) {
    desk.keymaze(`convert hall.txt --to ${format} -o game/${output}`);
    const path = inside[output] ?? output;
    await tab.page.evaluate((path) => (location.hash = `file/${encodeURIComponent(path)}`), path);
    await tab.choose("Level 1");
    await tab.choose("key");
    await tab.stroke([3, 1]);
    await saved(tab);
    assert.ok(desk.keymaze(`convert game/${path} --to text`).endsWith("#######\n#S.K.D#\n#######\n"), format);
  }
});

inStudio("a file in other symbols opens by the button that its error offers, and names stay text", async (desk) => {
  const markup = "<img src=x onerror=alert(1)>";
  desk.write(`game/${markup}.txt`, `name: ${markup}\nXXXXX\nXS.DX\nXXXXX\n`);
  const tab = await desk.studio();
  await tab.choose(`${markup}.txt`);
  await tab.choose("Read X=wall");
  await tab.choose(markup);
  await tab.choose("key");
  await tab.stroke([2, 1]);
  await saved(tab);
  assert.equal(desk.read(`game/${markup}.txt`), `name: ${markup}\nXXXXX\nXSKDX\nXXXXX\n`);
  await tab.choose("Add to pack…");
  await tab.fill("path", markup);
  await tab.choose("Add");
  await tab.choose("Open it");
  await tab.sees("Slot 1");
  assert.deepEqual(await tab.texts("h1"), [markup]);
  assert.equal(await tab.page.$('img[src="x"]'), null);
});

inStudio("unsaved work outlives a reload, a stopped server, and the browser's own storage", async (desk) => {
  const drafts = join(desk.folder, "game/.keymaze-drafts");
  const isKept = (row) => existsSync(drafts) && readdirSync(drafts).some((name) => name.endsWith(".json") && desk.read(`game/.keymaze-drafts/${name}`).includes(row));
  const tab = await openRoom(desk);
  await tab.stroke([1, 0]);
  await tab.page.reload();
  await tab.sees("Unsaved changes");

  const { port } = new URL(desk.address);
  await desk.stop();
  await tab.stroke([2, 0]);
  await tab.sees("The studio is not answering");
  await tab.picture("studio-stopped");
  await desk.serve("game", port);
  await desk.studio();
  await tab.page.bringToFront();
  await tab.sees("Trickiness");
  await eventually(() => isKept("S##"));

  await desk.quit();
  rmSync(join(desk.folder, "profile"), { recursive: true, maxRetries: 5 });
  const another = await desk.studio();
  await another.sees("Unsaved work");
  await another.choose("Room");
  await saved(another);
  assert.equal(desk.read("game/room.txt"), ROOM.replace("S..", "S##"));
  await eventually(() => !existsSync(drafts));
});

inStudio("unsaved work of version 1 opens whole", async (desk) => {
  cpSync(new URL("stored-drafts", import.meta.url), join(desk.folder, "game"), { recursive: true });
  const tab = await desk.studio();
  await tab.choose("Vault");
  await tab.page.waitForSelector(".board .lock");
  assert.equal(await tab.page.$eval('[name="objective"]', (select) => select.value), "cheapest");
  await saved(tab);
  assert.equal(desk.read("game/room.txt"), "name: Vault\nclosed-door: passable\nS#5....\n.......\n.......\n.......\n......D\n");
});

inStudio(
  "a finger paints, on a tablet",
  async (desk) => {
    const tab = await openRoom(desk, ROOM, TABLET);
    await tab.swipe(await tab.pointOf([1, 0]), await tab.pointOf([1, 3]));
    await saved(tab);
    assert.equal(desk.read("game/room.txt"), "name: Room\nS#.....\n.#.....\n.#.....\n.#.....\n......D\n");
    await tab.picture("studio-tablet");
  },
  { touch: true, dark: true, browsers: ["chrome"] },
);
