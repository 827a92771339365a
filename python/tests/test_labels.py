from pathlib import Path

import keymaze
import numpy as np
import pandas as pd
import polars as pl
import pytest

RECIPES = [
    {"preset": "scatter", "size": (7, 6), "keys": 2, "include_unsolvable": True},
    {"preset": "dungeon", "size": (11, 9), "keys": 2, "gates": 1, "traps": 1, "enemies": 0},
    {"size": (7, 5), "keys": 2, "traps": 1, "enemies": 0, "closed_door": "passable"},
]


@pytest.fixture(params=RECIPES)
def cases(request, oracle):
    levels = keymaze.generate(25, seed=1, **request.param)
    return levels, [oracle(grid, levels.closed_door == "passable") for grid in levels.grids]


def test_every_optimal_move_is_marked(cases):
    levels, oracles = cases
    best = keymaze.solve(levels)
    assert (best.optimal.sum(axis=2) > 1).any()
    for row, game in enumerate(oracles):
        state, steps = game.start, best.steps[row]
        assert steps == game.to_go(state)
        assert (best.routes[row] is None) == (steps < 0) == (best.problems[row] is not None)
        for step in range(steps):
            assert best.positions[row, step].tolist() == list(state[:2])
            assert best.optimal[row, step].tolist() == game.best_moves(state)
            assert best.routes[row][step] == keymaze.MOVES[best.actions[row, step]]
            state = game.move(state, best.actions[row, step])
        assert not best.optimal[row, max(steps, 0) :].any()
        assert (best.actions[row, max(steps, 0) :] == -1).all()


@pytest.mark.parametrize("held", [[], [1], [0, 1]])
def test_values_are_the_steps_to_go(cases, held):
    levels, oracles = cases
    values = keymaze.values(levels, held)
    for grid, game in zip(values, oracles, strict=True):
        keys = frozenset(game.keys[key] for key in held)
        for (y, x), value in np.ndenumerate(grid):
            assert value == game.to_go(game.enter(x, y, keys))
    truths = np.tile([key in held for key in range(2)], (len(levels), 1))
    assert np.array_equal(values, keymaze.values(levels, truths))
    assert np.array_equal(values, keymaze.values(levels, "all")) == (len(held) == 2)


def test_other_objectives_are_labelled_by_their_own_figure():
    level = "S9K\n...\n.#D"
    assert keymaze.solve(level, "cheapest").routes == ["DRRUDD"]
    assert keymaze.values(level, objective="cheapest")[0, 0].tolist() == [6, 3, 2]
    assert keymaze.score(level, "RRDD", "cheapest")["excess"].tolist() == [6]


def test_each_way_for_a_route_to_end():
    routes = ["RRDL", "rlrr, dl", "D", "RD", "R", "RRDLL", "RRX", "DRR", None]
    scores = pd.DataFrame(keymaze.score("S.K\n^D.", routes))
    outcomes = "won won died blocked unfinished overran unreadable died missing"
    assert scores["outcome"].tolist() == outcomes.split()
    assert scores["excess"].fillna(-1).tolist() == [0, 2] + [-1] * 7
    assert scores["bad_move"].fillna(-1).tolist() == [-1, -1, 0, 1, -1, 4, -1, 0, -1]
    assert scores["first_mistake"].fillna(-1).tolist() == [-1, 1, 0, 1, -1, 4, -1, 0, -1]
    assert scores.loc[3, ["x", "y", "steps", "keys", "par"]].tolist() == [1, 0, 1, 0, 4]
    assert "door is closed" in scores["problem"][3]


def test_routes_can_be_actions():
    levels = keymaze.generate(30, seed=2)
    best = keymaze.solve(levels)
    lists = [[action for action in row if action >= 0] for row in best.actions.tolist()]
    for routes in [best.routes, np.array(best.routes), best.actions, lists]:
        assert keymaze.score(levels.grids, routes)["excess"].tolist() == [0] * 30
    assert keymaze.score("SD", [[2, -1, 3], [7]])["outcome"].tolist() == ["won", "unreadable"]


def test_every_grid_gets_one_row_however_it_is_given():
    grids = np.array([[[4, 6, 5]], [[4, 0, 0]], [[4, 1, 5]], [[4, 256, 5]], [[4, -1, 5]]])
    texts = ["SKD", "S..", "S#D", "S~D", ""]
    Path("levels.txt").write_text("SKD\n\nS..\n\nS#D\n\nSSD\n\nSDD\n")
    kinds = [grids, np.asfortranarray(grids), grids.astype(">i2"), grids.tolist(), list(grids)]
    kinds += [texts, np.array(texts), pd.Series(texts), Path("levels.txt")]
    kinds += [Path("levels.txt").read_text(), [keymaze.Level("SKD"), *texts[1:]], iter(texts)]
    for given in kinds:
        table = keymaze.analyze(given, ["index", "id", "solvable", "steps", "reason"])
        assert table["index"].tolist() == [0, 1, 2, 3, 4]
        assert table["valid"].tolist() == [True, False, True, False, False]
        assert (table["error"] == "").tolist() == table["valid"].tolist()
        assert (table["id"] != "").tolist() == table["valid"].tolist()
        assert np.array_equal(table["steps"], [2] + [np.nan] * 4, equal_nan=True)
        assert pl.DataFrame(table)["reason"].to_list() == ["", "", "walls", "", ""]
    assert keymaze.solve(grids).routes == ["RR", None, None, None, None]
    assert keymaze.score(grids, ["RR"] * 5)["outcome"][1] == "invalid"
    assert keymaze.analyze(grids[0])["steps"].tolist() == [2]
    assert keymaze.analyze(grids[0].tolist())["steps"].tolist() == [2]


def test_no_grids_give_no_rows():
    for nothing in [[], np.zeros((0, 15, 20), np.uint8)]:
        assert len(pd.DataFrame(keymaze.analyze(nothing))) == 0
        assert len(keymaze.solve(nothing)) == len(keymaze.values(nothing)) == 0
        assert len(keymaze.score(nothing, [])["won"]) == 0


def test_random_arrays_are_flagged_or_solved(oracle):
    random = np.random.default_rng(1)
    grids = random.choice([0, 0, 0, 0, 0, 0, 1, 2, 4, 5, 6, 7, 12, 29], (3000, 3, 3))
    table, best = keymaze.analyze(grids, "steps"), keymaze.solve(grids)
    assert 50 < table["valid"].sum() < 2000
    for row in np.flatnonzero(table["valid"]):
        game = oracle(grids[row])
        assert best.steps[row] == game.to_go(game.start)
    assert np.array_equal(np.nan_to_num(table["steps"], nan=-1), best.steps)
