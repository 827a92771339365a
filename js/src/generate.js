import * as engine from "./engine.js";
import { Level } from "./level.js";

/**
 * A count such as `12`, a share of the squares such as `"5%"`, or a range: `[3, 8]` or `"3..8"`.
 * @typedef {number | string | readonly [number | string, number | string]} Amount
 */

/**
 * The flags of `keymaze generate`, in camel case.
 * @typedef {object} Options
 * @property {string} [preset] One of `PRESETS`. The default is `classic`.
 * @property {number | bigint | string} [seed] A number, a date such as `"2026-12-25"`, or any words. The default is random.
 * @property {string} [where] What a level must meet, such as `"steps in 20..30"`.
 * @property {number} [count] The most candidates to try for one level. The default takes some seconds.
 * @property {number} [firstIndex] Where in the seed's sequence to begin.
 * @property {boolean} [includeUnsolvable]
 * @property {string | readonly [number, number]} [size] `"20x15"` or `[20, 15]`.
 * @property {string | readonly string[]} [algorithm]
 * @property {Amount} [walls]
 * @property {Amount} [braid]
 * @property {boolean} [border]
 * @property {"none" | "left-right" | "top-bottom" | "both" | "half-turn"} [symmetry]
 * @property {Amount} [keys]
 * @property {Amount} [gates]
 * @property {Amount} [traps]
 * @property {Amount} [enemies]
 * @property {Amount} [terrain]
 * @property {Amount} [terrainCost]
 * @property {Amount} [ice]
 * @property {Amount} [arrows]
 * @property {Amount} [locks]
 * @property {Amount} [patrols]
 * @property {Amount} [chasers]
 * @property {1 | 2} [chaserSpeed]
 * @property {"random" | "far" | "edge"} [placeEnds]
 * @property {"random" | "spread" | "dead-ends" | "misleading"} [placeKeys]
 * @property {"random" | "detour"} [placeTraps]
 * @property {"random" | "guard"} [placeEnemies]
 * @property {"blocks" | "passable"} [closedDoor]
 * @property {boolean} [ensureSolvable]
 * @property {boolean} [tight]
 * @property {string} [template] Level text in which `?` marks the squares to generate.
 */

/**
 * The names of the presets.
 * @type {readonly string[]}
 */
export const PRESETS = Object.freeze(engine.presets());

/**
 * The level of `keymaze generate --keep 1` with the same flags.
 * @param {Options} [options]
 * @returns {Level}
 */
export function generate(options) {
  const [level] = levels(options);
  return level;
}

/**
 * The levels of `keymaze generate --keep N`, one at a time and without end.
 * @param {Options} [options]
 * @returns {Generator<Level, never, void>}
 */
export function levels(options = {}) {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new TypeError('expected options such as { preset: "ice", seed: 7 }');
  }
  const given = Object.entries(options).filter(([, value]) => value !== undefined && value !== null);
  // A later seed takes this one's place.
  given.unshift(["seed", Math.floor(Math.random() * 1e15)]);
  // Made here, so that bad options throw at once and not at the first level.
  return drain(new engine.Sequence(given.flatMap(([name, value]) => flag(name, value))));
}

/**
 * @param {engine.Sequence} sequence
 * @returns {Generator<Level, never, void>}
 */
function* drain(sequence) {
  try {
    for (;;) yield new Level(sequence.nextLevel());
  } finally {
    sequence.free();
  }
}

/**
 * An option's name and value as the command has them.
 * @param {string} option
 * @param {unknown} value
 */
function flag(option, value) {
  const name = option.replace(/(?<=[a-z])[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  if (Array.isArray(value) && name !== "seed") {
    return [name, value.join(name === "size" ? "x" : name === "algorithm" ? "," : "..")];
  }
  // As text, a Date would be a different seed in each second and each time zone.
  if (value instanceof Date) {
    throw new TypeError(`${name}: a Date falls on different days around the world; give date.toISOString().slice(0, 10)`);
  }
  // As text, these would pass for a seed in words, and give the same level every time.
  if (typeof value === "function" || typeof value === "object" || (typeof value === "number" && !Number.isFinite(value))) {
    throw new TypeError(`${name}: expected text, a finite number, true or false`);
  }
  return [name, String(value)];
}
