import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import * as keymaze from "keymaze";

const { Game, generate, Level, TILES } = keymaze;
const game = (text) => new Game(Level.parse(`mechanics: all\n${text}`));
const told = ({ beat, type, tile, from, to }) => `${beat} ${type} ${tile.symbol} ${from.x},${from.y}>${to.x},${to.y}`;

test("require gives the same classes as import, and neither sets a global", () => {
  assert.deepEqual(createRequire(import.meta.url)("keymaze"), { ...keymaze });
  assert.equal(globalThis.keymaze, undefined);
});

test("a level is read, described and solved", () => {
  const text = "name: 迷路\nobjective: cheapest\nchapter: One\nS9K\n...\n.#D\n";
  const level = Level.parse(`\ufeff${text.replaceAll("\n", "\r\n")}`);
  assert.equal(JSON.stringify({ level }), JSON.stringify({ level: text }));
  assert.deepEqual([level.name, level.width, level.fields.chapter, level.costAt(1, 0)], ["迷路", 3, "One", 9]);
  const names = [[2, 0], [1, 0], [3, 0], [-1, 1], [0.5, 0]].map(([x, y]) => level.tileAt(x, y).name);
  assert.deepEqual(names, ["key", "floor", "wall", "wall", "wall"]);
  const { route, steps, cost, keyOrder } = level.solve();
  assert.deepEqual({ route, steps, cost, keyOrder }, { route: "DRRUDD", steps: 6, cost: 6, keyOrder: [{ x: 2, y: 0 }] });
  assert.deepEqual([level.solve("shortest").route, level.solve("shortest").cost], ["RRDD", 12]);
  assert.deepEqual(level.measure("keys", "reason"), { keys: 1, reason: null });

  const [, stuck] = Level.parseAll(`${text}\nSDK\n`);
  const none = stuck.solve();
  assert.deepEqual([none.solvable, none.reason, none.route, none.steps], [false, "door", null, null]);
  const lost = new Game(stuck);
  assert.deepEqual([lost.doomed, lost.hint(), lost.undosNeeded, lost.par], [true, null, 0, null]);
});

test("a turn tells what moved", () => {
  const expected = ["0 player ~ 0,0>1,0", "1 player K 1,0>2,0", "1 take K 2,0>2,0", "1 open D 4,0>4,0", "2 player . 2,0>3,0", "3 mover { 0,2>1,2"];
  const slide = game("S~K.D\n#####\n}.###");
  assert.deepEqual(slide.move("right").events.map(told), expected);
  assert.deepEqual(slide.movers, [{ x: 1, y: 2, tile: TILES.find((tile) => tile.name === "left patrol") }]);
  assert.deepEqual(slide.move("R").events.map(told), ["0 player D 3,0>4,0", "0 win D 4,0>4,0"]);
  assert.deepEqual([slide.won, slide.doomed, slide.undo(), slide.hint(), slide.move("L").blocked], [true, false, false, null, "over"]);
});

test("a blocked move takes no turn", () => {
  const boxed = game("#R#K\nLSD.\n#a#.");
  assert.deepEqual([..."URDLW"].map((move) => boxed.move(move).blocked), ["gate", "door", "arrow", "lock", "wait"]);
  assert.deepEqual([boxed.steps, boxed.moves, boxed.undo()], [0, "", false]);
  assert.deepEqual(game("SD").move("U"), { blocked: "wall", events: [] });
});

test("a lost game is doomed until enough is undone", () => {
  const lost = game("DS>.^");
  const outlook = () => [lost.moves, lost.dead, lost.doomed, lost.undosNeeded, lost.hint()];
  lost.move("r");
  assert.deepEqual(outlook(), ["R", false, true, 1, null]);
  lost.move("R");
  assert.equal(told(lost.move("R").events.at(-1)), "0 die ^ 4,0>4,0");
  assert.deepEqual(outlook(), ["RRR", true, true, 3, null]);
  while (lost.undo());
  assert.deepEqual(outlook(), ["", false, false, 0, "L"]);
});

test("a screen that only the events change stays true, and hints win at par", () => {
  const screenOf = (game) => {
    const { width, height } = game.level;
    const tiles = Array.from({ length: width * height }, (_, at) => game.tileAt(at % width, Math.floor(at / width)).name);
    return { tiles, player: game.player, movers: game.movers, isOpen: game.keysMissing === 0 };
  };
  const recipes = [{ preset: "dungeon" }, { preset: "vault" }, { preset: "ice" }, { preset: "patrol" }, { preset: "chase", chasers: 2, tight: false }];
  let random = 1;
  for (const recipe of recipes) {
    const game = new Game(generate({ ...recipe, seed: 1 }));
    let screen = screenOf(game);
    const play = (move) => {
      for (const { type, to, tile, mover } of game.move(move).events) {
        if (type === "player") screen.player = to;
        else if (type === "mover") screen.movers[mover] = { ...to, tile };
        else if (type === "open" && tile.kind === "door") screen.isOpen = true;
        else if (type === "open" || type === "take") screen.tiles[to.x + to.y * game.level.width] = "floor";
      }
      assert.deepEqual(screen, screenOf(game));
    };
    for (let turn = 0; turn < 200; turn++) {
      play("UDLRW"[(random = (random * 48271) % 2147483647) % 5]);
      if (game.dead && game.undo()) screen = screenOf(game);
    }
    while (game.undo()) screen = screenOf(game);
    while (game.hint()) play(game.hint());
    assert.deepEqual([game.won, game.score], [true, game.par]);
    game.free();
  }
});

test("bad input throws an ordinary error, and harms nothing", () => {
  const playing = game("S.D");
  for (const [call, message] of [
    [() => Level.parse("S.D\n.."), /^line 2: this row has 2 tiles/],
    [() => Level.parse("SxD"), /^line 1: `x` is not a tile/],
    [() => Level.parseAll("SD\n\nS.\n"), /^line 3: /],
    [() => Level.parse(), /^expected level text, but got undefined/],
    [() => new Game("S.D"), /^expected a Level/],
    [() => playing.level.solve("fastest"), /"fastest" is not an objective/],
    [() => playing.level.measure("stepz"), /did you mean `steps`/],
    [() => playing.move("RR"), /^`RR` is not a move/],
    [() => playing.move(""), /is not a move/],
    [() => playing.move(null), /^expected a move/],
  ]) {
    assert.throws(call, (error) => error instanceof Error && message.test(error.message), String(message));
  }
  assert.equal(playing.move("R").blocked, null);
});
