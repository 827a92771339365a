// Unsaved work outlives other tabs, other browsers, other ports and stray clicks.

import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { StudioDesk, inStudio } from "./studio-support.mjs";
import { eventually } from "./support.mjs";

const ROOM = "name: Room\nS......\n.......\n.......\n.......\n......D\n";
const DRAFTS = "game/.keymaze-drafts";
const STORED = "b4b6a560802d4e24aac3834d6392ab56";

async function openRoom(desk, text = ROOM) {
  if (text) desk.write("game/room.txt", text);
  const tab = await desk.studio("#file/room.txt");
  await tab.choose("Room");
  await tab.sees("Trickiness");
  await tab.settled();
  return tab;
}

function stored(desk) {
  const folder = join(desk.folder, DRAFTS);
  try {
    return readdirSync(folder).filter((name) => /^\w+\.json$/.test(name)).map((name) => JSON.parse(desk.read(`${DRAFTS}/${name}`)));
  } catch (error) {
    // The folder, or a file in it, has just gone.
    if (error.code !== "ENOENT") throw error;
    return existsSync(folder) ? stored(desk) : [];
  }
}

/** Waits until the folder's drafts have just these top rows. */
function holds(desk, ...rows) {
  const tops = () => String(stored(desk).map(({ drawing }) => drawing.rows[0]).sort());
  return eventually(() => tops() === String(rows.sort()), tops);
}

async function paint(tab, square) {
  await tab.page.bringToFront();
  await tab.settled();
  await tab.stroke(square);
}

/** Stops the studio, and waits until the page has seen it. */
async function stop(desk, tab) {
  await desk.stop();
  await tab.sees("nothing is being saved");
}

async function isStranded(tab) {
  await tab.page.waitForSelector("#offline button:enabled");
  await tab.sees("gives it back on any port");
}

async function serveElsewhere(desk) {
  const { port } = new URL(desk.address);
  while (new URL(await desk.serve()).port === port) await desk.stop();
}

const locksOf = (tab) => tab.page.$$eval(".board .lock", (locks) => locks.length);

inStudio("two tabs on one level follow each other", async (desk) => {
  const [older, newer] = [await openRoom(desk), await openRoom(desk, "")];
  await paint(newer, [1, 0]);
  await holds(desk, "S#.....");
  await paint(older, [3, 0]);
  await holds(desk, "S#.#...");
  await older.chord("Control", "z");
  await holds(desk, "S#.....");
  await older.chord("Control", "s");
  await holds(desk);
  await newer.page.bringToFront();
  await eventually(async () => !(await newer.isShown(".unsaved")));
  await paint(newer, [5, 0]);
  await newer.chord("Control", "s");
  await eventually(() => desk.read("game/room.txt") === ROOM.replace("S......", "S#...#."));
});

inStudio("a tab that has missed another's strokes keeps its own beside them", async (desk) => {
  const older = await openRoom(desk);
  await paint(older, [1, 0]);
  await holds(desk, "S#.....");
  // As a tab that the browser has put to sleep.
  await older.page.evaluateOnNewDocument(() => {
    for (const name of ["storage", "focus"]) addEventListener(name, (event) => event.target === window && event.stopImmediatePropagation(), true);
  });
  await older.page.reload();
  await older.sees("Trickiness");
  await paint(await openRoom(desk, ""), [2, 0]);
  await holds(desk, "S##....");
  await paint(older, [4, 0]);
  await older.sees("Both versions are kept");
  await paint(older, [5, 0]);
  await holds(desk, "S##....", "S#..##.");
});

inStudio("two browsers that go separate ways keep both", async (desk) => {
  const first = await openRoom(desk);
  await paint(first, [1, 0]);
  await holds(desk, "S#.....");
  const other = new StudioDesk(desk.kind, {});
  try {
    const second = await other.studioAt(`${desk.address}#edit`);
    await second.sees("Trickiness");
    await paint(second, [2, 0]);
    await holds(desk, "S##....");
    await first.stroke([4, 0]);
    await first.sees("Both versions are kept");
    await first.stroke([5, 0]);
    await second.stroke([3, 0]);
    await holds(desk, "S###...", "S#..##.");
    await first.page.reload();
    await first.sees("Trickiness");
    await first.chord("Control", "s");
    await holds(desk, "S###...");
    assert.deepEqual(other.faults, []);
  } finally {
    await other.quit();
    rmSync(other.folder, { recursive: true, maxRetries: 5 });
  }
});

