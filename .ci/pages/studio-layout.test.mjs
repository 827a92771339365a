// Every screen of the studio fits a laptop, a small window, and a tablet or a phone either way up.

import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { LAPTOP, TABLET, inStudio } from "./studio-support.mjs";
import { PHONE } from "./support.mjs";

const SIZES = [LAPTOP, TABLET, TABLET.toReversed(), [1024, 768], [760, 700], [690, 700], PHONE, PHONE.toReversed()];

/** In the page: the buttons whose labels stick out of them, and the page if it scrolls sideways. */
function spills() {
  const sticksOut = (button) => {
    const range = new Range();
    range.selectNodeContents(button);
    const [inner, outer] = [range.getBoundingClientRect(), button.getBoundingClientRect()];
    return inner.width > 0 && getComputedStyle(button).overflowX === "visible" && (inner.left < outer.left - 1 || inner.right > outer.right + 1);
  };
  const labels = [...document.querySelectorAll("button, .button")].filter(sticksOut).map((button) => button.textContent || button.ariaLabel);
  return document.documentElement.scrollWidth > innerWidth ? [...labels, "the page"] : labels;
}

/** In the page: the controls and legends that cannot be seen whole by scrolling up or down, and the panes that are squeezed. */
function cutOff() {
  const scope = document.querySelector("dialog[open]") ?? document;
  const parts = [...scope.querySelectorAll("button, a, select, input:not([type=checkbox]), .legend > span, .facts > *, .brand")];
  const isCut = (part) => {
    part.scrollIntoView({ block: "center" });
    const { left, right, top, bottom } = part.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const isSeen = (point) => part.contains(document.elementFromPoint(...point));
    const edges = [[left + 2, y], [right - 2, y], [x, top + 2], [x, bottom - 2]];
    return !edges.every(isSeen) || (part.matches(".brand") && part.scrollWidth > part.clientWidth);
  };
  const cut = parts.filter((part) => part.checkVisibility({ visibilityProperty: true }) && !part.closest(".bars, .toast, .playtesting .palette") && isCut(part));
  const scrollers = [...document.querySelectorAll("body *")].filter((part) => part.scrollTop > 0 || part.scrollLeft > 0);
  const sideways = scrollers.filter((part) => part.scrollLeft > 0);
  for (const part of scrollers) part.scrollTo(0, 0);
  const squeezed = [...scope.querySelectorAll(".board, .playtest-area:not([hidden]), .slots")].filter((pane) => pane.offsetHeight < 170);
  return [...cut, ...sideways, ...squeezed].map((part) => part.ariaLabel || part.className || part.name || part.textContent);
}

inStudio(
  "no screen spills over, or cuts a control off",
  async (fixture) => {
    fixture.keymaze("pack -n 12 --seed 1 -o game/world");
    mkdirSync(fixture.path("game/levels"));
    fixture.write("game/levels/room.txt", "name: Room\nS.K\n..D\n");
    const problems = [];
    for (const size of SIZES) {
      const tab = await fixture.studio("#files", size);
      const fits = async (screen, sign) => {
        await tab.sees(sign);
        if (screen !== "dialog") await tab.settled();
        await tab.screenshot(`studio-${screen}-${size[0]}`);
        for (const look of [spills, cutOff]) problems.push(...(await tab.page.evaluate(look)).map((part) => `${screen} at ${size}: ${part}`));
      };
      await fits("files", "Begin from a generated level");
      await tab.visit("#file/levels%2Froom.txt");
      await fits("file", "Room");
      await tab.choose("Room");
      await fits("edit", "Make it trickier");
      assert.deepEqual(await tab.texts(".whereabouts a"), ["room.txt, level 1"]);
      await tab.choose("What if");
      await fits("what-if", "floor here saves this");
      await tab.choose("What if");
      await tab.choose("Play");
      await fits("play", "Steps 0");
      assert.ok(await tab.isShown(".playtest-area .legend"), `the legend at ${size}`);
      await tab.choose("Watch");
      await fits("watch", "Back to editing");
      await tab.visit("#explore");
      await fits("explore", "can be won");
      await tab.choose("Make a pack…");
      await fits("dialog", "Every level must meet");
      await tab.visit("#curate/world");
      await fits("curate", "12 slots");
      await tab.click("#slot-0");
      await fits("slot", "Slot 1");
      await tab.page.close();
    }
    assert.deepEqual(problems, []);
  },
  { touch: true },
);
