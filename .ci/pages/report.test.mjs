import assert from "node:assert/strict";

import { PHONE, eventually, inEachBrowser } from "./support.mjs";

inEachBrowser("sorting finds the true extremes, and ticked levels can be downloaded and made again", async (fixture) => {
  fixture.keymaze("generate -n 3000 --seed 1 --keys 2..4 --algorithm prim,caves --export npy -o run");
  fixture.keymaze("report run");
  const tab = await fixture.open("report.html");
  await tab.sees("trickiness (up) by steps (across)");
  await tab.screenshot("report");
  for (const flags of ["", "--reverse"]) {
    for (const measure of ["trickiness", "steps", "keys", "exposure", "difficulty"]) {
      await tab.select("#sort", measure);
      const wanted = fixture.keymaze(`filter run --sort ${measure} --top 5 ${flags}`).match(/(?<=index: )\d+/g);
      assert.deepEqual((await tab.texts("#gallery label")).slice(0, 5), wanted.map((index) => `Level ${index}`));
    }
    if (!flags) await tab.click("#descending");
  }
  assert.deepEqual((await tab.texts(".tag")).slice(9, 11), ["no. 10 of all", "sample"]);
  await tab.sees("difficulty: 0 to 100");

  for (const place of [1, 2, 3]) await tab.click(`#gallery figure:nth-child(${place}) input`);
  await tab.screenshot("gallery");
  await tab.click("#save");
  const chosen = await fixture.downloaded("chosen.txt");
  fixture.write("mine.txt", chosen);
  fixture.write("hardest.txt", fixture.keymaze("filter run --sort difficulty --reverse --top 3"));
  fixture.write("again.txt", chosen.match(/(?<=^; keymaze ).*/gm).map((line) => fixture.keymaze(line)).join(""));
  assert.deepEqual(fixture.ids("mine.txt"), fixture.ids("hardest.txt"));
  assert.deepEqual(fixture.ids("again.txt"), fixture.ids("hardest.txt"));
});

inEachBrowser("the whole gallery is sorted, and its routes can be hidden", async (fixture) => {
  fixture.keymaze("generate -n 2000 --seed 1 -o run");
  fixture.keymaze("report run");
  const tab = await fixture.open("report.html");
  await tab.sees("of 2,000 solvable");
  await tab.select("#sort", "steps");
  await tab.click("#descending");
  const steps = (await tab.texts("#gallery .soft")).map((caption) => Number(caption.match(/^.*? · (\d+) /)[1]));
  assert.ok(steps.length >= 120, `${steps.length} levels`);
  assert.deepEqual(steps, steps.toSorted((a, b) => b - a));
  assert.ok(await tab.isShown("#gallery .route"));
  await tab.click("#routes");
  assert.equal(await tab.isShown("#gallery .route"), false);
  assert.equal(await tab.scrollsSideways(), false);
}, { browsers: ["chrome"] });

