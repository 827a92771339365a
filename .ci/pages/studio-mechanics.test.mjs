// Drawing, solving, stepping through and playing levels with mechanics in the studio.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { LAPTOP, inStudio } from "./studio-support.mjs";
import { PHONE, eventually } from "./support.mjs";

const PATROLLED = "name: Room\nmechanics: ice, patrols\nS~~.....D\n#####.###\n#####A###\n";

inStudio("every piece has a brush, and the file says what is drawn", async (fixture) => {
  const tab = await fixture.openRoom();
  const brushes = ["ice", "left arrow", "right arrow", "up arrow", "down arrow", "small key", "lock"];
  for (const [x, brush] of brushes.entries()) {
    await tab.choose(brush);
    await tab.stroke([x, 1]);
  }
  for (const [x, key] of [..."mmmmc"].entries()) {
    await tab.press(key);
    await tab.stroke([x, 3]);
  }
  await tab.choose("door");
  await tab.stroke([5, 4]);
  await tab.choose("extra door");
  await tab.stroke([1, 0]);
  assert.equal(await tab.typedIn("doors"), "true");
  await tab.choose("red key");
  await tab.stroke([2, 0], [3, 0]);
  await tab.fill("keys-needed", "0");
  await tab.stroke([5, 0], [6, 0]);
  await tab.fill("chaser-speed", "1");
  await tab.page.reload();
  await tab.save();
  const fields = "name: Room\nmechanics: ice, arrows, locks, patrols, chasers, exits\nkeys-needed: 0\nchaser-speed: 1\n";
  assert.equal(fixture.read("game/room.txt"), `${fields}SD.r.rr\n~<>avfL\n.......\n{}AVM..\n.....D.\n`);
  await tab.screenshot("studio-brushes");

  await tab.fill("doors", "false");
  await tab.sees("It has more than one door");
  await tab.chord("Control", "z");
  assert.equal((await tab.figures())[0], 1);
  assert.equal(await tab.typedIn("doors"), "true");
});

inStudio("turning a level turns its arrows and patrols, and can be undone", async (fixture) => {
  const tab = await fixture.openRoom("name: Room\nmechanics: arrows, patrols\nS>D\n}..\n");
  await tab.choose("Turn clockwise (T)");
  await tab.sees("2 × 3");
  await tab.press("t", "t");
  await tab.waitFor(".unsaved");
  await eventually(() => fixture.draftRows() === "D./a./SA");
  await tab.choose("Undo (Ctrl+Z)");
  await tab.choose("Mirror left to right (X)");
  await eventually(() => fixture.draftRows() === "}../S>D");
  await tab.save();
  assert.equal(fixture.read("game/room.txt"), "name: Room\nmechanics: arrows, patrols\n}..\nS>D\n");
});

inStudio("an unsolvable level blames its mechanic, and gets its repair afterwards", async (fixture) => {
  const tab = await fixture.openRoom("name: Room\nmechanics: locks\nS.fLK\n.#.##\n.L.LD\nf####\n");
  assert.deepEqual(await tab.texts(".states b"), ["154", "36.4%", "1"]);
  await tab.choose("floor");
  await tab.stroke([0, 3]);
  await tab.sees("too few small keys");
  await tab.sees("The level has 1 small key for 3 locks");
  await tab.screenshot("studio-too-few-keys");
  await tab.choose("Repair: clear 1 square");
  await tab.waitFor(".stat.par");
});

inStudio("the verdict waits for no review, and a review of an earlier drawing is dropped", async (fixture) => {
  const tab = await fixture.openRoom(PATROLLED);
  await tab.page.evaluate(() => {
    const send = fetch;
    const released = new Promise((resume) => (window.release = resume));
    window.reviews = [];
    window.fetch = async (address, request) => {
      if (address.endsWith("review") && window.reviews.push(request.signal)) await released;
      return send(address, request);
    };
  });
  const paint = async (square) => tab.page.mouse.click(...(await tab.pointOf(square)));
  const dropped = () => tab.page.evaluate(() => window.reviews.map(({ aborted }) => aborted).join());
  await paint([7, 0]);
  await tab.sees("Walls cut off");
  await eventually(async () => (await dropped()) === "false");
  await tab.choose("Undo (Ctrl+Z)");
  await tab.sees("Checking what each piece does");
  assert.deepEqual(await tab.texts(".stat.par b"), ["7"]);
  assert.ok(await tab.isShown(".board .route"));
  await eventually(async () => (await dropped()) === "true,false");
  await tab.page.evaluate(() => window.release());
  await tab.waitFor(".states");
});

inStudio(
  "the best route is stepped through both ways",
  async (fixture) => {
    const tab = await fixture.openRoom(PATROLLED);
    const [route] = fixture.routes("game/room.txt");
    const isAt = (place) => tab.waitFor(`.theatre [aria-label$="You are at ${place}."]`);
    await tab.choose("Watch");
    await tab.sees("At the start");
    await tab.choose("Step forward (Right)");
    await isAt("3, 0");
    await tab.press(...Array(route.indexOf("W")).fill("ArrowRight"));
    await tab.sees(`of ${route.length}: wait`);
    await tab.screenshot("studio-stepping");
    await tab.press("End");
    await isAt("8, 0");
    await tab.press("ArrowLeft");
    await isAt("7, 0");
    await tab.press("Home");
    await isAt("0, 0");
    await tab.choose("Play or pause (Space)");
    await isAt("8, 0");
    await tab.press("Escape");
    await tab.waitFor(".editor:not(.playtesting)");
  },
  { reducedMotion: true },
);

inStudio("a playtest explains the rules, waits, and tells when the game is lost", async (fixture) => {
  const tab = await fixture.openRoom("name: Room\nmechanics: arrows, patrols\n.<S.D\n#####\n}....\n");
  await tab.choose("Play");
  await tab.sees("An arrow is one-way");
  await tab.press(" ");
  await tab.sees("Steps 1");
  await tab.choose("Wait");
  await tab.press("ArrowLeft", "ArrowLeft", "?");
  await tab.sees("this position is lost. Undo 2 moves");
  await tab.screenshot("studio-lost");
});

inStudio(
  "levels with mechanics are shown in a file, and edited on a phone",
  async (fixture) => {
    fixture.write("game/many.txt", readFileSync(new URL("../../benches/studio-levels.txt", import.meta.url)));
    for (const size of [LAPTOP, PHONE]) {
      const tab = await fixture.studio("#file/many.txt", size);
      await tab.sees("ice, arrows, locks, chasers");
      assert.equal(await tab.count(".card .picture:has(.route)"), 3);
      await tab.screenshot(`studio-mechanics-file-${size[0]}`);
      await tab.click(".card .face");
      await tab.waitFor(".states");
      assert.ok(!(await tab.scrollsSideways()));
      await tab.screenshot(`studio-mechanics-${size[0]}`);
    }
  },
  { touch: true },
);
