import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

import { ARROWS, PHONE, eventually, inEachBrowser } from "./support.mjs";

const LEVELS = ["name: One\nS.KD\n", "name: Two\nSK\n^D\n", "name: Three\nS..K.D\n", "name: Four\nDKS.\n", "name: Five\nSD\n"];

function publish(fixture, levels = LEVELS) {
  fixture.write("levels.txt", levels.join("\n"));
  fixture.keymaze("convert levels.txt --to html -o play.html --force");
}

/** The rows of a download, each as its cells. */
async function attempts(fixture, tab) {
  await tab.press("m");
  await tab.click("#download");
  const text = await fixture.downloaded("playtests.csv");
  await tab.press("Escape");
  return Object.assign(text.trim().split("\n").slice(1).map((row) => row.split(",")), { text });
}

function playtests(fixture, files) {
  fixture.write("stats.csv", fixture.keymaze("analyze levels.txt"));
  return JSON.parse(fixture.keymaze(`stats stats.csv --json --playtests ${files}`)).playtests;
}

inEachBrowser("the solver's routes win at par with each set of keys, and can be downloaded", async (fixture) => {
  const dungeons = (flags) => fixture.keymaze(`generate --preset dungeon -n 2 --seed 1 -o - ${flags}`);
  publish(fixture, [dungeons("--closed-door blocks"), dungeons("--closed-door passable --first-index 2"), "closed-door: passable\nrSRDK\n"]);
  const keySets = [ARROWS, { U: "w", D: "s", L: "a", R: "d" }, { U: "k", D: "j", L: "h", R: "l" }];
  const tab = await fixture.open("play.html");
  for (const [number, route] of fixture.routes("levels.txt").entries()) {
    await tab.walk(route, keySets[number % keySets.length]);
    await tab.sees("Won at par!");
    await tab.press("Enter");
  }
  await tab.page.reload();
  fixture.write("won.csv", (await attempts(fixture, tab)).text);
  assert.deepEqual(playtests(fixture, "won.csv").levels.map((level) => [level.wins, level.excess_steps]), Array(5).fill([1, 0]));
  await tab.press("m");
  assert.equal(await tab.scrollsSideways(), false);
}, { browsers: ["chrome"] });

inEachBrowser("by touch, a trap kills and the door and a gate block", async (fixture) => {
  const name = "<b>&</script>";
  publish(fixture, [`name: ${name}\n#r#\nDS^\n#R#\n`]);
  const tab = await fixture.open("play.html", PHONE);
  for (const [button, words] of [
    ["[data-move=L]", "The door is closed"],
    ["[data-move=D]", "The gate is shut"],
    ["[data-move=R]", "Killed by the trap"],
    ["#undo", "Steps 0 / par 3"],
    ["[data-move=U]", "Door open"],
    ["[data-move=D]", "Steps 2"],
    ["[data-move=D]", "Steps 3"],
    ["#hint", "Hint: go up"],
  ]) {
    await tab.tap(button);
    await tab.sees(words);
  }
  const top = await tab.evalFirst("#board", (board) => board.getBoundingClientRect().top);
  const finger = await tab.page.touchscreen.touchStart(180, top + 120);
  await finger.move(180, top + 70);
  await finger.end();
  await tab.sees("Steps 4");
  assert.deepEqual(await tab.texts("#name"), [name]);
  assert.equal(await tab.scrollsSideways(), false);
}, { touch: true, mobile: true, browsers: ["chrome"] });

inEachBrowser("a player goes on where they were, also after the pack has changed", async (fixture) => {
  publish(fixture);
  let tab = await fixture.open("play.html");
  for (const route of ["RRR", "RD", "RLRRRRR"]) {
    await tab.walk(route);
    if (route.length < 7) await tab.press("Enter");
  }
  await tab.sees("Won, 2 over par.");
  await tab.page.close();
  await fixture.closeBrowser();

  tab = await fixture.open("play.html");
  await tab.sees("Four");
  await tab.press("m");
  await tab.sees("3 of 5 won");
  assert.deepEqual(await tab.texts("#list .stars"), ["★★★", "★★★", "★★☆", "", ""]);
  assert.equal((await tab.texts("#list .soft"))[2], "Best 7, 2 over par");
  await tab.screenshot("menu");

  publish(fixture, ["name: New\nS...D\n", ...LEVELS.slice(1)]);
  await tab.page.reload();
  await tab.sees("Four");
  assert.deepEqual((await attempts(fixture, tab)).map((row) => row.slice(1, 3).join(" ")), ["won 2", "won 7"]);
  await tab.press("m");
  await tab.click("#forget");
  await tab.sees("0 of 5 won");
}, { ownBrowser: true });

