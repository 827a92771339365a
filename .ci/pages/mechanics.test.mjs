import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { ARROWS, PHONE, eventually, inEachBrowser } from "./support.mjs";

const SAMPLES = readFileSync(new URL("../../samples/mechanics.txt", import.meta.url), "utf8");
const CROSSING = "S.....D/###.###/###A###";
/** Its small keys can be taken in more ways than the search may hold, before it gets as far as the key. */
const PAST_THE_LIMIT = ["DSffffff", ...Array(3).fill("..ffffff"), ...Array(30).fill("........"), ".K.....L"].join("/");

/** A level of rows joined by `/`, after any fields. */
const level = (rows, ...fields) => ["mechanics: all", ...fields, ...rows.split("/"), ""].join("\n");

function open(fixture, levels, size) {
  fixture.write("levels.txt", levels.join("\n"));
  fixture.keymaze("convert levels.txt --to html -o play.html");
  return fixture.open("play.html", size);
}

/** Where each match of `selector` is seen at this moment, in squares. */
function places(tab, selector) {
  return tab.evalAll(selector, (all) => all.map((it) => new DOMMatrix(getComputedStyle(it).transform)).map(({ e, f }) => [e, f]));
}

inEachBrowser("each sample of the mechanics is won at par, by keys pressed without a pause", async (fixture) => {
  const tab = await open(fixture, [SAMPLES]);
  const routes = fixture.routes("levels.txt");
  assert.equal(routes.length, 12);
  for (const [number, route] of routes.entries()) {
    await tab.screenshot(`mechanics-${number + 1}`);
    await tab.walk(route, { ...ARROWS, W: number % 2 ? "." : " " });
    assert.deepEqual(await tab.texts("#message"), ["Won at par!"], route);
    await tab.press("Enter");
  }
  await tab.sees("12 of 12 won");
});

inEachBrowser("a rule is explained where it first appears, and can be read again", async (fixture) => {
  const chase = "S.D#M";
  const tab = await open(fixture, ["S.D\n", level("S~D"), level("S~~D"), level("S~>D"), level(chase), level(chase, "chaser-speed: 1")]);
  const rules = () => tab.evalFirst("#rules", (rules) => !rules.hidden && [rules.open, rules.firstChild.textContent]);
  assert.equal(await rules(), false);
  for (const expected of [
    [true, "New: ice"],
    [false, "Rules: ice"],
    [true, "New: arrows"],
    [true, "New: chasers"],
    [true, "New: chaser speed"],
  ]) {
    await tab.press("n");
    assert.deepEqual(await rules(), expected);
  }
  assert.deepEqual(await tab.texts("#rules .new"), ["A chaser takes one step for each of your moves."]);
  await tab.press("p", "p", "p");
  await tab.click("#rules summary");
  await tab.sees("On ice you slide");
  await tab.press("m");
  assert.match((await tab.texts("#menu .rules li")).join(), /^On ice you slide/);
});

inEachBrowser("a slide and then the movers are animated, and the next key cuts that short", async (fixture) => {
  const tab = await open(fixture, [level("S~~K~~~~~~~~./############./}...#.......D")]);
  await tab.waitForAnimations();
  // The animations are held and set by hand, so that nothing depends on the machine's speed.
  const pressAndHold = (key) =>
    tab.page.evaluate((key) => {
      document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      for (const animation of document.getAnimations()) animation.pause();
    }, key);
  const seek = (time) => tab.page.evaluate((time) => document.getAnimations().forEach((it) => (it.currentTime = time)), time);
  const isKeySeen = () => tab.evalFirst(".scenery .until", (key) => getComputedStyle(key).visibility === "visible");

  await pressAndHold("ArrowRight");
  await tab.sees("Steps 1 / par 3 · Door open");
  await seek(0);
  assert.deepEqual([await places(tab, ".hero, .mover"), await isKeySeen()], [[[0, 2], [0, 0]], true]);
  await seek(320);
  assert.deepEqual([await places(tab, ".hero, .mover"), await isKeySeen()], [[[0, 2], [6, 0]], false]);

  await pressAndHold("ArrowDown");
  await seek(0);
  assert.deepEqual(await places(tab, ".hero, .mover"), [[1, 2], [12, 0]]);
  await seek(145);
  assert.deepEqual(await places(tab, ".hero, .mover"), [[1.5, 2], [12, 1]]);
});

