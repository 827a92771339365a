import assert from "node:assert/strict";

import { eventually, inEachBrowser } from "./support.mjs";

const idsOf = (desk, file) => desk.keymaze(`analyze ${file} --columns id`).trim().split("\n").slice(1);

inEachBrowser("sorting finds the true extremes, and ticked levels can be downloaded and made again", async (desk) => {
  desk.keymaze("generate -n 3000 --seed 1 --keys 2..4 --algorithm prim,caves --export npy -o run");
  desk.keymaze("report run");
  const tab = await desk.open("report.html");
  await tab.sees("trickiness (up) by steps (across)");
  await tab.picture("report");
  for (const flags of ["", "--reverse"]) {
    for (const measure of ["trickiness", "steps", "keys", "exposure", "difficulty"]) {
      await tab.page.select("#sort", measure);
      const wanted = desk.keymaze(`filter run --sort ${measure} --top 5 ${flags}`).match(/(?<=index: )\d+/g);
      assert.deepEqual((await tab.texts("#gallery label")).slice(0, 5), wanted.map((index) => `Level ${index}`));
    }
    if (!flags) await tab.click("#descending");
  }
  assert.deepEqual((await tab.texts(".tag")).slice(9, 11), ["no. 10 of all", "sample"]);
  await tab.sees("difficulty: 0 to 100");

  for (const place of [1, 2, 3]) await tab.click(`#gallery figure:nth-child(${place}) input`);
  await tab.picture("gallery");
  await tab.click("#save");
  const chosen = await desk.downloaded("chosen.txt");
  desk.write("mine.txt", chosen);
  desk.write("hardest.txt", desk.keymaze("filter run --sort difficulty --reverse --top 3"));
  desk.write("again.txt", chosen.match(/(?<=^; keymaze ).*/gm).map((line) => desk.keymaze(line)).join(""));
  assert.deepEqual(idsOf(desk, "mine.txt"), idsOf(desk, "hardest.txt"));
  assert.deepEqual(idsOf(desk, "again.txt"), idsOf(desk, "hardest.txt"));
});

inEachBrowser("a level can be enlarged, marked, copied and played", async (desk) => {
  const name = "<img src=x>&</script>";
  const levels = desk.keymaze('generate --seed 1 --keep 2 --keys 4 --where "lure > 0 and idle_hazards > 0" -o -');
  desk.write("levels.txt", `name: ${name}\n${levels}`);
  desk.keymaze("report levels.txt");
  const [, figures] = desk.keymaze("analyze levels.txt --columns idle_hazards,lure").split("\n");
  const [idle, lures] = figures.split(",").map(Number);
  assert.ok(idle > 0 && lures > 0);
  const tab = await desk.open("report.html");
  await tab.click("#gallery button");
  assert.deepEqual(await tab.texts("#viewer h2"), [name]);
  assert.deepEqual(await tab.texts("#picture .order"), ["1", "2", "3", "4"]);
  assert.equal((await tab.texts("#picture .idle")).length, idle);
  for (const [layer, mark] of [["idle", ".idle"], ["lures", ".lure"]]) {
    assert.equal(await tab.isShown(`#picture ${mark}`), false);
    await tab.click(`#viewer [data-shows=${layer}]`);
    assert.ok(await tab.isShown(`#picture ${mark}`));
  }
  await tab.picture("viewer");

  await tab.click("#copy");
  await eventually(async () => (await tab.texts("#copy"))[0] !== "Copy text");
  const text = await tab.page.$eval("textarea", (area) => area.value);
  desk.write("copied.txt", text);
  desk.write("found.txt", desk.keymaze(text.match(/(?<=^; keymaze ).*/)[0]));
  assert.deepEqual(idsOf(desk, "copied.txt found.txt"), Array(2).fill(idsOf(desk, "levels.txt")[0]));

  await tab.click("#chosen");
  await tab.click("#play");
  await tab.picture("viewer-playing");
  await tab.walk(desk.routes("levels.txt")[0]);
  await tab.sees("Won at par!");
  await tab.press("Enter", "ArrowRight");
  assert.notDeepEqual(await tab.texts("#viewer h2"), [name]);
  await tab.press("Escape");
  await tab.sees("Download 1 level");

  await tab.page.setViewport({ width: 360, height: 640 });
  await tab.click("#gallery button");
  await tab.picture("viewer-phone");
  assert.ok(await tab.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

inEachBrowser("large levels are drawn as they are scrolled to", async (desk) => {
  desk.keymaze("generate --keep 30 --size 61x41 --traps 0 --terrain 30% --seed 1 -o run");
  desk.keymaze("report run");
  const tab = await desk.open("report.html");
  assert.equal(await tab.isShown("#gallery figure:last-child .level"), false);
  await tab.page.$eval("#gallery figure:last-child", (figure) => figure.scrollIntoView());
  await eventually(() => tab.isShown("#gallery figure:last-child .level"));
  await tab.picture("gallery-large");
});
