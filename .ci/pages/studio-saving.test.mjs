// Saving changes the level that was opened, and nothing else.

import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { inStudio } from "./studio-support.mjs";

const room = (top) => `${top}\n.....\n....D\n`;

async function open(desk, path, card) {
  const tab = await desk.studio(`#file/${encodeURIComponent(path)}`);
  await tab.choose(card);
  await tab.sees("Trickiness");
  return tab;
}

inStudio("a level is found again after others have moved, and keeps what was noted on disk", async (desk) => {
  desk.write("game/a.txt", `name: One\n${room("SK...")}\nname: Two\n${room("S....")}`);
  const tab = await open(desk, "a.txt", "Two");
  await tab.stroke([1, 0]);
  const theirs = (top) => `name: Cellar\nnote: damp\n${room(top)}\nname: One\n${room("SK...")}`;
  desk.write("game/a.txt", theirs("S...."));
  await tab.choose("Save");
  await tab.sees("it is now level 1");
  await tab.picture("studio-save-moved");
  await tab.choose("Save into it");
  await tab.sees("Saved to a.txt, level 1");
  assert.equal(desk.read("game/a.txt"), theirs("S#..."));

  await tab.choose("Undo (Ctrl+Z)");
  await tab.stroke([2, 0]);
  await tab.choose("Save");
  await tab.settled();
  assert.match(desk.read("game/a.txt"), /note: damp\nS##/);

  const without = `name: One\n${room("SK...")}`;
  desk.write("game/a.txt", without);
  await tab.stroke([3, 0]);
  await tab.choose("Save");
  await tab.sees("no longer in it");
  assert.deepEqual(await tab.texts("dialog button"), ["Cancel", "Save as…", "Save beside it"]);
  await tab.choose("Save beside it");
  await tab.sees("Saved to a-edited.txt");
  assert.equal(desk.read("game/a.txt"), without);
  assert.match(desk.read("game/a-edited.txt"), /note: damp\n.*S###/s);
});

inStudio("among copies, the designer says which one was opened", async (desk) => {
  const copies = (second) => `${room("S....")}\n${room(second)}`;
  desk.write("game/a.txt", copies("S...."));
  const tab = await open(desk, "a.txt", "Level 2");
  await tab.stroke([1, 0]);
  desk.write("game/a.txt", `SD\n\n${copies("S....")}`);
  await tab.choose("Save");
  await tab.sees("Which one did you open?");
  assert.deepEqual(await tab.texts("dialog option"), ["level 2", "level 3"]);
  await tab.fill("copy", "1");
  await tab.picture("studio-save-copies");
  await tab.choose("Save into it");
  await tab.sees("Saved to a.txt, level 3");
  assert.equal(desk.read("game/a.txt"), `SD\n\n${copies("S#...")}`);
});

inStudio("a level that has left its pack takes no other's slot, and its copy has no part in its work", async (desk) => {
  desk.write("twin.txt", `name: Twin\n${room("S....")}`);
  desk.keymaze("pack -q -n 1 --seed 1 -o game/world");
  desk.keymaze("pack -q --update game/world --insert 1:twin.txt --insert 2:twin.txt");
  const tab = await desk.studio("#curate/world");
  await tab.sees("Slot 1");
  await tab.click("#slot-0");
  await tab.press("Enter");
  await tab.sees("Trickiness");
  await tab.stroke([1, 0]);
  const first = tab.page.url();
  await tab.page.evaluate(() => (location.hash = "curate/world"));
  await tab.page.reload();
  await tab.sees("Slot 1");
  await tab.click("#slot-1");
  await tab.sees("Slot 2");
  await tab.press("Enter");
  await tab.sees("Trickiness");
  assert.notEqual(tab.page.url(), first);

  desk.keymaze("pack -q --update game/world --remove 1 --remove 2");
  const levels = desk.read("game/world/levels.txt");
  await tab.page.goto(first);
  await tab.sees("Unsaved changes");
  await tab.choose("Save");
  await tab.sees("no longer in it");
  assert.deepEqual(await tab.texts("dialog button"), ["Cancel", "Save as…"]);
  assert.equal(desk.read("game/world/levels.txt"), levels);
});

inStudio("Replace names every file that it touches, and a read-only one stays", async (desk) => {
  desk.write("game/a.txt", room("S...."));
  desk.write("old.txt", "S7D\n");
  desk.keymaze("convert old.txt --to npy -o game/set.npy");
  const tab = await open(desk, "a.txt", "Level 1");
  await tab.stroke([1, 0]);
  chmodSync(join(desk.folder, "game/a.txt"), 0o444);
  await tab.choose("Save");
  await tab.sees("read-only");
  await tab.picture("studio-save-read-only");
  await tab.choose("Save as…");
  await tab.fill("path", "set.npy");
  await tab.press("Enter");
  await tab.sees("Replace 3 files?");
  assert.deepEqual(await tab.texts("dialog li"), ["set.npy", "set.ids.npy", "set.costs.npy"]);
  await tab.picture("studio-save-replace");
  await tab.choose("Replace");
  await tab.sees("Saved to set.npy");
  assert.equal(desk.read("game/a.txt"), room("S...."));
});

inStudio("a Tiled map of one's own takes a stroke, and what it cannot take goes beside it", async (desk) => {
  const map = (gids) => `<map width="4" height="2" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="cave"><tile id="0" type="floor"/><tile id="1" type="wall"/></tileset>
 <layer name="Cave" width="4" height="2"><data encoding="csv">${gids},1,1,2147483650,1</data></layer>
 <objectgroup><object type="start" x="0" y="0"/><object type="door" x="48" y="0"/>
  <object id="7" type="trap" x="0" y="16" width="32" height="16"/></objectgroup>
</map>`;
  desk.write("game/cave.tmx", map("1,1073741825,1,1"));
  const tab = await open(desk, "cave.tmx", "Level 1");
  await tab.stroke([3, 1]);
  await tab.choose("Save");
  await tab.sees("Saved to cave.tmx");
  const saved = map("1,1073741825,1,1").replace("650,1<", "650,2147483650<");
  assert.equal(desk.read("game/cave.tmx"), saved);

  await tab.stroke([1, 1]);
  await tab.choose("Save");
  await tab.sees("covers 1,1 and other squares too");
  await tab.picture("studio-save-beside");
  await tab.choose("Save beside it");
  await tab.sees("Saved to cave-edited.tmx");
  assert.equal(desk.read("game/cave.tmx"), saved);
  assert.ok(desk.keymaze("convert game/cave-edited.tmx --to text").endsWith("S..D\n^###\n"));
});