inEachBrowser("with reduced motion a turn is shown at its end, and a patrol faces its next step", async (fixture) => {
  const tab = await open(fixture, [level("S~~K~./#####./}..#.D")]);
  const patrol = () => tab.evalFirst(".mover", (mover) => mover.dataset.name);
  await tab.walk("R");
  assert.deepEqual([await places(tab, ".hero, .mover"), await patrol()], [[[1, 2], [5, 0]], "right patrol"]);
  await tab.walk("W");
  assert.deepEqual([await places(tab, ".mover"), await patrol()], [[[2, 2]], "left patrol"]);
  assert.equal(await tab.page.evaluate(() => document.getAnimations().length), 0);
  assert.deepEqual(await tab.evalAll(".until", (all) => all.map((it) => getComputedStyle(it).visibility)), ["hidden"]);
  await tab.press("u");
  assert.deepEqual([await places(tab, ".mover"), await patrol()], [[[1, 2]], "right patrol"]);
}, { reducedMotion: true, dark: true });

inEachBrowser("the square of a piece in the ice is drawn as ice, also once the piece has gone", async (fixture) => {
  const tab = await open(fixture, [level("S.~Kf~.K.D")]);
  const icy = () => tab.evalFirst("#board .ice", (ice) => [...Array(10).keys()].filter((x) => ice.isPointInFill({ x: x + 0.5, y: 0.5 })));
  assert.deepEqual(await icy(), [2, 3, 4, 5]);
  await tab.walk("RR");
  await tab.sees("Keys 1/2 · Small keys 1");
  assert.deepEqual(await icy(), [2, 3, 4, 5]);
  await tab.sees("a slide crosses this");
});

inEachBrowser("only a level with movers has a way to wait", async (fixture) => {
  const tab = await open(fixture, [level("S~.D"), level(CROSSING)]);
  await tab.press(" ", ".");
  await tab.sees("Steps 0");
  assert.deepEqual([await tab.isShown("#wait"), await tab.isShown("#wait-key")], [false, false]);
  await tab.press("n", " ", ".");
  await tab.click("#wait");
  await tab.sees("Steps 3");
  await tab.sees("Space waits");
  // On a button that was reached by Tab, Space is still a press.
  await tab.focus("#undo");
  await tab.press(" ");
  await tab.sees("Steps 2");
});

inEachBrowser("on a phone the rules, the level and the button to wait are whole", async (fixture) => {
  const tab = await open(fixture, [SAMPLES.split("\n\n").at(-1)], PHONE);
  for (const size of [PHONE, [320, 480], [568, 260], [844, 340]]) {
    await tab.resize(size);
    await tab.page.reload();
    await tab.waitForAnimations();
    await tab.screenshot(`mechanics-phone-${size[0]}`);
    const problems = await tab.evalAll("main button, #board > svg, #status, #rules, #game .legend", (parts) => {
      const isWrong = (part) => {
        const { left, top, right, bottom, width, height } = part.getBoundingClientRect();
        const least = { BUTTON: 38, svg: 70 }[part.tagName] ?? 0;
        const isOutside = left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
        return (width > 0 || part.tagName === "svg") && (isOutside || Math.min(width, height) < least);
      };
      return parts.filter(isWrong).map((part) => part.outerHTML.slice(0, 60));
    });
    assert.deepEqual(problems, [], String(size));
    const spaceBelow = ([message, ...buttons]) =>
      Math.min(...buttons.filter((it) => it.offsetParent).map((it) => it.offsetTop)) - message.offsetTop - message.scrollHeight;
    assert.ok((await tab.evalAll("#message, .buttons button", spaceBelow)) >= -3, `the buttons cover the message at ${size}`);
    await tab.click("#pad [data-move=W]");
    await tab.sees("Steps 1");
    const isCovered = (board) => {
      const { left, top, width, height } = board.getBoundingClientRect();
      return !board.contains(document.elementFromPoint(left + width / 2, top + height / 2));
    };
    assert.equal(await tab.evalFirst("#board", isCovered), false);
    await tab.press("r");
  }
}, { touch: true });

