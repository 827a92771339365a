// What a TypeScript user writes. It is checked as an ES module, as CommonJS and for a bundler.

import { Game, generate, Level, levels, type Move, type Options, type TurnEvent } from "keymaze";

const options: Options = { preset: "ice", seed: "2026-12-25", size: [9, 7], keys: [1, 2], placeKeys: "spread" };
const level: Level = generate(options);
const solution = level.solve("safest");
const steps: number = solution.solvable ? solution.steps : solution.reason.length;

const game = new Game(levels(options).next().value);
const hint: Move | null = game.hint();
const events: TurnEvent[] = game.move(hint ?? level.solve().route?.[0] ?? "W").events;
const lost: boolean = game.doomed && !game.won && events[steps].tile.kind === "ice";

// @ts-expect-error There is no such setting.
generate({ kyes: lost });
// @ts-expect-error An unsolvable level has no route.
solution.route.length;
// @ts-expect-error A game takes a level, and not its text.
new Game("S.D");
// @ts-expect-error Only a move can win.
game.won = true;
