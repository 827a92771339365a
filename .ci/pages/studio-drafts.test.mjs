// Unsaved work outlives other tabs, other browsers, other ports and stray clicks.

import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import { ROOM, StudioFixture, inStudio } from "./studio-support.mjs";
import { eventually } from "./support.mjs";

const DRAFTS = "game/.keymaze-drafts";
const STORED = "b4b6a560802d4e24aac3834d6392ab56";

function stored(fixture) {
  const folder = fixture.path(DRAFTS);
  try {
    return readdirSync(folder).filter((name) => /^\w+\.json$/.test(name)).map((name) => JSON.parse(fixture.read(`${DRAFTS}/${name}`)));
  } catch (error) {
    // The folder, or a file in it, has just gone.
    if (error.code !== "ENOENT") throw error;
    return existsSync(folder) ? stored(fixture) : [];
  }
}

/** Waits until the folder's drafts have just these top rows. */
function holds(fixture, ...rows) {
  const tops = () => String(stored(fixture).map(({ drawing }) => drawing.rows[0]).sort());
  return eventually(() => tops() === String(rows.sort()), tops);
}

async function paint(tab, square) {
  await tab.page.bringToFront();
  await tab.settled();
  await tab.stroke(square);
}

/** Stops the studio, and waits until the page has seen it. */
async function stop(fixture, tab) {
  await fixture.stop();
  await tab.sees("nothing is being saved");
}

async function isStranded(tab) {
  await tab.waitFor("#offline button:enabled");
  await tab.sees("gives it back on any port");
}

async function serveElsewhere(fixture) {
  const { port } = new URL(fixture.address);
  while (new URL(await fixture.serve()).port === port) await fixture.stop();
}

const pinsOf = (tab) => tab.count(".board .pin");

inStudio("two tabs on one level follow each other", async (fixture) => {
  const [older, newer] = [await fixture.openRoom(), await fixture.openLevel("room.txt", "Room")];
  await paint(newer, [1, 0]);
  await holds(fixture, "S#.....");
  await paint(older, [3, 0]);
  await holds(fixture, "S#.#...");
  await older.chord("Control", "z");
  await holds(fixture, "S#.....");
  await older.chord("Control", "s");
  await holds(fixture);
  await newer.page.bringToFront();
  await newer.waitUntilHidden(".unsaved");
  await paint(newer, [5, 0]);
  await newer.chord("Control", "s");
  await eventually(() => fixture.read("game/room.txt") === ROOM.replace("S......", "S#...#."));
});

inStudio("a tab that has missed another's strokes keeps its own beside them", async (fixture) => {
  const older = await fixture.openRoom();
  await paint(older, [1, 0]);
  await holds(fixture, "S#.....");
  // As a tab that the browser has put to sleep.
  await older.page.evaluateOnNewDocument(() => {
    for (const name of ["storage", "focus"]) addEventListener(name, (event) => event.target === window && event.stopImmediatePropagation(), true);
  });
  await older.page.reload();
  await older.sees("Trickiness");
  await paint(await fixture.openLevel("room.txt", "Room"), [2, 0]);
  await holds(fixture, "S##....");
  await paint(older, [4, 0]);
  await older.sees("Both versions are kept");
  await paint(older, [5, 0]);
  await holds(fixture, "S##....", "S#..##.");
});

inStudio("two browsers that go separate ways keep both", async (fixture) => {
  const first = await fixture.openRoom();
  await paint(first, [1, 0]);
  await holds(fixture, "S#.....");
  // Two contexts of one Firefox are tabs of one window, and only one of them would be in front.
  const other = new StudioFixture(fixture.kind, { ownBrowser: true });
  try {
    const second = await other.studioAt(`${fixture.address}#edit`);
    await second.sees("Trickiness");
    await paint(second, [2, 0]);
    await holds(fixture, "S##....");
    await first.stroke([4, 0]);
    await first.sees("Both versions are kept");
    await first.stroke([5, 0]);
    await second.stroke([3, 0]);
    await holds(fixture, "S###...", "S#..##.");
    await first.page.reload();
    await first.sees("Trickiness");
    await first.chord("Control", "s");
    await holds(fixture, "S###...");
    assert.deepEqual(other.errors, []);
  } finally {
    await other.dispose();
  }
});