inEachBrowser("the status and the messages follow locks, arrows, doors and movers", async (fixture) => {
  const tab = await open(fixture, [level("fSL.D/#a###"), level("DSK.K.KD", "keys-needed: 2"), level("S..M#D/.####./......"), level("S.{.D")]);
  for (const [keys, words] of [
    [["d"], "The lock needs a small key."],
    [["s"], "The arrow points another way."],
    [["a"], "Small keys 1"],
    [["d", "d"], "Small keys 0"],
    [["n"], "Collect any 2 of the 3 keys and leave by any door"],
    [["d", "a", "a"], "The door is closed until you hold 1 more key."],
    [["d"], "Keys 1/2"],
    [["d", "d"], "Doors open"],
    [["d", "d", "d"], "Won, 2 over par."],
    [["n", "d"], "Caught by a chaser."],
    [["n", "d"], "Caught by a patrol."],
  ]) {
    await tab.press(...keys);
    await tab.sees(words);
  }
});

inEachBrowser("a hint may be to wait, and in a lost position it counts the moves to undo", async (fixture) => {
  const tab = await open(fixture, [level(CROSSING), level("DS>..^"), level("S..}..D")]);
  await tab.walk("RR");
  await tab.press("?");
  await tab.sees("Hint: wait a turn.");
  await tab.screenshot("hint-wait");
  await tab.press("n");
  await tab.walk("RRRR");
  await tab.sees("Killed by the trap.");
  for (const [key, words] of [
    ["?", "Hint: this position is lost. Undo 4 moves."],
    ["u", "Undo 3 moves."],
    ["u", "Undo 2 moves."],
    ["?", "Undo 2 moves."],
    ["u", "Undo 1 move."],
    ["u", "From here it can be won."],
    ["?", "Hint: go left."],
    ["a", "3 hints"],
    ["n", "This level cannot be won."],
  ]) {
    await tab.press(key);
    await tab.sees(words);
  }
});

inEachBrowser("a hint is found where the page's host forbids workers", async (fixture) => {
  fixture.write("levels.txt", level("DS>.."));
  fixture.keymaze("convert levels.txt --to html -o play.html");
  fixture.write("play.html", fixture.read("play.html").replace("worker-src blob:", "worker-src 'none'"));
  const tab = await fixture.open("play.html");
  await tab.press("d", "?");
  await tab.sees("Undo 1 move.");
  // The browser logs what it has blocked.
  fixture.errors = fixture.errors.filter((error) => !/worker/i.test(error));
});

inEachBrowser("a level past the limit is undecided, and a win on it has no par", async (fixture) => {
  const tab = await open(fixture, [level(PAST_THE_LIMIT)]);
  await tab.sees("par unknown");
  await tab.sees("may or may not have a way out");
  await tab.press("?");
  await tab.sees("No hint: from here there are too many positions to search.");
  await tab.walk("D".repeat(34) + "U".repeat(34) + "L");
  await tab.sees("Won, par unknown.");
  await tab.press("m");
  await tab.click("#download");
  assert.match(await fixture.downloaded("playtests.csv"), /,won,69,.*,shortest,\n$/);

  fixture.keymaze("report levels.txt -o report.html");
  const report = await fixture.open("report.html");
  await report.sees("undecided: too many states to search");
  assert.deepEqual(await report.texts("#headline"), ["Undecided, with too many states to search: 1 level."]);
}, { browsers: ["chrome"] });

inEachBrowser("a report's routes follow slides and waits, and its viewer plays them", async (fixture) => {
  fixture.write("levels.txt", [level("S~~~#/~~~~~/#~~D~"), level(CROSSING), SAMPLES].join("\n"));
  fixture.keymaze("report levels.txt -o report.html");
  const tab = await fixture.open("report.html");
  const first = "#gallery figure:first-child";
  const length = await tab.evalFirst(`${first} .line`, (line) => line.getTotalLength());
  assert.ok(Math.abs(length - 5) < 0.5, `a route of five squares is ${length} long`);
  assert.equal(await tab.count("#gallery figure:nth-child(2) .route .wait"), 1);
  await tab.locate("#gallery figure:nth-child(7)");
  await tab.screenshot("mechanics-report");

  await tab.click("#gallery figure:nth-child(2) button");
  await tab.sees("A patrol takes a step");
  await tab.screenshot("mechanics-viewer");
  assert.match(await tab.evalFirst("textarea", (text) => text.value), /^mechanics: patrols$/m);
  await tab.click("#play");
  await tab.walk("RWRRRRR");
  await tab.sees("Won at par!");
  await tab.press("v");
  await eventually(async () => (await places(tab, ".hero"))[0][0] === 0);
  await tab.waitFor("#result:not([hidden])");
});
