// What Explore and Curate show is what they do.

import assert from "node:assert/strict";
import { cardTitles, inStudio } from "./studio-support.mjs";
import { eventually } from "./support.mjs";

async function explore(fixture, fields) {
  const tab = await fixture.studio("#explore");
  await tab.sees("can be won");
  for (const [name, text] of Object.entries(fields)) await tab.fill(name, text);
  await tab.settled();
  return tab;
}

async function curate(fixture, flags = "-n 6 --seed 4") {
  fixture.keymaze(`pack ${flags} -o game/world-1`);
  const tab = await fixture.studio("#curate/world-1");
  await tab.sees("slots by");
  await tab.settled();
  return tab;
}

/** Gathers the bodies of the page's requests to a route. */
function requestsTo(tab, route) {
  const spy = (route) => {
    const [real, bodies] = [fetch, []];
    window.fetch = (url, request) => (url === `/api/${route}` && bodies.push(JSON.parse(request.body)), real(url, request));
    return bodies;
  };
  return tab.page.evaluateHandle(spy, route);
}

inStudio("the command gives the cards on screen, whatever chose them", async (fixture) => {
  const template = "'''\nS?????????\n??????????\n??????????\n?????????D\n'''";
  fixture.write("game/recipe.toml", `template = ${template}\n[run]\nseed = 3\nfirst-index = 500\nkeep = 50\nunique = true\n`);
  const tab = await fixture.studio("#explore/recipe.toml");
  const agreed = async () => {
    await tab.sees("can be won");
    await tab.settled();
    const [shown, command] = [await tab.texts(".card h3"), await tab.evalFirst(".command code", (code) => code.innerText)];
    assert.deepEqual(cardTitles(fixture.shell(command)), shown, command);
    return shown;
  };
  assert.equal((await agreed()).length, 36);
  await tab.choose("Show more");
  assert.deepEqual(await agreed(), cardTitles(fixture.keymaze("generate --config game/recipe.toml -o -")));
  await tab.fill("keys", "2");
  await tab.fill("sort", "steps down");
  const sorted = await agreed();
  await tab.screenshot("studio-explore-template");
  await tab.page.reload();
  assert.deepEqual(await agreed(), sorted);
});

inStudio("a bar takes the place of its measure's bounds, and leaves the rest of the condition", async (fixture) => {
  const tab = await explore(fixture, { count: "200" });
  const pick = async (place) => {
    const bar = `.histogram:nth-child(4) .bars button:nth-child(${place})`;
    // Each click begins somewhere else, so that no two count as a double click.
    await tab.click(".tally");
    await tab.click(bar);
    await tab.settled();
    return tab.typedIn("where");
  };
  assert.deepEqual([await pick(1), await pick(3)], ["keys == 1", "keys == 3"]);
  assert.ok((await tab.texts(".card")).length > 0);
  assert.equal(await pick(3), "");
  for (const [typed, expected] of [
    ["keys>=4 && steps in 20..90 and 5 > keys", "steps in 20..90 and keys == 2"],
    ["keys in 3..5 and (steps > 9 and keys > 1 or steps < 5)", "(steps > 9 and keys > 1 or steps < 5) and keys == 2"],
    ["keys == 1 or steps > 40", "(keys == 1 or steps > 40) and keys == 2"],
    ['tier != "easy" and keys < steps', 'tier != "easy" and keys < steps and keys == 2'],
  ]) {
    await tab.fill("where", typed);
    await tab.settled();
    assert.equal(await pick(2), expected);
  }
});

inStudio("Add to pack sends the recipe and the objective that the level was shown with", async (fixture) => {
  const tab = await explore(fixture, { preset: "swamp", count: "20", keys: "2" });
  const recipe = { settings: [["preset", "swamp"], ["keys", "2"]] };
  const [first, second] = await tab.texts(".card h3");
  await tab.choose(second);
  await tab.fill("objective", "cheapest");
  await tab.page.reload();
  await tab.sees("Trickiness");
  const [par] = await tab.figures();
  const creates = await requestsTo(tab, "pack/create");
  await tab.choose("Add to pack…");
  await tab.choose("Add");
  await tab.choose("Open it");
  await tab.sees("Slot 1");
  assert.deepEqual((await creates.jsonValue())[0].recipe, recipe);
  assert.equal(par, Number(fixture.keymaze("analyze game/world-1 --columns cheapest_cost").split("\n")[1]));
  assert.deepEqual((await tab.texts(".slot .facts > *")).slice(4, 6), ["par, cost", String(par)]);

  await tab.choose("Explore");
  await tab.sees(first);
  await tab.choose("Add to pack…");
  await tab.choose("Add");
  await eventually(() => fixture.slots().length === 2);
});

inStudio("a variant's par is by the editor's objective", async (fixture) => {
  fixture.write("game/room.txt", `name: Room\n${fixture.keymaze("generate --preset swamp --size 11x9 --seed 2 --keep 1 -o -")}`);
  const tab = await fixture.studio("#file/room.txt");
  await tab.choose("Room");
  await tab.fill("objective", "cheapest");
  await tab.choose("Make it trickier");
  await tab.sees("The changed squares are outlined");
  const [offered] = await tab.texts("dialog[open] .figures span");
  await tab.choose("Take");
  await tab.sees("Unsaved changes");
  assert.equal(offered, `${(await tab.figures())[0]}par, cost`);
});

inStudio("a level that is dropped outside the grid stays, and keys wait for a move", async (fixture) => {
  const tab = await curate(fixture);
  const ids = () => fixture.slots().map(({ id }) => id);
  const [first, edits] = [ids(), await requestsTo(tab, "pack/edit")];
  for (const outside of [".curve", "aside.slot", "header"]) await tab.dragBetween(await tab.middleOf("#slot-2"), await tab.middleOf(outside));
  assert.deepEqual([await edits.jsonValue(), await tab.count(".ghost, .lifted")], [[], 0]);

  await tab.click("#slot-0");
  fixture.suspend(true);
  for (let moves = 0; moves < 3; moves += 1) await tab.chord("Alt", "ArrowRight");
  await tab.press("End");
  await tab.chord("Alt", "ArrowLeft");
  await tab.press("Enter");
  fixture.suspend(false);
  await tab.sees("world-1, slot 5");
  assert.deepEqual(ids().map((id) => first.indexOf(id)), [1, 2, 3, 0, 5, 4]);
});

inStudio("a failed Extend keeps what was typed, and goes through on a pack that has changed", async (fixture) => {
  const tab = await curate(fixture);
  await tab.choose("Extend…");
  await tab.fill("count", "2");
  await tab.fill("range", "500..600");
  await tab.choose("Extend");
  await tab.waitFor("dialog .field-error");
  await tab.choose("Cancel");
  await tab.settled();
  await tab.choose("Extend…");
  await tab.sees("The last slot aims at");
  assert.deepEqual([await tab.typedIn("count"), await tab.typedIn("range")], ["2", "500..600"]);
  fixture.keymaze("pack --update game/world-1 --remove 6");
  await tab.fill("range", "60..64");
  await tab.choose("Extend");
  await tab.sees("7 slots");
});

inStudio("Extend's defaults work where the curve would leave its scale", async (fixture) => {
  const tab = await curate(fixture, "-n 2 --seed 4 --range 5..40");
  await tab.choose("Extend…");
  await tab.choose("Extend");
  await tab.sees("7 slots");
  assert.ok(fixture.slots().slice(2).every(({ target }) => target >= 40 && target <= 100));
  fixture.keymaze("verify game/world-1");
});