inStudio("what is drawn while the studio is stopped comes back on another port", async (fixture) => {
  const old = await fixture.openRoom();
  await paint(old, [1, 0]);
  await holds(fixture, "S#.....");
  await stop(fixture, old);
  await old.stroke([2, 0]);
  await isStranded(old);
  await old.screenshot("studio-stranded");
  await old.page.close();

  await serveElsewhere(fixture);
  const tab = await fixture.studio();
  await tab.sees('"Room" has its unsaved work back');
  await holds(fixture, "S##....");
  await tab.choose("Open it");
  await tab.sees("Trickiness");
  await tab.chord("Control", "s");
  await holds(fixture);
  assert.equal(fixture.read("game/room.txt"), ROOM.replace("S..", "S##"));
  await eventually(async () => (await fixture.context.cookies()).length === 0);
});

inStudio("the largest level comes back too, and is no use to another program on the host", async (fixture) => {
  const old = await fixture.openRoom(`name: Room\n${fixture.keymaze("generate --preset swamp --size 128x128 --seed 1 --keep 1 -o -")}`);
  await stop(fixture, old);
  await old.fill("name", "Secret marsh");
  await old.press("Enter");
  await isStranded(old);
  const cookies = await fixture.context.cookies();
  assert.ok(cookies.length > 1);
  assert.ok(cookies.every(({ path, value }) => path === "/api/drafts/stranded" && !atob(value).includes("marsh")));
  await serveElsewhere(fixture);
  await (await fixture.studio()).sees('"Secret marsh" has its unsaved work back');
});

inStudio("unsaved work goes to another browser as a file", async (fixture) => {
  const old = await fixture.openRoom();
  await stop(fixture, old);
  await old.stroke([2, 0]);
  await old.choose("Download unsaved work");
  fixture.write("work.json", await fixture.downloaded("unsaved-work.json"));
  fixture.write("other.json", '[{"version": 1, "id": "a", "drawing": {"rows": []}}, null]');
  await fixture.closeBrowser();

  const tab = await fixture.studio();
  for (const [file, words] of [["other.json", "holds no unsaved work"], ["work.json", "has its unsaved work back"], ["work.json", "here already"]]) {
    const [chooser] = await Promise.all([tab.page.waitForFileChooser(), tab.choose("Bring back work…")]);
    await chooser.accept([fixture.path(file)]);
    await tab.sees(words);
  }
  await holds(fixture, "S.#....");
}, { browsers: ["chrome"] });

inStudio("a suspended studio, and a folder that takes no drafts, are reported until they work again", async (fixture) => {
  const tab = await fixture.openRoom();
  fixture.suspend(true);
  await tab.sees("nothing is being saved");
  fixture.suspend(false);
  await tab.waitUntilHidden("#offline");

  fixture.write(DRAFTS, "in the way");
  await paint(tab, [1, 0]);
  await tab.sees("is not being saved in the folder");
  rmSync(fixture.path(DRAFTS));
  await paint(tab, [2, 0]);
  await holds(fixture, "S##....");
  await tab.waitUntilHidden("#offline");
});

