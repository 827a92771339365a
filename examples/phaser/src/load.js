// The levels: today's, which is generated here, and then those of the exported pack.

import { generate, Level } from "keymaze";
import Phaser from "phaser";
import { SHEETS, SIDE } from "./board.js";

/**
 * A level, and the key of its Tiled map if it has one.
 * @typedef {{title: string, level: Level, map?: string}} Entry
 */

/** From Sunday on. */
const PRESETS = ["gauntlet", "arrows", "ice", "vault", "patrol", "chase", "puzzle"];

/**
 * Every player gets the same level on the same date, with no server.
 * @returns {Entry}
 */
function levelOfTheDay() {
  const now = new Date();
  const seed = `${now.getFullYear()}-${now.getMonth() + 1}-${now.getDate()}`;
  return { title: "Level of the day", level: generate({ preset: PRESETS[now.getDay()], seed }) };
}

export class LoadScene extends Phaser.Scene {
  preload() {
    this.load.setPath("pack");
    this.load.text("levels", "levels.txt");
    for (const sheet of SHEETS) this.load.spritesheet(sheet, `tmj/${sheet}.png`, { frameWidth: SIDE });
    // The world lists the maps in the pack's order.
    this.load.json("world", "tmj/pack.world");
    this.load.once("filecomplete-json-world", () => {
      for (const map of this.maps()) this.load.tilemapTiledJSON(map, `tmj/${map}`);
    });
  }

  /** @returns {string[]} */
  maps() {
    return this.cache.json.get("world").maps.map((/** @type {{fileName: string}} */ map) => map.fileName);
  }

  create() {
    const maps = this.maps();
    const pack = Level.parseAll(this.cache.text.get("levels")).map((level, slot) => {
      return { title: `${slot + 1}. ${level.fields.chapter}`, level, map: maps[slot] };
    });
    this.scene.start("play", { entries: [levelOfTheDay(), ...pack] });
  }
}
