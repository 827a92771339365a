import json
import math
import pickle

import keymaze
import numpy as np
import pytest
from keymaze import KeymazeWarning, Level, LevelSet
from keymaze.env import MazeEnv

GUARDED = "mechanics: patrols\nS.....D\n###.###\n###A###"


def test_a_level_tells_its_rules():
    level = Level("keys-needed: 1\nchaser-speed: 1\nD.SKK~D#M", mechanics="all")
    assert level.mechanics == ["ice", "chasers", "exits"]
    assert (level.doors, level.door) == ([(0, 0), (6, 0)], (0, 0))
    assert (level.keys_needed, level.chaser_speed, level.moves) == (1, 1, "DLRUW")
    assert pickle.loads(pickle.dumps(level)) == level

    plain = Level("SKKD", mechanics=["ice"])
    assert plain == Level("SKKD")
    assert (plain.mechanics, plain.keys_needed, plain.moves) == ([], 2, keymaze.MOVES)


def test_each_tile_has_its_code_and_its_own_picture():
    levels = [Level(f"S{symbol}D", mechanics="all") for symbol in ".~<>avfL{}AVM"]
    assert [level.grid[0, 1] for level in levels] == [0, *range(17, 29)]
    assert [LevelSet(level.grid)[0] for level in levels] == levels
    assert len({level.svg() for level in levels}) == len(levels)


def test_mechanics_can_be_declared_for_any_input(tmp_path):
    path = tmp_path / "level.txt"
    path.write_text("D.S~D\n")
    grid = [[5, 0, 4, 17, 5]]
    for given in ["D.S~D", ["D.S~D"], path, [path], grid, [grid], np.array(grid)]:
        assert keymaze.solve(given).routes == [None]
        assert keymaze.solve(given, mechanics=["ice", "exits"]).routes == ["R"]
    assert keymaze.read(path, mechanics="all")[0].mechanics == ["ice", "exits"]


def test_each_call_takes_the_rules_of_bare_arrays(mixes):
    rules = {name: getattr(mixes, name) for name in ["mechanics", "keys_needed", "chaser_speed"]}
    routes = keymaze.solve(mixes).routes
    assert keymaze.solve(mixes.grids, **rules).routes == routes
    assert keymaze.solve(mixes.grids, mechanics="exits").routes != routes
    assert keymaze.analyze(list(mixes.grids), "id", **rules)["id"].tolist() == [
        level.id for level in mixes
    ]
    assert np.array_equal(keymaze.values(mixes.grids, **rules), keymaze.values(mixes))
    won = keymaze.score(mixes.grids, routes, **rules)["won"]
    assert won.tolist() == [route is not None for route in routes]


def test_a_set_keeps_the_rules_of_each_level(mixes):
    texts = np.array([str(level) for level in mixes])
    assert [level.chaser_speed for level in mixes] == mixes.chaser_speed.tolist()
    for level, needed in zip(mixes, mixes.keys_needed, strict=True):
        assert level.keys_needed == (len(level.keys) if needed < 0 else needed)
    for rows in [slice(5, 50, 3), [9, 2, 2], mixes.keys_needed == 1, []]:
        part = pickle.loads(pickle.dumps(mixes[rows]))
        assert [str(level) for level in part] == texts[rows].tolist()
    for name in ["levels.txt", "levels.json"]:
        keymaze.write(mixes, name)
        assert [level.id for level in keymaze.read(name)] == [level.id for level in mixes]
    assert mixes._repr_html_().count("<svg") == 6


def test_the_figures_and_routes_are_those_of_the_command(mixes, command):
    keymaze.write(mixes, "levels.txt")
    lines = command("solve", "levels.txt", "--json", check=False).splitlines()
    expected = [json.loads(line) for line in lines]
    best = keymaze.solve(mixes)
    assert best.routes == [row["route"] for row in expected]
    assert 100 < (best.steps > 0).sum() < 280
    reasons = keymaze.analyze(mixes, "reason")["reason"].tolist()
    assert reasons == [row["reason"] or "" for row in expected]
    starts = [(row, level.start[1], level.start[0]) for row, level in enumerate(mixes)]
    assert keymaze.values(mixes)[tuple(np.transpose(starts))].tolist() == best.steps.tolist()
    scores = keymaze.score(mixes, best.actions)
    assert np.array_equal(scores["excess"] == 0, best.steps > 0)
    assert (best.actions == 4).any()


def test_a_large_count_of_routes_is_exact():
    field = np.zeros((30, 32), int)
    field[0, 0], field[-1, -1] = 4, 5
    assert keymaze.analyze(field, "best_routes")["best_routes"].tolist() == [math.comb(60, 29)]


def test_only_movers_bring_a_fifth_action():
    assert keymaze.solve(["SD", "mechanics: ice\nS~D"]).optimal.shape == (2, 1, 4)
    assert keymaze.solve(np.array([[[4, 5, 0]], [[4, 4, 28]]])).optimal.shape == (2, 1, 4)
    best = keymaze.solve(["SD", GUARDED])
    assert best.optimal[:, 0].astype(int).tolist() == [[0, 0, 1, 0, 0], [0, 0, 1, 0, 1]]
    routes = ["WRRRRRR", "RRWRRRR", [2, 4, 2, 2, 2, 2, 2], "RRRRRR"]
    assert keymaze.score(GUARDED, routes)["outcome"].tolist() == ["won"] * 3 + ["died"]
    assert keymaze.score("SD", ["WR", [4, 2]])["outcome"].tolist() == ["unreadable"] * 2


def test_a_doomed_route_is_told_from_one_that_may_yet_win():
    level = "mechanics: arrows\nD.S.>.^"
    scores = keymaze.score(level, ["LL", "R", "RRR", "RRRR", "RRL"])
    assert scores["outcome"].tolist() == ["won", "unfinished", "doomed", "died", "blocked"]
    assert "after move 1" in scores["problem"][2]
    assert keymaze.values(level).tolist() == [[[0, 1, 2, 3, -1, -1, -1]]]
    assert keymaze.score("S.#D", "R")["outcome"].tolist() == ["unfinished"]


def test_a_level_past_the_limit_is_never_called_unsolvable():
    field = "\nffffffff####" * 7
    far = f"mechanics: locks, arrows\nS###########{field}\nffffffff..<D"
    near = f"mechanics: locks\nS..D########{field}"

    table = keymaze.analyze([far, near, "S#D"], ["solvable", "reason"])
    assert np.array_equal(table["solvable"], [np.nan, 1, 0], equal_nan=True)
    assert table["reason"].tolist() == ["limit", "", "walls"]
    with pytest.warns(KeymazeWarning, match="2 of 3 rows.*2,000,000 states"):
        best = keymaze.solve([far, near, "S#D"])
    assert (best.routes, best.past_limit.tolist()) == ([None, "RRR", None], [True, True, False])
    assert best.problems[0].startswith("undecided") and best.optimal[1, :, 2].all()
    with pytest.warns(KeymazeWarning, match="limit"):
        scores = keymaze.score(near, ["RLRRR"])
    assert scores["excess"].tolist() == [2] and np.isnan(scores["first_mistake"]).all()
    for refused in [keymaze.values, lambda level: MazeEnv(levels=[level])]:
        with pytest.raises(ValueError, match="grid 0: the search reached its limit"):
            refused(near)