inEachBrowser("two tabs keep each other's attempts, which count once and can be cleared", async (fixture) => {
  publish(fixture);
  const [first, second] = [await fixture.open("play.html"), await fixture.open("play.html")];
  for (const tab of [second, first, second]) {
    await tab.page.bringToFront();
    await tab.press("r");
    await tab.walk("RRR");
  }
  await second.press("m");
  await second.sees("Download 3 attempts");
  await second.press("m");
  fixture.write("early.csv", (await attempts(fixture, second)).text);
  await second.press("n");
  await second.walk("D");
  fixture.write("late.csv", (await attempts(fixture, second)).text);
  const found = playtests(fixture, "early.csv late.csv");
  assert.deepEqual([found.levels.map((level) => level.attempts), found.repeated_attempts], [[3, 1], 3]);

  await second.press("m");
  await second.click("#clear");
  await first.page.bringToFront();
  await first.press("m");
  await first.sees("Download 0 attempts");
  await first.sees("1 of 5 won");
});

inEachBrowser("attempts stored under the first level's id are imported once", async (fixture) => {
  publish(fixture);
  const ids = fixture.ids("levels.txt");
  const rows = [`${ids[1]},died,1,2.5,0`, `${ids[0]},won,5,3.0,1`];
  const tab = await fixture.open("play.html");
  await tab.page.evaluate((key, rows) => (localStorage[key] = JSON.stringify(rows)), `keymaze levels ${ids[0]}`, rows);
  await tab.page.reload();
  await tab.page.reload();
  const taken = await attempts(fixture, tab);
  assert.deepEqual(taken.map((row) => row.slice(0, 5).join(",")), rows);
  fixture.write("old.csv", `id,outcome,steps,seconds,hints\n${rows[0]}\n`);
  fixture.write("new.csv", taken.text);
  assert.deepEqual(playtests(fixture, "old.csv new.csv").levels.map((level) => level.attempts), [1, 1]);

  await tab.press("m");
  await tab.sees("Best 5, 2 over par");
  await tab.click("#clear");
  await tab.page.reload();
  await tab.press("m");
  await tab.sees("Download 0 attempts");
});

inEachBrowser("progress stored under the pack's name opens whole, and is left for older pages", async (fixture) => {
  const sample = (name) => readFileSync(new URL(`stored-progress/${name}`, import.meta.url), "utf8");
  const stored = JSON.parse(sample("storage.json"));
  // Firefox gives each file a storage of its own, so the sample is put there from the page's own address.
  fixture.write("play.html", "<!doctype html>");
  const tab = await fixture.open("play.html");
  await tab.page.evaluate((stored) => Object.assign(localStorage, stored) && null, stored);
  publish(fixture, [sample("levels.txt")]);
  await tab.page.reload();
  await tab.page.reload();
  assert.deepEqual(await tab.texts("#name"), ["Five"]);
  const taken = await attempts(fixture, tab);
  assert.deepEqual(taken.map((row) => row.slice(0, 6).join(",")), sample("playtests.csv").trim().split("\n").slice(1));
  fixture.write("old.csv", sample("playtests.csv"));
  fixture.write("new.csv", taken.text);
  assert.deepEqual(playtests(fixture, "old.csv new.csv").levels.map((level) => level.attempts), [1, 2, 1]);
  await tab.press("m");
  assert.deepEqual(await tab.texts("#list .soft"), ["Best 5, 2 over par", "Best 2, at par", "Best 10, 6 over par", "Par 2", "Par 1"]);

  await tab.click("#clear");
  await tab.click("#forget");
  await tab.page.reload();
  await tab.press("m");
  await tab.sees("Download 0 attempts");
  await tab.sees("0 of 5 won");
  assert.deepEqual(await tab.page.evaluate((keys) => keys.map((key) => localStorage[key]), Object.keys(stored)), Object.values(stored));
});

