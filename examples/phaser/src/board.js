// Draws a game, and animates its turns. It knows no rule.

import { TILES } from "keymaze";

/** @import Phaser from "phaser" */
/** @import { Game, Square, Tile, TurnEvent } from "keymaze" */

/** The side of a tile in pixels, and the two images of an export. */
export const SIDE = 32;
export const SHEETS = ["keymaze", "keymaze-mechanics"];

/** In milliseconds. */
const BEAT = 70;
const FIRST_MECHANIC = TILES.findIndex((tile) => tile.kind === "ice");
/** What a map has on its tile layer. All else is a piece. */
const GROUND = ["floor", "wall", "hazard", "ice", "arrow"];
const SHUT = 0x777777;

/**
 * @param {Tile} tile
 * @returns {[string, number]} Its image and its frame.
 */
const picture = ({ code }) => (code < FIRST_MECHANIC ? [SHEETS[0], code] : [SHEETS[1], code - FIRST_MECHANIC]);

/** @param {Square} square */
const centre = ({ x, y }) => ({ x: (x + 0.5) * SIDE, y: (y + 0.5) * SIDE });

export class Board {
  /**
   * Draws the game as it stands.
   * @param {Phaser.Scene} scene
   * @param {Game} game
   * @param {string} [map] The key of the level's Tiled map.
   */
  constructor(scene, game, map) {
    const { width, height } = game.level;
    this.scene = scene;
    this.map = map && this.addMap(map);
    /** @type {Map<string, Phaser.GameObjects.Image>} */
    this.pieces = new Map();
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const tile = game.tileAt(x, y);
        const isGround = GROUND.includes(tile.kind);
        if (!map) this.add({ x, y }, isGround ? tile : TILES[0]);
        if (isGround || tile.kind === "start") continue;
        const piece = this.add({ x, y }, tile);
        if (tile.kind === "door" && game.keysMissing > 0) piece.setTint(SHUT);
        this.pieces.set(`${x},${y}`, piece);
      }
    }
    const { x, y } = centre(game.player);
    this.player = scene.add.circle(x, y, SIDE / 3, 0x2468d8).setStrokeStyle(2, 0xffffff);
    this.movers = game.movers.map((mover) => this.add(mover, mover.tile));

    const camera = scene.cameras.main;
    camera.setZoom(Math.min(camera.width / width, camera.height / height) / SIDE);
    camera.centerOn((width * SIDE) / 2, (height * SIDE) / 2);
  }

  /** @param {string} key */
  addMap(key) {
    const map = this.scene.make.tilemap({ key });
    for (const { name } of map.tilesets) map.addTilesetImage(name);
    map.createLayer("Level", map.tilesets);
    return map;
  }

  /**
   * @param {Square} square
   * @param {Tile} tile
   */
  add(square, tile) {
    const { x, y } = centre(square);
    return this.scene.add.image(x, y, ...picture(tile));
  }

  /**
   * Shows a turn, a beat at a time.
   * @param {TurnEvent[]} events
   */
  async animate(events) {
    for (let beat = 0; events.some((event) => event.beat === beat); beat++) {
      await Promise.all(events.filter((event) => event.beat === beat).map((event) => this.show(event)));
    }
  }

  /** @param {TurnEvent} event */
  async show({ type, to, tile, mover }) {
    const piece = this.pieces.get(`${to.x},${to.y}`);
    if (type === "player") await this.tween(this.player, centre(to));
    else if (mover !== null) await this.tween(this.movers[mover].setTexture(...picture(tile)), centre(to));
    else if (type === "die") this.player.setFillStyle(0xd83030);
    else if (type === "win") this.player.setFillStyle(0x30b860);
    else if (tile.kind === "door") piece?.clearTint();
    else await this.tween(piece, { alpha: 0 });
  }

  /**
   * @param {object | undefined} targets
   * @param {object} values
   */
  tween(targets, values) {
    return new Promise((onComplete) => this.scene.tweens.add({ targets, ...values, duration: BEAT, onComplete }));
  }

  destroy() {
    if (this.map) this.map.destroy();
    for (const child of [...this.scene.children.list]) child.destroy();
  }
}
