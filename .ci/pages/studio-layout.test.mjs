// Every screen of the studio fits a laptop, and a tablet either way up.

import assert from "node:assert/strict";
import { LAPTOP, TABLET, inStudio } from "./studio-support.mjs";

const SIZES = [LAPTOP, TABLET, TABLET.toReversed(), [1024, 768]];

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

inStudio(
  "no screen spills over",
  async (desk) => {
    desk.keymaze("pack -n 12 --seed 1 -o game/world");
    desk.write("game/room.txt", "name: Room\nS.K\n..D\n");
    for (const size of SIZES) {
      const tab = await desk.studio("#files", size);
      const fits = async (screen, sign) => {
        await tab.sees(sign);
        await tab.settled();
        await tab.picture(`studio-${screen}-${size[0]}`);
        assert.deepEqual(await tab.page.evaluate(spills), [], `${screen} at ${size}`);
      };
      const visit = (place) => tab.page.evaluate((place) => void (location.hash = place), place);
      await fits("files", "room.txt");
      await visit("#file/room.txt");
      await fits("file", "Room");
      await tab.choose("Room");
      await fits("edit", "Make it trickier");
      await visit("#explore");
      await fits("explore", "can be won");
      await visit("#curate/world");
      await fits("curate", "12 slots");
      await tab.click("#slot-0");
      await fits("slot", "Slot 1");
      await tab.page.close();
    }
  },
  { touch: true },
);