inEachBrowser("two packs of one name keep their own progress, though they share a level", async (fixture) => {
  const publishAs = (page, levels) => {
    fixture.write("world.txt", levels.join("\n"));
    fixture.keymaze(`convert world.txt --to html -o ${page}`);
    return fixture.open(page);
  };
  const first = await publishAs("a/play.html", LEVELS);
  await first.walk("RRR");
  await first.press("n", "n");
  const second = await publishAs("b/play.html", [LEVELS[0], "name: Other\nS....D\n", "name: Last\nS.....D\n"]);
  await second.press("m");
  await second.sees("0 of 3 won");
  await second.sees("Download 0 attempts");
  await second.press("Escape");
  await second.walk("RRR");
  await second.press("Enter", "m");
  await second.click("#clear");
  await second.click("#forget");

  await first.page.bringToFront();
  await first.page.reload();
  assert.deepEqual(await first.texts("#name"), ["Three"]);
  await first.press("m");
  await first.sees("1 of 5 won");
  await first.sees("Download 1 attempt");
  if (fixture.kind === "firefox") return;

  // Where files share a storage, a page that has moved brings its progress along.
  const moved = await publishAs("c/play.html", LEVELS.slice(0, 4));
  assert.deepEqual(await moved.texts("#name"), ["Three"]);
  await moved.press("m");
  await moved.sees("1 of 4 won");
  await moved.click("#forget");
  await first.page.bringToFront();
  await first.page.reload();
  await first.press("m");
  await first.sees("1 of 5 won");
});

inEachBrowser("a replay keeps the player's place, and leads back to it", async (fixture) => {
  publish(fixture);
  const tab = await fixture.open("play.html");
  await tab.walk("RRR");
  await tab.press("Enter", "n", "n");
  for (const route of ["", "R", "RRR"]) {
    await tab.press("p", "p", "p");
    await tab.walk(route);
    await tab.page.reload();
    assert.deepEqual(await tab.texts("#name"), ["Four"], route);
  }
  await tab.press("m", "Home", "Enter");
  await tab.walk("RRR");
  await tab.sees("Back to Four");
  await tab.press("Enter");
  await tab.walk("LL");
  await tab.sees("Next level");
  await tab.page.reload();
  assert.deepEqual(await tab.texts("#name"), ["Five"]);
});

inEachBrowser("chapters are named, and the arrow keys cross them", async (fixture) => {
  publish(fixture, LEVELS.map((level, number) => `chapter: ${number < 2 ? "<b>Cellar" : "Roof"}\n${level}`));
  const tab = await fixture.open("play.html");
  assert.deepEqual(await tab.texts("#chapter"), ["<b>Cellar"]);
  await tab.press("m");
  assert.deepEqual(await tab.texts("#list h3"), ["<b>Cellar", "Roof"]);
  await tab.screenshot("chapters");
  await tab.press("ArrowRight", "ArrowDown", "Enter");
  assert.deepEqual(await tab.texts("#name, #chapter"), ["Four", "Roof"]);
  await tab.press("m", "ArrowRight", "ArrowUp", "Enter");
  assert.deepEqual(await tab.texts("#name"), ["Two"]);
});

inEachBrowser("blocked storage is reported, and the attempts can still be downloaded", async (fixture) => {
  publish(fixture);
  const tab = await fixture.open("play.html");
  await tab.sees("not saving your progress");
  await tab.walk("RRR");
  assert.deepEqual((await attempts(fixture, tab)).map((row) => row[1]), ["won"]);
}, { noStorage: true });

inEachBrowser("time away and a held hint key do not count", async (fixture) => {
  publish(fixture);
  const tab = await fixture.open("play.html");
  assert.equal(await tab.isShown("#unsaved"), false);
  const began = Date.now();
  await tab.press("r");
  for (let repeat = 0; repeat < 5; repeat += 1) await tab.page.keyboard.down("i");
  await tab.page.keyboard.up("i");
  await tab.press("?");
  await tab.sees("Hint: go right.");

  await (await fixture.context.newPage()).bringToFront();
  await eventually(() => tab.page.evaluate(() => document.hidden));
  await sleep(1500);
  await tab.page.bringToFront();
  await eventually(() => tab.page.evaluate(() => !document.hidden));
  await tab.walk("RRR");
  const passed = (Date.now() - began) / 1000;
  const [[, , , seconds, hints]] = await attempts(fixture, tab);
  assert.equal(hints, "1");
  assert.ok(Number(seconds) < passed - 1.4, `${seconds} of ${passed}`);
});

