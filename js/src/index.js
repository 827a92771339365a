export * from "./game.js";
export * from "./generate.js";
export * from "./level.js";
export * from "./tile.js";