inStudio("what is drawn while the studio is stopped comes back on another port", async (desk) => {
  const old = await openRoom(desk);
  await paint(old, [1, 0]);
  await holds(desk, "S#.....");
  await stop(desk, old);
  await old.stroke([2, 0]);
  await isStranded(old);
  await old.picture("studio-stranded");
  await old.page.close();

  await serveElsewhere(desk);
  const tab = await desk.studio();
  await tab.sees('"Room" has its unsaved work back');
  await holds(desk, "S##....");
  await tab.choose("Open it");
  await tab.sees("Trickiness");
  await tab.chord("Control", "s");
  await holds(desk);
  assert.equal(desk.read("game/room.txt"), ROOM.replace("S..", "S##"));
  await eventually(async () => (await desk.browser.cookies()).length === 0);
});

inStudio("the largest level comes back too, and is no use to another program on the host", async (desk) => {
  const old = await openRoom(desk, `name: Room\n${desk.keymaze("generate --preset swamp --size 128x128 --seed 1 --keep 1 -o -")}`);
  await stop(desk, old);
  await old.fill("name", "Secret marsh");
  await old.press("Enter");
  await isStranded(old);
  const cookies = await desk.browser.cookies();
  assert.ok(cookies.length > 1);
  assert.ok(cookies.every(({ path, value }) => path === "/api/drafts/stranded" && !atob(value).includes("marsh")));
  await serveElsewhere(desk);
  await (await desk.studio()).sees('"Secret marsh" has its unsaved work back');
});

inStudio("unsaved work goes to another browser as a file", async (desk) => {
  const old = await openRoom(desk);
  await stop(desk, old);
  await old.stroke([2, 0]);
  await old.choose("Download unsaved work");
  desk.write("work.json", await desk.downloaded("unsaved-work.json"));
  desk.write("other.json", '[{"version": 1, "id": "a", "drawing": {"rows": []}}, null]');
  await desk.quit();
  rmSync(join(desk.folder, "profile"), { recursive: true, maxRetries: 5 });

  const tab = await desk.studio();
  for (const [file, words] of [["other.json", "holds no unsaved work"], ["work.json", "has its unsaved work back"], ["work.json", "here already"]]) {
    const [chooser] = await Promise.all([tab.page.waitForFileChooser(), tab.choose("Bring back work…")]);
    await chooser.accept([join(desk.folder, file)]);
    await tab.sees(words);
  }
  await holds(desk, "S.#....");
}, { browsers: ["chrome"] });

inStudio("a suspended studio, and a folder that takes no drafts, are told of until they mend", async (desk) => {
  const tab = await openRoom(desk);
  desk.suspend(true);
  await tab.sees("nothing is being saved");
  desk.suspend(false);
  await eventually(async () => !(await tab.isShown("#offline")));

  desk.write(DRAFTS, "in the way");
  await paint(tab, [1, 0]);
  await tab.sees("is not being saved in the folder");
  rmSync(join(desk.folder, DRAFTS));
  await paint(tab, [2, 0]);
  await holds(desk, "S##....");
  await eventually(async () => !(await tab.isShown("#offline")));
});

for (const noStorage of [false, true]) {
  inStudio(`locks and the objective stay with a level that has no other change${noStorage ? ", without storage" : ""}`, async (desk) => {
    let tab = await openRoom(desk);
    const isAsLeft = async (locks) => {
      await tab.sees("Trickiness");
      assert.deepEqual([await locksOf(tab), await tab.typedIn("objective")], [locks, "safest"]);
    };
    await tab.fill("objective", "safest");
    if (noStorage) await holds(desk, "S......");
    await tab.page.reload();
    await isAsLeft(0);
    await tab.choose("lock");
    await tab.stroke([1, 1], [3, 1]);
    await eventually(() => stored(desk)[0]?.locked.length === 3);
    await tab.page.reload();
    await isAsLeft(3);
    await tab.visit("#file/room.txt");
    await tab.choose("Room");
    await isAsLeft(3);

    await desk.stop();
    await serveElsewhere(desk);
    tab = await openRoom(desk, "");
    await isAsLeft(3);
    await tab.choose("Files");
    await tab.sees("Only 3 locked squares");
    await tab.choose("Discard these changes");
    await tab.choose("Discard");
    await holds(desk);
  }, { noStorage });
}