inEachBrowser("a level can be enlarged, marked, copied and played", async (fixture) => {
  const name = "<img src=x>&</script>";
  const levels = fixture.keymaze('generate --seed 1 --keep 2 --keys 4 --where "lure > 0 and idle_hazards > 0" -o -');
  fixture.write("levels.txt", `name: ${name}\n${levels}`);
  fixture.keymaze("report levels.txt");
  const [, figures] = fixture.keymaze("analyze levels.txt --columns idle_hazards,lure").split("\n");
  const [idle, lures] = figures.split(",").map(Number);
  assert.ok(idle > 0 && lures > 0);
  const tab = await fixture.open("report.html");
  await tab.click("#gallery button");
  assert.deepEqual(await tab.texts("#viewer h2"), [name]);
  assert.deepEqual(await tab.texts("#picture .order"), ["1", "2", "3", "4"]);
  assert.equal((await tab.texts("#picture .idle")).length, idle);
  for (const [layer, mark] of [["idle", ".idle"], ["lures", ".lure"]]) {
    assert.equal(await tab.isShown(`#picture ${mark}`), false);
    await tab.click(`#viewer [data-shows=${layer}]`);
    assert.ok(await tab.isShown(`#picture ${mark}`));
  }
  await tab.screenshot("viewer");

  await tab.click("#copy");
  await eventually(async () => (await tab.texts("#copy"))[0] !== "Copy text");
  const text = await tab.evalFirst("textarea", (area) => area.value);
  fixture.write("copied.txt", text);
  fixture.write("found.txt", fixture.keymaze(text.match(/(?<=^; keymaze ).*/)[0]));
  assert.deepEqual(fixture.ids("copied.txt found.txt"), Array(2).fill(fixture.ids("levels.txt")[0]));

  await tab.click("#chosen");
  await tab.click("#play");
  await tab.screenshot("viewer-playing");
  await tab.walk(fixture.routes("levels.txt")[0]);
  await tab.sees("Won at par!");
  await tab.press("Enter", "ArrowRight");
  assert.notDeepEqual(await tab.texts("#viewer h2"), [name]);
  await tab.press("Escape");
  await tab.sees("Download 1 level");

  await tab.resize([360, 640]);
  await tab.click("#gallery button");
  await tab.screenshot("viewer-phone");
  assert.equal(await tab.scrollsSideways(), false);
});

inEachBrowser("large levels are drawn as they are scrolled to", async (fixture) => {
  fixture.keymaze("generate --keep 30 --size 61x41 --traps 0 --terrain 30% --seed 1 -o run");
  fixture.keymaze("report run");
  const tab = await fixture.open("report.html");
  assert.equal(await tab.isShown("#gallery figure:last-child .level"), false);
  await tab.evalFirst("#gallery figure:last-child", (figure) => figure.scrollIntoView());
  await eventually(() => tab.isShown("#gallery figure:last-child .level"));
  await tab.screenshot("gallery-large");
});

inEachBrowser("after Back or a reload, the gallery is as the controls say", async (fixture) => {
  fixture.keymaze("generate --keep 12 --seed 1 -o run");
  fixture.keymaze("report run");
  fixture.write("other.html", "<!doctype html>");
  const tab = await fixture.open("report.html");
  await tab.select("#sort", "steps");
  for (const control of ["#descending", "#routes", "#gallery figure:nth-child(2) input"]) await tab.click(control);
  const wanted = fixture.keymaze("filter run --sort steps --reverse").match(/(?<=index: )\d+/g).map((index) => `Level ${index}`);
  const assertAsLeft = async () => {
    await tab.sees("Download 1 level");
    const controls = await tab.evalAll("#sort, #descending, #routes", (all) => all.map((it) => it.checked ?? it.value));
    assert.deepEqual(controls, ["steps", true, false]);
    assert.deepEqual(await tab.texts("#gallery label"), wanted);
    assert.deepEqual(await tab.texts("#gallery label:has(:checked)"), [wanted[1]]);
    assert.equal(await tab.isShown("#gallery .route"), false);
  };
  // A page that listens for this is loaded afresh by Back, and not woken from a cache.
  await tab.page.evaluate(() => addEventListener("unload", () => {}));
  await tab.page.goto(tab.page.url().replace("report.html", "other.html"));
  await tab.page.goBack();
  await assertAsLeft();
  await tab.page.reload();
  await assertAsLeft();
});

inEachBrowser("the gallery takes two tab stops, and the arrow keys move within it", async (fixture) => {
  fixture.keymaze("generate --keep 60 --seed 1 -o run");
  fixture.keymaze("report run");
  const tab = await fixture.open("report.html");
  const names = await tab.texts("#gallery label");
  await tab.focus("#idle");
  await tab.press("Tab", "ArrowRight", "ArrowDown", " ");
  assert.deepEqual(await tab.texts("#gallery label:has(:checked)"), [names[4]]);
  await tab.press("Tab", "End", "ArrowLeft", "Enter");
  assert.deepEqual(await tab.texts("#viewed"), [names[58]]);
  await tab.press("Escape", "Tab");
  assert.deepEqual(await tab.texts(":focus"), ["Download 1 level"]);
  assert.equal(await tab.evalAll("main *", (all) => all.filter((it) => it.tabIndex >= 0).length), 9);
});

