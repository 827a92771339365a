import Phaser from "phaser";
import { LoadScene } from "./load.js";
import { PlayScene } from "./play.js";

new Phaser.Game({
  parent: "board",
  width: 720,
  height: 480,
  transparent: true,
  pixelArt: true,
  scale: { mode: Phaser.Scale.FIT },
  audio: { noAudio: true },
  scene: [LoadScene, PlayScene],
});
