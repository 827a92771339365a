// Saving changes the level that was opened, and nothing else.

import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { inStudio } from "./studio-support.mjs";

const room = (top) => `${top}\n.....\n....D\n`;

inStudio("a level is found again after others have moved, and keeps what was noted on disk", async (fixture) => {
  fixture.write("game/a.txt", `name: One\n${room("SK...")}\nname: Two\n${room("S....")}`);
  const tab = await fixture.openLevel("a.txt", "Two");
  await tab.stroke([1, 0]);
  const theirs = (top) => `name: Cellar\nnote: damp\n${room(top)}\nname: One\n${room("SK...")}`;
  fixture.write("game/a.txt", theirs("S...."));
  await tab.choose("Save");
  await tab.sees("it is now level 1");
  await tab.screenshot("studio-save-moved");
  await tab.choose("Save into it");
  await tab.sees("Saved to a.txt, level 1");
  assert.equal(fixture.read("game/a.txt"), theirs("S#..."));

  await tab.choose("Undo (Ctrl+Z)");
  await tab.stroke([2, 0]);
  await tab.choose("Save");
  await tab.settled();
  assert.match(fixture.read("game/a.txt"), /note: damp\nS##/);

  const without = `name: One\n${room("SK...")}`;
  fixture.write("game/a.txt", without);
  await tab.stroke([3, 0]);
  await tab.choose("Save");
  await tab.sees("no longer in it");
  assert.deepEqual(await tab.texts("dialog[open] button"), ["Cancel", "Save as…", "Save beside it"]);
  await tab.choose("Save beside it");
  await tab.sees("Saved to a-edited.txt");
  assert.equal(fixture.read("game/a.txt"), without);
  assert.match(fixture.read("game/a-edited.txt"), /note: damp\n.*S###/s);
});

inStudio("among copies, the designer says which one was opened", async (fixture) => {
  const copies = (second) => `${room("S....")}\n${room(second)}`;
  fixture.write("game/a.txt", copies("S...."));
  const tab = await fixture.openLevel("a.txt", "Level 2");
  await tab.stroke([1, 0]);
  fixture.write("game/a.txt", `SD\n\n${copies("S....")}`);
  await tab.choose("Save");
  await tab.sees("Which one did you open?");
  assert.deepEqual(await tab.texts("dialog[open] option"), ["level 2", "level 3"]);
  await tab.fill("copy", "1");
  await tab.screenshot("studio-save-copies");
  await tab.choose("Save into it");
  await tab.sees("Saved to a.txt, level 3");
  assert.equal(fixture.read("game/a.txt"), `SD\n\n${copies("S#...")}`);
});

inStudio("a level that has left its pack takes no other's slot, and its copy has no part in its work", async (fixture) => {
  fixture.write("twin.txt", `name: Twin\n${room("S....")}`);
  fixture.keymaze("pack -q -n 1 --seed 1 -o game/world");
  fixture.keymaze("pack -q --update game/world --insert 1:twin.txt --insert 2:twin.txt");
  const tab = await fixture.studio("#curate/world");
  await tab.sees("Slot 1");
  await tab.click("#slot-0");
  await tab.press("Enter");
  await tab.sees("Trickiness");
  await tab.stroke([1, 0]);
  const first = tab.page.url();
  await tab.visit("#curate/world");
  await tab.page.reload();
  await tab.sees("Slot 1");
  await tab.click("#slot-1");
  await tab.sees("Slot 2");
  await tab.press("Enter");
  await tab.sees("Trickiness");
  assert.notEqual(tab.page.url(), first);

  fixture.keymaze("pack -q --update game/world --remove 1 --remove 2");
  const levels = fixture.read("game/world/levels.txt");
  await tab.page.goto(first);
  await tab.sees("Unsaved changes");
  await tab.choose("Save");
  await tab.sees("no longer in it");
  assert.deepEqual(await tab.texts("dialog[open] button"), ["Cancel", "Save as…"]);
  assert.equal(fixture.read("game/world/levels.txt"), levels);
});

inStudio("Replace names every file that it touches, and a read-only one stays", async (fixture) => {
  fixture.write("game/a.txt", room("S...."));
  fixture.write("old.txt", "S7D\n");
  fixture.keymaze("convert old.txt --to npy -o game/set.npy");
  const tab = await fixture.openLevel("a.txt", "Level 1");
  await tab.stroke([1, 0]);
  chmodSync(fixture.path("game/a.txt"), 0o444);
  await tab.choose("Save");
  await tab.sees("read-only");
  await tab.screenshot("studio-save-read-only");
  await tab.choose("Save as…");
  await tab.fill("path", "set.npy");
  await tab.press("Enter");
  await tab.sees("Replace 3 files?");
  assert.deepEqual(await tab.texts("dialog[open] li"), ["set.npy", "set.ids.npy", "set.costs.npy"]);
  await tab.screenshot("studio-save-replace");
  await tab.choose("Replace");
  await tab.sees("Saved to set.npy");
  assert.equal(fixture.read("game/a.txt"), room("S...."));
});

inStudio("a Tiled map of one's own takes a stroke, and what it cannot take goes beside it", async (fixture) => {
  const map = (gids) => `<map width="4" height="2" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="cave"><tile id="0" type="floor"/><tile id="1" type="wall"/></tileset>
 <layer name="Cave" width="4" height="2"><data encoding="csv">${gids},1,1,2147483650,1</data></layer>
 <objectgroup><object type="start" x="0" y="0"/><object type="door" x="48" y="0"/>
  <object id="7" type="trap" x="0" y="16" width="32" height="16"/></objectgroup>
</map>`;
  fixture.write("game/cave.tmx", map("1,1073741825,1,1"));
  const tab = await fixture.openLevel("cave.tmx", "Level 1");
  await tab.stroke([3, 1]);
  await tab.choose("Save");
  await tab.sees("Saved to cave.tmx");
  const saved = map("1,1073741825,1,1").replace("650,1<", "650,2147483650<");
  assert.equal(fixture.read("game/cave.tmx"), saved);

  await tab.stroke([1, 1]);
  await tab.choose("Save");
  await tab.sees("covers 1,1 and other squares too");
  await tab.screenshot("studio-save-beside");
  await tab.choose("Save beside it");
  await tab.sees("Saved to cave-edited.tmx");
  assert.equal(fixture.read("game/cave.tmx"), saved);
  assert.ok(fixture.keymaze("convert game/cave-edited.tmx --to text").endsWith("S..D\n^###\n"));
});
