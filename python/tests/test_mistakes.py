import gymnasium
import numpy as np
import pytest
from keymaze import (
    Level,
    LevelSet,
    analyze,
    compare,
    concat,
    generate,
    pack,
    read,
    score,
    solve,
    stream,
    sweep,
    values,
    write,
)
from keymaze.env import MazeEnv

GRID = np.array([[4, 6, 5]])


def stepped(action, **settings):
    env = gymnasium.make_vec("keymaze/Maze-v0", 2, **settings)
    env.reset()
    env.step(action)


MISTAKES = [
    (lambda: generate(-1), ValueError, "n must be from 1"),
    (lambda: generate("5"), TypeError, "whole number"),
    (lambda: generate(10**18), MemoryError, "keymaze.stream"),
    (lambda: generate(1, seed=-1), ValueError, "seed: write a whole number"),
    (lambda: generate(1, preset="dungoen"), ValueError, "dungeon"),
    (lambda: generate(1, kyes=3), ValueError, "keys"),
    (lambda: generate(1, keys=17), ValueError, "at most 16"),
    (lambda: generate(1, keys=object()), TypeError, "text or a number"),
    (lambda: generate(1, size=(0, 5)), ValueError, "size"),
    (lambda: generate(1, where="stesp > 3"), ValueError, "steps"),
    (lambda: generate(1, where=lambda level: True), TypeError, "expression"),
    (lambda: generate(1, columns=["stesp"]), ValueError, "did you mean `steps`"),
    (lambda: generate(1, columns="zzzz"), ValueError, "keymaze.COLUMNS"),
    (lambda: generate(1, traps=1.0), ValueError, "a count or a share"),
    (lambda: generate(1, threads=0), ValueError, "threads must be from 1"),
    (lambda: generate(1, unique="no"), TypeError, "True or False"),
    (lambda: generate(1, bins=3), ValueError, "bins needs balance"),
    (lambda: generate(1, balance="steps", bins=[9, 3]), ValueError, "rising edges"),
    (lambda: stream(batch_size=0), ValueError, "batch_size"),
    (lambda: stream(balance="tier"), ValueError, "needs n"),
    (lambda: analyze(np.zeros(5, int)), ValueError, "height, width"),
    (lambda: analyze(np.zeros((2, 17, 3, 3), int)), ValueError, "argmax"),
    (lambda: analyze(np.zeros((3, 3))), TypeError, "astype"),
    (lambda: analyze(np.zeros((1, 0, 3), int)), ValueError, "grids"),
    (lambda: analyze(np.zeros((1, 5000), int)), ValueError, "4,?096"),
    (lambda: analyze([[4, 5], [0]]), ValueError, "differ in length"),
    (lambda: analyze(None), TypeError, "level text"),
    (lambda: analyze([None]), TypeError, "level text"),
    (lambda: analyze(__file__), ValueError, "give a Path"),
    (lambda: solve(GRID, "fastest"), ValueError, "did you mean"),
    (lambda: values(GRID, [1]), ValueError, "grid 0: it has 1 key"),
    (lambda: values(GRID, 1), TypeError, "list keys"),
    (lambda: values(GRID, [-1]), ValueError, "from 0 to 15"),
    (lambda: values([GRID] * 2, np.ones((1, 1), bool)), ValueError, "a row for each grid"),
    (lambda: values(["SD", "SKD"]), ValueError, "one size"),
    (lambda: values(["SD", "SS"]), ValueError, "grid 1"),
    (lambda: score([GRID] * 2, ["R"] * 3), ValueError, "one route for each grid"),
    (lambda: score(GRID, [2, 2]), TypeError, "list of routes"),
    (lambda: score(GRID, np.zeros((1, 2))), TypeError, "argmax"),
    (lambda: Level("S.."), ValueError, "door"),
    (lambda: Level("SD\n\nSD"), ValueError, "keymaze.read"),
    (lambda: LevelSet(GRID, costs=[[1]]), ValueError, "shape"),
    (lambda: LevelSet(GRID, costs=[[1, 70_000, 1]])[0], ValueError, "65,535"),
    (lambda: LevelSet(GRID, closed_door="open"), ValueError, "passable"),
    (lambda: Level("S~D"), ValueError, "mechanics"),
    (lambda: read("S~D\n"), ValueError, 'mechanics="ice"'),
    (lambda: Level("S~D", mechanics="icy"), ValueError, "mechanics: .*ice"),
    (lambda: LevelSet(GRID, mechanics=["lava"]), ValueError, "mechanics: "),
    (lambda: LevelSet([[5, 4, 5]])[0], ValueError, "exits"),
    (lambda: LevelSet(GRID, keys_needed=2)[0], ValueError, "has 1 key"),
    (lambda: LevelSet(GRID, keys_needed=256), ValueError, "from -1 to 16, not 256"),
    (lambda: LevelSet(GRID, keys_needed=[1, 1]), ValueError, "one number, or 1"),
    (lambda: LevelSet(GRID, keys_needed=0.5), TypeError, "whole number"),
    (lambda: LevelSet(GRID, chaser_speed=3), ValueError, "from 1 to 2"),
    (lambda: solve("SKD", keys_needed=0), ValueError, "keys-needed: 2"),
    (lambda: solve(LevelSet(GRID), keys_needed=0), ValueError, "have their own"),
    (lambda: solve(LevelSet(GRID), mechanics="exits"), ValueError, "give them to LevelSet"),
    (
        lambda: stepped([0, 4], levels=["mechanics: ice\nS~D"], split="all"),
        ValueError,
        "use 0 to 3",
    ),
    (
        lambda: stepped([0, 5], levels=["mechanics: chasers\nDS#M"], split="all"),
        ValueError,
        "use 0 to 4",
    ),
    (lambda: write(GRID, "out"), ValueError, "format="),
    (lambda: write(GRID, "out", "png"), ValueError, "png"),
    (lambda: pack(3, curve="steep"), ValueError, "ramp"),
    (lambda: pack(3, export="unity"), ValueError, "needs output"),
    (lambda: compare(GRID, GRID), TypeError, "LevelSet"),
    (lambda: sweep(["traps"]), TypeError, "vary"),
    (lambda: MazeEnv(observation="rgb"), ValueError, "egocentric"),
    (lambda: MazeEnv(render_mode="png"), ValueError, "rgb_array"),
    (lambda: MazeEnv(tile_size=0), ValueError, "tile_size must be from 1 to 64"),
    (lambda: MazeEnv(observation="pixels", radius=2048, tile_size=64), ValueError, "4 GB"),
    (lambda: MazeEnv(order="sequential"), ValueError, "needs a fixed set"),
    (lambda: MazeEnv(order="once"), ValueError, "sequential"),
    (lambda: MazeEnv(split={"train": 1}), TypeError, "splits="),
    (lambda: MazeEnv(max_episode_steps=5), TypeError, "max_steps"),
    (lambda: stepped([0, 0], max_episode_steps=0), ValueError, "max_episode_steps must be"),
    (lambda: MazeEnv().reset(options={"level": "SKD"}), TypeError, "keymaze.Level"),
    (lambda: concat([]), ValueError, "at least one"),
    (lambda: concat(LevelSet(GRID)), TypeError, "list of LevelSets"),
    (lambda: concat([LevelSet(GRID), GRID]), TypeError, "item 1"),
    (lambda: LevelSet(GRID) + LevelSet(GRID.T), ValueError, "set 1 is 1x3 .* set 0 is 3x1"),
    (lambda: LevelSet(GRID) + LevelSet(GRID, closed_door="passable"), ValueError, "door rule"),
    (lambda: MazeEnv(split="dev"), ValueError, "train, val"),
    (lambda: MazeEnv(levels=["S#D"]), ValueError, "level 0 is unsolvable"),
    (lambda: MazeEnv(levels=["SD"], keys=2), ValueError, "no use for a recipe"),
    (
        lambda: MazeEnv(algorithm="scatter", walls=0, split="a", splits="a=1e-9,b=1"),
        ValueError,
        "same walls",
    ),
    (lambda: MazeEnv(win_reward="1"), TypeError, "number"),
    (lambda: stepped([0, 4]), ValueError, "use 0 to 3"),
    (lambda: stepped([0]), ValueError, "one a game"),
    (lambda: stepped([0.0, 1.0]), TypeError, "integer"),
]


@pytest.mark.parametrize(("mistake", "kind", "fix"), MISTAKES)
def test_a_mistake_raises_with_its_fix(mistake, kind, fix):
    with pytest.raises(kind, match=fix):
        mistake()