for (const noStorage of [false, true]) {
  inStudio(`pins and the objective stay with a level that has no other change${noStorage ? ", without storage" : ""}`, async (fixture) => {
    let tab = await fixture.openRoom();
    const isAsLeft = async (pins) => {
      await tab.sees("Trickiness");
      assert.deepEqual([await pinsOf(tab), await tab.typedIn("objective")], [pins, "safest"]);
    };
    await tab.fill("objective", "safest");
    if (noStorage) await holds(fixture, "S......");
    await tab.page.reload();
    await isAsLeft(0);
    await tab.choose("pin");
    await tab.stroke([1, 1], [3, 1]);
    await eventually(() => stored(fixture)[0]?.locked.length === 3);
    await tab.page.reload();
    await isAsLeft(3);
    await tab.visit("#file/room.txt");
    await tab.choose("Room");
    await isAsLeft(3);

    await fixture.stop();
    await serveElsewhere(fixture);
    tab = await fixture.openLevel("room.txt", "Room");
    await isAsLeft(3);
    await tab.choose("Files");
    await tab.sees("Only 3 pinned squares");
    await tab.choose("Discard these changes");
    await tab.choose("Discard");
    await holds(fixture);
  }, { noStorage });
}

inStudio("a draft without a clock opens whole from the browser, in place of its older file", async (fixture) => {
  cpSync(new URL("stored-drafts", import.meta.url), fixture.path("game"), { recursive: true });
  const [file] = stored(fixture);
  const unsent = { ...file, at: file.at + 1, drawing: { ...file.drawing, rows: file.drawing.rows.with(0, "S#....#") } };
  const onlyLocked = { ...file, id: "locked", drawing: file.clean, origin: null, isUnsaved: false };
  const tab = await fixture.studio();
  await tab.sees("Begin from a generated level");
  await tab.sees("room.txt");
  await tab.page.evaluate((shelved) => {
    for (const one of shelved) localStorage.setItem(`keymaze:draft:${localStorage["keymaze:folder"]}:${one.draft.id}`, JSON.stringify(one));
  }, [{ draft: unsent, isSent: false }, { draft: onlyLocked, isSent: true }]);
  await tab.page.reload();
  await holds(fixture, "S#....#");
  assert.deepEqual(stored(fixture), [unsent]);
  await tab.sees("Only 1 pinned square");
  await tab.visit(`#edit/${STORED}`);
  await tab.sees("Trickiness");
  await paint(tab, [4, 0]);
  await holds(fixture, "S#..#.#");
});

inStudio("the second click of two lands on nothing", async (fixture) => {
  const rows = ["S".padEnd(20, "."), ...Array(13).fill(".".repeat(20)), "D".padStart(20, ".")];
  fixture.write("game/room.txt", `${"S.D\n\n".repeat(2)}name: Room\n${rows.join("\n")}\n`);
  const tab = await fixture.studio("#file/room.txt");
  const clickTwice = async (selector) => {
    await tab.waitFor(selector);
    const point = await tab.middleOf(selector);
    await tab.page.mouse.click(...point, { count: 2, delay: 80 });
    await tab.sees("Trickiness");
    await tab.settled();
    assert.ok(await tab.page.evaluate((point) => Boolean(document.elementFromPoint(...point).closest(".board > svg")), point), selector);
    assert.ok(await tab.count('[aria-label^="Undo"]:disabled'), selector);
  };
  await clickTwice('.face[aria-label="Room"]');
  for (const place of [1, 2]) {
    await tab.choose("20 × 15");
    await clickTwice(`dialog[open] .actions button:nth-child(${place})`);
  }
  await tab.page.mouse.click(...(await tab.middleOf(".bar .group:last-child button")), { count: 2 });
  await tab.choose("Cancel");
  await tab.settled();
  await tab.stroke([1, 0]);
  await tab.sees("Unsaved changes");
});

inStudio("Back closes every dialog, and calls off its work", async (fixture) => {
  const tab = await fixture.openRoom();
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
  await eventually(() => readdirSync(fixture.path("game")).join() === "room.txt");
});

inStudio("Ctrl+Z undoes while a dropdown has the focus", async (fixture) => {
  const tab = await fixture.openRoom();
  await paint(tab, [1, 0]);
  await tab.fill("door", "false");
  await tab.chord("Control", "z");
  assert.equal(await tab.typedIn("door"), "true");
  await tab.chord("Control", "z");
  assert.ok(!(await tab.isShown(".unsaved")));
  await tab.chord("Control", "y");
  await holds(fixture, "S#.....");
});
