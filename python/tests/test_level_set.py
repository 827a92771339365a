"""A set's stats follow its levels, when they are changed and when sets are joined."""

import copy
import pickle

import keymaze
import numpy as np
import pandas as pd
import pytest
from keymaze import KeymazeWarning, LevelSet, concat

SMALL = {"size": (9, 7), "keys": 2, "traps": 3, "enemies": 0}
HALVES = "train=1,test=1"
FLOOR, TRAP, START = 0, 2, 4


@pytest.fixture
def levels():
    return keymaze.generate(20, seed=1, split=HALVES, **SMALL)


def assert_same(ours, theirs):
    pd.testing.assert_frame_equal(pd.DataFrame(ours), pd.DataFrame(theirs))


def clear_traps(grids):
    np.putmask(grids, grids == TRAP, FLOOR)


@pytest.mark.parametrize("was_read", [False, True])
@pytest.mark.parametrize(
    "change",
    [
        lambda levels: clear_traps(levels.grids),
        lambda levels: clear_traps(levels[:].grids),
        lambda levels: setattr(
            levels, "grids", np.where(levels.grids == TRAP, FLOOR, levels.grids)
        ),
    ],
)
def test_stats_follow_the_grids_and_keep_their_labels(levels, oracle, change, was_read):
    before = copy.deepcopy(levels).stats
    if was_read:
        assert levels.stats["traps"].tolist() == [3] * 20
    change(levels)
    assert levels[3:5].stats["traps"].tolist() == [0, 0]
    stats, games = levels.stats, [oracle(grid) for grid in levels.grids]
    assert list(stats) == list(before) and not stats["traps"].any()
    assert stats["steps"].tolist() == [game.to_go(game.start) for game in games]
    assert stats["id"].tolist() == [level.id for level in levels] != before["id"].tolist()
    for label in ["split", "index", "algorithm"]:
        assert np.array_equal(stats[label], before[label])
    assert levels.tried is levels.solvable_share is None


def test_stats_follow_costs_rules_and_the_array_that_a_set_was_made_of():
    grids = np.array([[[6, 5, 4, 0, 0]]], np.uint8)
    levels = LevelSet(grids)
    assert levels.stats["solvable"].tolist() == [False]
    levels.closed_door = "passable"
    assert levels.stats["steps"].tolist() == [3]
    levels.keys_needed = np.array([0])
    assert levels.stats["steps"].tolist() == [1]
    levels.costs = np.ones(grids.shape, np.uint16)
    assert levels.stats["cost"].tolist() == [1]
    levels.costs[0, 0, 1] = 9
    assert levels.stats["cost"].tolist() == [9]
    grids[0, 0, 2:] = [0, 0, 4]
    assert pickle.loads(pickle.dumps(levels)).stats["steps"].tolist() == [3]


def test_labels_and_a_users_columns_move_with_their_levels(levels):
    levels.stats["mine"] = np.arange(20)
    before = pd.DataFrame(levels.stats)
    np.random.default_rng(1).shuffle(levels.grids)
    assert levels.stats["mine"].tolist() != list(range(20))
    assert_same(levels.stats, before.iloc[levels.stats["mine"]].reset_index(drop=True))

    kept = pd.DataFrame(levels.stats)[:2]
    levels.grids = np.concatenate([levels.grids[:2], keymaze.generate(1, seed=2, **SMALL).grids])
    assert levels.stats["split"].tolist() == [*kept["split"], ""]
    assert np.array_equal(levels.stats["mine"], [*kept["mine"], np.nan], equal_nan=True)
    assert levels[2].id == levels.stats["id"][2]


def test_a_grid_that_is_no_longer_a_level_is_flagged(levels):
    levels.grids[1][levels.grids[1] == START] = FLOOR
    assert np.flatnonzero(~levels.stats["valid"]).tolist() == [1]
    assert np.isnan(levels.stats["steps"][1]) and "start" in levels.stats["error"][1]


def test_an_unchanged_set_is_not_measured_again(levels):
    assert levels.stats is levels.stats and levels.tried >= 20
    assert pickle.loads(pickle.dumps(levels)).tried == levels.tried


def test_joined_batches_are_the_whole_set(levels):
    joined = concat(keymaze.stream(20, batch_size=7, seed=1, split=HALVES, **SMALL))
    assert list(joined) == list(levels)
    assert_same(joined.stats, levels.stats)
    assert (levels[:5] + levels[:0] + levels[5:]).seed == 1
    assert not np.shares_memory(concat([levels]).grids, levels.grids)


def test_a_join_keeps_costs_and_rules(mixes):
    size = {"size": (5, 4), "keys": 1, "traps": 0, "enemies": 0}
    swamp = keymaze.generate(4, seed=1, preset="swamp", **size)
    sets = [keymaze.generate(3, seed=2, **size), mixes[:30], swamp]
    joined = concat(sets)
    ids = [level.id for each in sets for level in each]
    assert [level.id for level in joined] == joined.stats["id"].tolist() == ids
    assert swamp.costs.max() > 1 and (joined.seed, joined.tried) == (None, None)


def test_a_join_measures_the_columns_that_a_set_lacks(levels):
    other = keymaze.generate(5, seed=2, columns=["loops"], **SMALL)
    other.stats["mine"] = np.ones(5)
    joined = levels + other
    measured = keymaze.analyze(joined.grids, ["loops", "steps"])
    assert all(np.array_equal(joined.stats[name], measured[name]) for name in ["loops", "steps"])
    assert joined.stats["split"].tolist() == [*levels.stats["split"], *[""] * 5]
    assert np.isnan(joined.stats["mine"]).tolist() == [True] * 20 + [False] * 5


def test_a_join_warns_if_it_puts_a_layout_in_two_parts(levels):
    other = keymaze.generate(20, seed=1, split="train=9,test=1", **SMALL)
    with pytest.warns(KeymazeWarning, match="same layouts in different parts"):
        concat([levels, other])
    rooms = {"algorithm": "scatter", "walls": 0, "split": HALVES, "split_by": "level", **SMALL}
    assert len(concat(keymaze.generate(20, seed=seed, **rooms) for seed in [1, 2])) == 40
