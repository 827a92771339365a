import { tiles } from "./engine.js";

/**
 * 0,0 is the top left.
 * @typedef {{x: number, y: number}} Square
 */

/**
 * What stands on a square. There is one object for each tile, so `===` compares them.
 * @typedef {object} Tile
 * @property {number} code Its place in `TILES`, and its number in exported arrays.
 * @property {string} symbol Its character in level text, such as `#`.
 * @property {string} name Such as `wall` or `red key`.
 * @property {"floor" | "wall" | "hazard" | "start" | "door" | "key" | "gate" | "ice" | "arrow" | "small key" | "lock" | "patrol" | "chaser"} kind What it does to a player.
 * @property {"red" | "green" | "blue" | "yellow" | "purple" | null} colour That of a key or a gate.
 * @property {"U" | "D" | "L" | "R" | null} facing Where an arrow points, or a patrol faces.
 */

/**
 * Every tile, by code.
 * @type {readonly Readonly<Tile>[]}
 */
export const TILES = Object.freeze(tiles().map(Object.freeze));
