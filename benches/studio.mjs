// Times the studio in real browsers: from a stroke to the frame with the new route and figures, and
// the frames of a long pack as it scrolls. `benches/studio.sh` runs it; $KEYMAZE is the binary.

import { readFileSync } from "node:fs";
import { StudioFixture } from "../.ci/pages/studio-support.mjs";
import { eventually } from "../.ci/pages/support.mjs";

const STROKES = 40;
const SCROLL = { frames: 300, pixelsEach: 40 };

const RECIPES = [
  ["20x15 `classic`", "--preset classic"],
  ["20x15 `dungeon`", "--preset dungeon"],
  ["20x15, 16 keys", "--keys 16"],
  ["20x15 `dungeon`, 16 keys", "--preset dungeon --size 20x15 --keys 16"],
  ["64x64 `classic`", "--preset classic --size 64x64"],
  ["64x64 `dungeon`", "--preset dungeon --size 64x64"],
  ["64x64 `swamp`, `cheapest`", "--preset swamp --size 64x64", "cheapest"],
  ["64x64, 16 keys", "--keys 16 --size 64x64"],
];

/** Each has three keys. */
const WITH_MECHANICS = readFileSync(new URL("studio-levels.txt", import.meta.url), "utf8").split("\n\n");

function levels(fixture) {
  const generated = RECIPES.map(([label, recipe, objective]) => ({ label, objective, text: fixture.keymaze(`generate ${recipe} --seed 1 --keep 1 -o -`) }));
  return [...generated, ...WITH_MECHANICS.map((text) => ({ label: text.match(/^name: (.*)/)[1], text }))];
}

const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
const ratio = (a, b) => `${(a / b).toFixed(1)}x`;
const row = (...cells) => console.log(`| ${cells.map((cell) => (typeof cell === "number" ? cell.toFixed(0) : cell)).join(" | ")} |`);

function heading(...cells) {
  console.log();
  row(...cells);
  row(...cells.map(() => "---"));
}

/** In the page: notes for each stroke how long its answer took to be painted, and a bare request too. */
function installTimers() {
  // A message that is posted from a frame's callback arrives once that frame is painted.
  const painted = () =>
    new Promise((resume) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resume(performance.now());
      requestAnimationFrame(() => port2.postMessage(null));
    });
  const findings = document.querySelector(".findings");
  const answered = () =>
    new Promise((resume) => {
      const observer = new MutationObserver(() => resume(observer.disconnect()));
      observer.observe(findings, { childList: true });
    });
  const time = (event) => (window.stroke = answered().then(painted).then((end) => end - event.timeStamp));
  addEventListener("pointerdown", time, { capture: true });
  window.bareRequest = async () => {
    const start = performance.now();
    await (await fetch("/", { cache: "no-store" })).text();
    return (await painted()) - start;
  };
}

/** Floor squares that are spread over the level. Some of the walls on them shut the only way. */
function floorSquares(text) {
  const rows = text.split("\n").filter((line) => line && !line.includes(":"));
  const floor = rows.flatMap((line, y) => [...line].flatMap((symbol, x) => (/[.*2-9]/.test(symbol) ? [[x, y]] : [])));
  return Array.from({ length: STROKES }, (_, turn) => floor[Math.floor((turn * floor.length) / STROKES)]);
}

async function timeStrokes(fixture, { label, text, objective = "shortest" }, number) {
  fixture.write(`game/${number}.txt`, text);
  const tab = await fixture.studio(`#file/${number}.txt`);
  await tab.click(".card .face");
  await tab.fill("objective", objective);
  await tab.settled();
  await tab.page.evaluate(installTimers);
  const [strokes, bare] = [[], []];
  let shut = 0;
  for (const square of floorSquares(text)) {
    await tab.page.mouse.click(...(await tab.pointOf(square)));
    strokes.push(await tab.page.evaluate(() => window.stroke));
    shut += Number((await tab.figures()).length === 0);
    await tab.choose("Undo (Ctrl+Z)");
    await tab.settled();
    bare.push(await tab.page.evaluate(() => window.bareRequest()));
  }
  await tab.page.close();
  const middle = quantile(strokes, 0.5);
  row(label, fixture.kind, shut, middle, quantile(strokes, 0.95), ratio(middle, quantile(bare, 0.5)));
}

/** In the page: the times between frames, while the slots scroll by so many pixels in each. */
async function frameTimes({ frames, pixelsEach }) {
  const [slots, times] = [document.querySelector(".slots"), []];
  for (let last = await new Promise(requestAnimationFrame); times.length < frames; ) {
    slots.scrollTop += pixelsEach;
    const now = await new Promise(requestAnimationFrame);
    times.push(now - last);
    last = now;
  }
  return times;
}

async function timeScrolling(fixture) {
  fixture.keymaze("pack -n 1000 --seed 1 -o game/world");
  const tab = await fixture.studio("#curate/world");
  await eventually(() => tab.isShown("#slot-0"));
  await tab.settled();
  const still = await tab.page.evaluate(frameTimes, { ...SCROLL, pixelsEach: 0 });
  const moving = await tab.page.evaluate(frameTimes, SCROLL);
  const pace = (times) => (1000 * times.length) / times.reduce((sum, time) => sum + time);
  row(fixture.kind, pace(moving), quantile(moving, 0.99), `${(pace(moving) / pace(still)).toFixed(2)}x`);
}

async function inEachBrowser(measure) {
  for (const kind of ["chrome", "firefox"]) {
    const fixture = new StudioFixture(kind, { ownBrowser: true });
    try {
      await measure(fixture);
    } finally {
      await fixture.dispose();
    }
  }
}

heading("level", "browser", "strokes that shut the way", "median, ms", "95th percentile, ms", "beside a bare request");
await inEachBrowser(async (fixture) => {
  for (const [number, level] of levels(fixture).entries()) await timeStrokes(fixture, level, number);
});
heading("browser", "frames a second", "99th percentile of a frame, ms", "beside the page at rest");
await inEachBrowser(timeScrolling);