inEachBrowser("a caption speaks in the terms of its level's objective", async (fixture) => {
  fixture.write("levels.txt", "SD\n\nobjective: cheapest\nS9D\n...\n\nobjective: safest\nS.D\n.^.\n");
  fixture.keymaze("report levels.txt");
  const tab = await fixture.open("report.html");
  const middles = async () => (await tab.texts("#gallery .soft")).map((caption) => caption.split(" · ").slice(1, -1).join(", "));
  assert.deepEqual(await middles(), ["1 step, exposure 0", "least cost 4", "least exposure 1"]);
  await tab.select("#sort", "steps");
  assert.equal((await middles())[1], "least cost 4, 2 steps by the shortest route");
  assert.equal(await tab.isShown("#gallery figure:nth-child(2) .unmarked"), false);
  await tab.click("#lures");
  await tab.sees("No lures or idle pieces are marked");
  await tab.screenshot("objectives");
});

inEachBrowser("in a small window no control, name or legend is cut off", async (fixture) => {
  fixture.write("levels.txt", `name: campaign-001\nchapter: The heist\n${fixture.keymaze("generate --preset dungeon --seed 1 --keep 1 -o -")}`);
  fixture.keymaze("report levels.txt");
  const tab = await fixture.open("report.html");
  const cutOff = (selector) =>
    tab.evalAll(selector, (all) => {
      const isCut = (part) => {
        part.scrollIntoView({ block: "center" });
        const { left, top, right, bottom, width } = part.getBoundingClientRect();
        const isOutside = left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
        return width === 0 || isOutside || part.scrollWidth > part.clientWidth + 1;
      };
      return all.length > 5 ? all.filter(isCut).map((part) => part.outerHTML.slice(0, 80)) : ["too few parts"];
    });
  for (const [width, height] of [[760, 700], [700, 560], [320, 480], [360, 740], [667, 320]]) {
    await tab.resize([width, height]);
    assert.deepEqual(await cutOff("main :is(label, select, .legend span)"), [], `${width}`);
    assert.equal(await tab.scrollsSideways(), false);
    await tab.click("#gallery button");
    assert.deepEqual(await cutOff("#viewed, #chapter, #viewer .row:first-child > button, #facts :is(label, button, .legend span)"), [], `${width}`);
    await tab.click("#play");
    await tab.screenshot(`viewer-${width}`);
    assert.deepEqual(await cutOff("#viewed, #play, #viewer .close, #undo, #hint, #pad button, #game .legend span"), [], `${width}`);
    await tab.press("Escape");
  }
}, { touch: true });

inEachBrowser("a pack's report fits a phone, in light and in dark", async (fixture) => {
  fixture.keymaze("pack -n 6 --seed 1 -o pack");
  fixture.keymaze("report pack");
  const tab = await fixture.open("report.html", PHONE);
  await tab.sees("Curve: difficulty by slot");
  assert.equal(await tab.page.evaluate(() => innerWidth), PHONE[0]);
  const backgroundRed = async (scheme) => {
    await tab.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
    return tab.evalFirst("body", (body) => Number(getComputedStyle(body).backgroundColor.match(/^rgb\((\d+)/)[1]));
  };
  const [light, dark] = [await backgroundRed("light"), await backgroundRed("dark")];
  assert.ok(light > 200 && dark < 50, `${light} and ${dark}`);
  assert.equal(await tab.scrollsSideways(), false);
}, { touch: true, mobile: true, browsers: ["chrome"] });