inStudio("what the last release left in the browser opens whole, in place of its older file", async (desk) => {
  cpSync(new URL("stored-drafts", import.meta.url), join(desk.folder, "game"), { recursive: true });
  const [file] = stored(desk);
  const unsent = { ...file, at: file.at + 1, drawing: { ...file.drawing, rows: file.drawing.rows.with(0, "S#....#") } };
  const onlyLocked = { ...file, id: "locked", drawing: file.clean, origin: null, isUnsaved: false };
  const tab = await desk.studio();
  await tab.sees("Begin from a generated level");
  await tab.sees("room.txt");
  await tab.page.evaluate((shelved) => {
    for (const one of shelved) localStorage.setItem(`keymaze:draft:${localStorage["keymaze:folder"]}:${one.draft.id}`, JSON.stringify(one));
  }, [{ draft: unsent, isSent: false }, { draft: onlyLocked, isSent: true }]);
  await tab.page.reload();
  await holds(desk, "S#....#");
  assert.deepEqual(stored(desk), [unsent]);
  await tab.sees("Only 1 locked square");
  await tab.visit(`#edit/${STORED}`);
  await tab.sees("Trickiness");
  await paint(tab, [4, 0]);
  await holds(desk, "S#..#.#");
});

inStudio("the second click of two lands on nothing", async (desk) => {
  const rows = ["S".padEnd(20, "."), ...Array(13).fill(".".repeat(20)), "D".padStart(20, ".")];
  desk.write("game/room.txt", `${"S.D\n\n".repeat(2)}name: Room\n${rows.join("\n")}\n`);
  const tab = await desk.studio("#file/room.txt");
  const clickTwice = async (selector) => {
    await tab.page.waitForSelector(selector);
    const point = await tab.middleOf(selector);
    await tab.page.mouse.click(...point, { count: 2, delay: 80 });
    await tab.sees("Trickiness");
    await tab.settled();
    assert.ok(await tab.page.evaluate((point) => Boolean(document.elementFromPoint(...point).closest(".board > svg")), point), selector);
    assert.ok(await tab.page.$('[aria-label^="Undo"]:disabled'), selector);
  };
  await clickTwice('.face[aria-label="Room"]');
  for (const place of [1, 2]) {
    await tab.choose("20 × 15");
    await clickTwice(`dialog .actions button:nth-child(${place})`);
  }
  await tab.page.mouse.click(...(await tab.middleOf(".bar .group:last-child button")), { count: 2 });
  await tab.choose("Cancel");
  await tab.settled();
  await tab.stroke([1, 0]);
  await tab.sees("Unsaved changes");
});

inStudio("Back closes every dialog, and calls off its work", async (desk) => {
  const tab = await openRoom(desk);
  await tab.choose("Save as…");
  await tab.fill("path", "room.csv");
  await tab.press("Enter");
  await tab.sees("would lose something");
  await tab.page.evaluate(() => history.back());
  await tab.sees("Read it another way");
  await tab.settled();

  await tab.choose("Curate");
  await tab.choose("New pack…");
  await tab.sees("Every level must meet");
  await tab.fill("count", "10000");
  await tab.choose("Build");
  await tab.sees("of 10,000 slots");
  await tab.page.evaluate(() => history.back());
  await tab.sees("Read it another way");
  await tab.settled();
  await eventually(() => readdirSync(join(desk.folder, "game")).join() === "room.txt");
});

inStudio("Ctrl+Z undoes while a dropdown has the focus", async (desk) => {
  const tab = await openRoom(desk);
  await paint(tab, [1, 0]);
  await tab.fill("door", "false");
  await tab.chord("Control", "z");
  assert.equal(await tab.typedIn("door"), "true");
  await tab.chord("Control", "z");
  assert.ok(!(await tab.isShown(".unsaved")));
  await tab.chord("Control", "y");
  await holds(desk, "S#.....");
});