inEachBrowser("keys move the player after any click, and alone they reach everything", async (fixture) => {
  publish(fixture);
  const tab = await fixture.open("play.html");
  await tab.walk("R");
  await tab.click("#undo");
  await tab.walk("RR");
  await tab.press("Enter", " ");
  await tab.sees("Steps 2 / par 3");
  await tab.click("#next");
  await tab.press("Enter", " ");
  await tab.sees("Two");
  await tab.click("#levels-button");
  await tab.click("#list [value='2']");
  await tab.press("Enter", " ", "d");
  await tab.sees("Steps 1 / par 5");

  await tab.press("m", "ArrowRight", "ArrowRight", "Enter", "l");
  await tab.sees("Won at par!");
  await tab.press("Tab", "Tab", "Enter");
  await tab.sees("Steps 0 / par 1");
  await tab.press("ArrowRight", "Enter");
  await tab.sees("1 of 5 won");
});

inEachBrowser("a long list comes in pages", async (fixture) => {
  publish(fixture, Array.from({ length: 450 }, (_, number) => `name: No. ${number + 1}\nSD\n`));
  const tab = await fixture.open("play.html");
  await tab.press("m", "End", "ArrowLeft", "Enter");
  assert.deepEqual(await tab.texts("#name"), ["No. 449"]);
  await tab.press("m");
  await tab.select("#choose select", "201 to 400");
  await tab.click("#list button");
  assert.deepEqual(await tab.texts("#name"), ["No. 201"]);
});

inEachBrowser("a swamp is scored by its cost, and the best route can be watched", async (fixture) => {
  fixture.keymaze("pack --preset swamp --terrain-cost 5..40 --objective cheapest -n 2 --seed 1 -o world");
  fixture.keymaze("convert world --to html -o play.html");
  const best = (flags) => JSON.parse(fixture.keymaze(`solve world --json ${flags}`).split("\n")[0]);
  const [shortest, cheapest] = [best("--objective shortest"), best("--objective cheapest")];
  assert.ok(shortest.cost > cheapest.cost);
  const tab = await fixture.open("play.html");
  await tab.sees("at the least cost.");
  assert.ok((await tab.texts("#board .cost")).some((cost) => Number(cost) >= 10));
  await tab.screenshot("swamp");
  await tab.walk(shortest.route);
  await tab.sees(`Won, ${shortest.cost - cheapest.cost} over par.`);
  await tab.sees(`Cost ${shortest.cost} / par ${cheapest.cost}`);
  await tab.screenshot("won");
  fixture.write("swamp.csv", (await attempts(fixture, tab)).text);
  const [played] = JSON.parse(fixture.keymaze("stats world --json --playtests swamp.csv")).playtests.levels;
  assert.deepEqual([played.objective, played.excess, played.excess_steps], ["cheapest", shortest.cost - cheapest.cost, null]);

  await tab.click("[data-action=watch]");
  const hero = () => tab.evalFirst(".hero", (hero) => hero.style.transform);
  const start = await hero();
  await eventually(async () => (await hero()) !== start);
  await tab.screenshot("watching");
  assert.deepEqual([await tab.isShown("#board .route"), await tab.isShown("#result")], [true, false]);
  await tab.press("Enter");
  assert.ok(await tab.isShown("#result"));
  await tab.press("r");
  await tab.walk(cheapest.route);
  await tab.sees("Won at par!");
});

