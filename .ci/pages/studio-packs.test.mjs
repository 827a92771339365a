// Exploring a recipe, and curating a pack.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { TABLET, cardTitles, inStudio } from "./studio-support.mjs";
import { eventually } from "./support.mjs";

async function pick(tab, place) {
  await tab.settled();
  await tab.click(`#slot-${place}`);
  await tab.sees(`Slot ${place + 1}`);
}

inStudio("a recipe's gallery is what its command and its config give, and its levels go on", async (fixture) => {
  const tab = await fixture.studio("#explore");
  await tab.sees("can be won");
  await tab.fill("preset", "dungeon");
  await tab.settled();
  await tab.fill("keys", "17");
  await tab.waitFor('[name="keys"][aria-invalid] ~ .field-error');
  await tab.fill("keys", "4");
  await tab.fill("count", "40");
  await tab.fill("where", "stpes > 100");
  await tab.sees("did you mean steps?");
  await tab.screenshot("studio-explore-error");
  await tab.fill("where", "steps > 100");
  await tab.settled();
  await tab.screenshot("studio-explore");

  const [command] = await tab.texts(".command code");
  const dump = fixture.shell(command);
  const shown = await tab.texts(".card h3");
  assert.ok(shown.length > 2 && shown.length < 36);
  assert.deepEqual(shown, cardTitles(dump));
  await tab.choose("Config file…");
  await tab.choose("Save");
  await tab.sees("Saved to recipe.toml");
  assert.equal(fixture.keymaze("generate --config game/recipe.toml -o -"), dump);

  await tab.fill("preset", "caves");
  await tab.choose("Files");
  await tab.choose("recipe.toml");
  await eventually(async () => String(await tab.texts(".card h3")) === String(shown));

  await tab.choose("Add to pack…");
  await tab.choose("Add");
  await tab.sees("Added to world-1");
  assert.ok(dump.includes(fixture.slots()[0].rows.join("\n")));
  fixture.keymaze("verify game/world-1");
  await tab.choose(shown[1]);
  assert.equal((await tab.figures())[0], Number([...dump.matchAll(/^steps: (\d+)/gm)][1][1]));
});

inStudio("a pack is made, reordered, revised, verified and exported", async (fixture) => {
  const tab = await fixture.studio();
  await tab.choose("Build a pack");
  await tab.sees("New pack");
  for (const [name, text] of Object.entries({ count: "8", range: "lots", seed: "1" })) await tab.fill(name, text);
  await tab.choose("Build");
  await tab.waitFor('[name="range"][aria-invalid]');
  await tab.fill("range", "20..55");
  await tab.choose("Build");
  await tab.sees("8 slots by difficulty");
  await tab.settled();
  await tab.screenshot("studio-curate");
  const ids = () => fixture.slots().map(({ id }) => id);
  const first = ids();

  await tab.dragBetween(await tab.middleOf("#slot-0"), await tab.middleOf("#slot-2"));
  await tab.sees("Moved slot 1 to slot 3");
  assert.deepEqual(ids().slice(0, 4), [first[1], first[2], first[0], first[3]]);
  await tab.choose("Undo");
  await tab.sees("Moved slot 3 to slot 1");
  await tab.chord("Alt", "ArrowRight");
  await tab.sees("Moved slot 1 to slot 2");
  assert.deepEqual(ids().slice(0, 3), [first[1], first[0], first[2]]);

  await pick(tab, 3);
  await tab.choose("Replace…");
  await tab.sees("takes over its name");
  await tab.screenshot("studio-candidates");
  await tab.choose("Take");
  await eventually(() => ids()[3] !== first[3]);
  await pick(tab, 4);
  await tab.choose("Remove…");
  await tab.choose("Remove");
  await tab.sees("7 slots by");
  await tab.choose("Insert before…");
  await tab.choose("Take");
  await tab.sees("8 slots by");
  await tab.choose("Extend…");
  await tab.fill("count", "2");
  await tab.choose("Extend");
  await tab.sees("10 slots by");
  assert.deepEqual(ids().map((id) => first.indexOf(id)), [1, 0, 2, -1, -1, 5, 6, 7, -1, -1]);

  for (const [format, words] of [["unity", "as Unity"], ["tiled", "as Tiled"], ["ldtk", "as LDtk"], ["html", "Wrote world-1/play.html"]]) {
    await tab.settled();
    await tab.choose("Export…");
    await tab.fill("format", format);
    await tab.choose("Export");
    await tab.sees(format === "html" ? words : `Exported ${words}`);
  }
  assert.ok(ids().every((id) => fixture.read("game/world-1/play.html").includes(id)));

  await pick(tab, 0);
  await tab.press("Enter");
  await tab.sees("world-1, slot 1");
  await tab.fill("name", "Porch");
  await tab.fill("door", "false");
  await tab.choose("Save");
  await tab.sees("Saved to world-1, slot 1");
  await tab.choose("Curate");
  await tab.sees("Porch");
  await tab.settled();
  await tab.choose("Verify");
  await tab.sees("every claim holds");
  fixture.keymaze("verify game/world-1");
  for (const format of ["unity", "tiled", "ldtk"]) {
    const exported = fixture.ids(`game/world-1/${format}`);
    assert.deepEqual(exported.sort(), ids().sort(), format);
  }
  assert.deepEqual([fixture.slots()[0].name, fixture.slots()[0].closed_door], ["Porch", "passable"]);
});

