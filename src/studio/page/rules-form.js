// The controls for a level's rules. Its mechanics need none, since they follow from what is drawn.

import { TILES } from "../../view/html/modules/grid.js";
import { counted } from "../../view/html/modules/words.js";
import { about } from "./about.js";
import { choice, field } from "./widgets.js";

/** @import { Drawing } from "./drawing.js" */

const CHASERS = Object.keys(TILES).filter((symbol) => TILES[symbol].kind === "chaser");

export class RulesForm {
  #closedDoor = choice("door", [["true", "blocks"], ["false", "is passable"]]);
  #keysNeeded = choice("keys-needed", [
    ["", "all keys"],
    ["0", "no key"],
    ...Array.from({ length: about.mostKeys }, (_, fewer) => /** @type {[string, string]} */ ([`${fewer + 1}`, `any ${counted(fewer + 1, "key")}`])),
  ]);
  #doors = choice("doors", [["false", "one"], ["true", "several"]]);
  #chaserSpeed = choice("chaser-speed", [["", "2 steps a turn"], ["1", "1 step a turn"]]);
  #chaserField = field("A chaser takes", this.#chaserSpeed);
  fields = [field("A closed door", this.#closedDoor), field("The door needs", this.#keysNeeded), field("Doors", this.#doors), this.#chaserField];

  /** @param {(changes: Partial<Drawing>) => void} change */
  constructor(change) {
    const numberIn = (/** @type {HTMLSelectElement} */ { value }) => (value === "" ? undefined : Number(value));
    this.#keysNeeded.title = "With anything but all keys, a colour may have several keys";
    this.#doors.title = "With several, the door brush adds a door, and any open one wins";
    this.#closedDoor.addEventListener("change", () => change({ doorBlocks: this.#closedDoor.value === "true" }));
    this.#keysNeeded.addEventListener("change", () => change({ keysNeeded: numberIn(this.#keysNeeded) }));
    this.#doors.addEventListener("change", () => change({ allowsExits: this.#doors.value === "true" }));
    this.#chaserSpeed.addEventListener("change", () => change({ chaserSpeed: numberIn(this.#chaserSpeed) }));
  }

  /** @param {Drawing} drawing */
  show({ rows, doorBlocks, keysNeeded, allowsExits = false, chaserSpeed }) {
    this.#closedDoor.value = String(doorBlocks);
    this.#keysNeeded.value = String(keysNeeded ?? "");
    this.#doors.value = String(allowsExits);
    this.#chaserSpeed.value = String(chaserSpeed ?? "");
    const hasChasers = rows.some((row) => CHASERS.some((symbol) => row.includes(symbol)));
    this.#chaserField.hidden = !hasChasers && chaserSpeed === undefined;
  }
}