inEachBrowser("pieces differ by shape, and with reduced motion nothing moves by itself", async (fixture) => {
  publish(fixture, ["SrgbypKRGBYPD\n^E...........\n", "S.D\n", fixture.keymaze("generate --preset dungeon --seed 1 -n 1 -o -")]);
  const tab = await fixture.open("play.html");
  await tab.sees("Collect 6 keys and leave by the door in as few steps as you can.");
  const shapes = await tab.evalAll("#game .legend svg", (all) => all.map((svg) => svg.innerHTML.replace(/var\(.*?\)/g, "")));
  assert.equal(new Set(shapes).size, 15);
  await tab.screenshot("pieces");
  await tab.press("n");
  assert.deepEqual(await tab.texts("#game .legend span"), ["start", "door"]);
  await tab.walk("RR");
  await tab.press("v");
  const hero = () => tab.evalFirst(".hero", (hero) => [new DOMMatrix(hero.style.transform).e, document.getAnimations().length]);
  await sleep(1300);
  assert.deepEqual(await hero(), [0, 0]);
  assert.ok(await tab.isShown("#board .route"));
  await tab.press("n");
  await tab.screenshot("dungeon");
}, { reducedMotion: true, dark: true });

inEachBrowser("on any phone or small window the controls, the legend and the level are whole", async (fixture) => {
  const long = fixture.keymaze("generate --size 120x90 --traps 0 --seed 1 -n 1 -o -");
  publish(fixture, [`name: ${"A long name ".repeat(9)}\n${fixture.keymaze("generate --preset puzzle --seed 1 -n 1 -o -")}`, long, "SD\n"]);
  const tab = await fixture.open("play.html");
  const assertWhole = async (size) => {
    const problems = await tab.page.evaluate(() => {
      const buttons = document.querySelector("#result").hidden ? "main button" : "#result button, header button";
      const parts = [...document.querySelectorAll(`${buttons}, #board > svg, #status, #message, #game .legend, #game .legend span`)];
      const isWrong = (part) => {
        const { left, top, right, bottom, width, height } = part.getBoundingClientRect();
        const isOutside = left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
        if (part.tagName === "svg") return isOutside || width < 60;
        if (part.tagName !== "BUTTON") return isOutside || width === 0 || part.scrollHeight > part.clientHeight + 3;
        const isCovered = !part.contains(document.elementFromPoint(left + width / 2, top + height / 2));
        return width > 0 && (isOutside || isCovered || Math.min(width, height) < 38);
      };
      return parts.filter(isWrong).map((part) => part.outerHTML.slice(0, 60));
    });
    assert.deepEqual(problems, [], size);
  };
  for (const [width, height] of [[320, 480], [360, 740], [568, 260], [844, 340], [700, 560], [760, 700]]) {
    await tab.resize([width, height]);
    for (const name of ["puzzle", "large", "won"]) {
      if (name === "won") await tab.click("[data-move=R]");
      await tab.waitForAnimations();
      await tab.screenshot(`phone-${width}-${name}`);
      await assertWhole(`${name} at ${width}x${height}`);
      await tab.press(...(name === "won" ? "pp" : "n"));
    }
  }
}, { touch: true });

inEachBrowser("a large level has an overview, and a hint there leaves the page alive", async (fixture) => {
  const flags = "--size 1200x900 --algorithm scatter --walls 20% --traps 0 --enemies 0 --keys 4 --seed 1";
  publish(fixture, [fixture.keymaze(`generate ${flags} --keep 1 -o -`)]);
  const tab = await fixture.open("play.html");
  assert.ok(await tab.isShown(".overview"));
  // A step there and back leaves the known route, and the solver's next move is still its first.
  const [direction] = fixture.routes("levels.txt")[0];
  await tab.walk(direction + { U: "D", D: "U", L: "R", R: "L" }[direction]);
  const turns = await tab.page.evaluate(async () => {
    let turns = 0;
    document.querySelector("#hint").click();
    for (; !document.querySelector("#message").textContent.startsWith("Hint"); turns += 1) await new Promise((go) => setTimeout(go));
    return turns;
  });
  assert.ok(turns > 5, `the page had ${turns} turns`);
  await tab.sees(`Hint: go ${{ U: "up", D: "down", L: "left", R: "right" }[direction]}.`);
  await tab.screenshot("large");
  const width = () => tab.evalFirst(".overview", (overview) => overview.offsetWidth);
  const small = await width();
  await tab.press("o");
  assert.ok((await width()) > 3 * small);
  await tab.screenshot("overview");
});