inStudio("the studio opens on a pack, and does not act on slots that the command has moved", async (fixture) => {
  fixture.keymaze("pack -n 1000 --seed 1 --by steps -o world");
  await fixture.serve("world");
  const tab = await fixture.studio();
  await tab.sees("1,000 slots");
  await pick(tab, 0);
  await tab.press("End");
  await tab.waitFor("#slot-999");
  assert.ok((await tab.texts(".tile")).length < 100);
  await tab.screenshot("studio-long-pack");

  fixture.keymaze("pack --update world --move 1000:1");
  const before = fixture.read("world/pack.json");
  await tab.press("Delete");
  await tab.choose("Remove");
  await tab.sees("has changed on disk");
  assert.equal(fixture.read("world/pack.json"), before);
  await eventually(async () => (await tab.texts(".slot h2"))[0].endsWith("world-999"));
});

inStudio("a long job shows its progress, and to cancel it leaves nothing", async (fixture) => {
  const tab = await fixture.studio("#curate");
  await tab.choose("New pack…");
  await tab.sees("Every level must meet");
  await tab.fill("preset", "heist");
  await tab.fill("count", "10000");
  await tab.choose("Build");
  await tab.sees("of 10,000 slots");
  await tab.screenshot("studio-progress");
  await tab.choose("Cancel");
  await eventually(() => readdirSync(fixture.path("game")).length === 0);
  await tab.fill("count", "1");
  await tab.fill("preset", "classic");
  await tab.choose("Build");
  await tab.sees("1 slot by");
});

inStudio("another site in the same browser can do nothing, even with the token", async (fixture) => {
  const address = new URL(await fixture.serve());
  const site = createServer((_, response) => response.setHeader("Content-Type", "text/html").end("<p>Another site")).listen(0, "127.0.0.1");
  await once(site, "listening");
  try {
    const page = await fixture.newPage(undefined, /./, /./);
    await page.goto(`http://127.0.0.1:${site.address().port}/`);
    const attempts = await page.evaluate(
      async (url, token) => {
        const request = { method: "POST", body: JSON.stringify({ path: "theirs", format: "text", drawing: { rows: ["SD"] } }) };
        const outcome = (extra) => fetch(url, { ...request, ...extra }).then(({ type }) => type, () => "blocked");
        return [await outcome({ headers: { Authorization: `Bearer ${token}` } }), await outcome({}), await outcome({ mode: "no-cors" })];
      },
      `${address.origin}/api/level/save-as`,
      address.searchParams.get("token"),
    );
    assert.deepEqual(attempts, ["blocked", "blocked", "blocked"]);
    assert.ok(!existsSync(fixture.path("game/theirs.txt")));
  } finally {
    site.close().closeAllConnections();
  }
});

inStudio(
  "a finger drags a level by its grip, on a tablet",
  async (fixture) => {
    fixture.keymaze("pack -n 12 --seed 1 -o game/world-1");
    const tab = await fixture.studio("#curate/world-1", TABLET);
    await tab.sees("12 slots");
    await tab.settled();
    await tab.swipe(await tab.middleOf("#slot-0 .grip"), await tab.middleOf("#slot-5"));
    await tab.sees("Moved slot 1 to slot 6");
    assert.equal(fixture.slots()[5].name, "world-1-001");
    await tab.screenshot("studio-curate-tablet");
  },
  { touch: true, dark: true, browsers: ["chrome"] },
);

inStudio("a recipe with mechanics becomes a pack that grows, and is curated", async (fixture) => {
  const tab = await fixture.studio("#explore");
  await tab.sees("can be won");
  await tab.fill("preset", "ice");
  await tab.fill("count", "6");
  await tab.settled();
  await tab.screenshot("studio-explore-ice");
  const [command] = await tab.texts(".command code");
  assert.deepEqual(await tab.texts(".card h3"), cardTitles(fixture.shell(command)));

  await tab.choose("Make a pack…");
  await tab.sees("New pack");
  await tab.fill("count", "3");
  await tab.fill("size", "6x5..8x7");
  await tab.screenshot("studio-new-pack");
  await tab.choose("Build");
  await tab.sees("slots by trickiness");
  assert.deepEqual(fixture.slots().map(({ width }) => width), [6, 7, 8]);
  fixture.keymaze("verify game/world-1");
});
