"""No level of one part is played in another, and no two runs play the same ones."""

import pickle
from pathlib import Path

import gymnasium
import keymaze
import numpy as np
import pytest
from keymaze import KeymazeWarning
from keymaze.env import MazeEnv, evaluate, game_seeds

NAME = "keymaze/Maze-v0"
SMALL = {"size": (9, 7), "keys": 1, "traps": 1, "enemies": 0}
USUAL = "train=80,val=10,test=10"


def played(count, seed, **settings):
    env = gymnasium.make(NAME, **settings).unwrapped
    return [(env.reset(seed=None if turn else seed), env.level)[1].id for turn in range(count)]


def part(levels, name):
    return levels.stats["id"][levels.stats["split"] == name].tolist()


@pytest.fixture(scope="module")
def halves():
    return keymaze.generate(200, seed=1, split="train=50,test=50", **SMALL)


def test_a_recipe_plays_its_training_part_unless_told_otherwise():
    levels = keymaze.generate(200, seed=1, split=USUAL, **SMALL)
    assert played(160, 1, **SMALL) == part(levels, "train")
    assert played(20, 1, split="test", **SMALL) == part(levels, "test")
    everything = keymaze.generate(50, seed=1, **SMALL).stats["id"].tolist()
    assert played(50, 1, split="all", **SMALL) == everything

    envs = gymnasium.make_vec(NAME, 100, **SMALL)
    envs.reset(seed=[1] * 100)
    for _ in range(5):
        envs.reset()
        assert {level.id for level in envs.levels} <= set(part(levels, "train"))


def test_a_set_without_labels_is_split_too_and_says_so():
    levels = keymaze.generate(100, seed=1, split=USUAL, **SMALL)
    with pytest.warns(KeymazeWarning, match='leaves out 20 of 100 levels; pass split="all"'):
        env = MazeEnv(levels=levels.grids)
    assert levels.stats["id"][env.level_indices].tolist() == part(levels, "train")
    assert MazeEnv(levels=levels.grids, split="train").level_indices == env.level_indices
    assert MazeEnv(levels=levels.grids, split="all").level_indices == list(range(100))


def written(levels, name):
    keymaze.write(levels, name)
    return Path(name)


@pytest.mark.parametrize(
    "form",
    [
        lambda levels: levels,
        list,
        lambda levels: [levels[:70], levels[70:]],
        lambda levels: levels[:70] + levels[70:],
        lambda levels: pickle.loads(pickle.dumps(levels)),
        lambda levels: written(levels, "levels.txt"),
        lambda levels: written(levels, "levels.json"),
        lambda levels: written(levels, "levels.npy"),
    ],
)
def test_a_sets_own_labels_win(halves, form):
    given = form(halves)
    for name, settings in [("train", {}), ("test", {"split": "test"})]:
        indices = MazeEnv(levels=given, **settings).level_indices
        assert indices == np.flatnonzero(halves.stats["split"] == name).tolist()


def test_labels_may_be_the_users_own_and_win_over_shares(halves):
    levels = keymaze.generate(6, seed=1, **SMALL)
    levels.stats["split"] = np.array(["all", "train", "holdout"] * 2)
    assert MazeEnv(levels=levels).level_indices == [1, 4]
    assert MazeEnv(levels=levels, split="holdout").level_indices == [2, 5]
    assert MazeEnv(levels=levels, split="all").level_indices == [0, 3]
    with pytest.raises(ValueError, match="no part `train`; choose test or all"):
        MazeEnv(levels=halves[halves.stats["split"] == "test"])
    assert len(MazeEnv(levels=halves, splits="train=1,test=1").level_indices) == 100
    with pytest.warns(KeymazeWarning, match="keep their own parts"):
        assert len(MazeEnv(levels=halves, splits=USUAL).level_indices) == 100


def test_an_unlabelled_copy_of_a_test_level_is_not_trained_on(halves):
    mirrored = keymaze.LevelSet(halves.grids[:, ::-1])
    indices = np.array(MazeEnv(levels=[halves, mirrored], split="train").level_indices)
    assert len(indices) == 200 and set(halves.stats["split"][indices % 200]) == {"train"}


def test_a_runs_config_brings_its_split(halves):
    recipe = 'size = "9x7"\nkeys = 1\ntraps = 1\nenemies = 0\n'
    Path("config.toml").write_text(f'{recipe}[run]\nsplit = "train=50,test=50"\n')
    assert played(100, 1, config="config.toml") == part(halves, "train")

    env = MazeEnv(config="config.toml", split="test")
    env.reset(seed=1)
    Path("config.toml").unlink()
    env = pickle.loads(pickle.dumps(env))
    assert [(env.reset(), env.level)[1].id for _ in range(99)] == part(halves, "test")[1:]


def test_every_part_has_the_same_spaces():
    levels = ["split: train\nSKD", "split: test\nS.\n..\nKD"]
    train, test = (MazeEnv(levels=levels, split=name) for name in ["train", "test"])
    assert train.observation_space == test.observation_space
    assert train.observation_space.shape == (3, 3)


def test_vector_environments_with_different_seeds_share_no_level():
    def levels(seed):
        envs = gymnasium.make_vec(NAME, 64)
        envs.reset(seed=seed)
        first = envs.levels
        envs.reset()
        return [level.id for level in first + envs.levels]

    assert levels(0) == levels(0)
    assert len({*levels(0), *levels(1), *levels(2), *levels(64)}) == 4 * 128
    assert game_seeds(0, 64)[:3] == game_seeds(0, 3)
    assert played(1, game_seeds(0, 6)[5]) == [levels(0)[5]]


def test_a_fixed_set_is_drawn_from_independently(halves):
    def draws(seed):
        return gymnasium.make_vec(NAME, 500, levels=halves).reset(seed=seed)[1]["level_index"]

    # Each pair agrees with the chance 1 in 100.
    assert (draws(0)[1:] == draws(1)[:-1]).mean() < 0.04 and (draws(0) == draws(1)).mean() < 0.04


def test_in_sequence_a_set_comes_round_once_an_epoch(halves):
    env = gymnasium.make(NAME, levels=halves, split="test", order="sequential")
    env.reset()
    infos = [env.reset(seed=None if turn else 5)[1] for turn in range(200)]
    assert [info["level_index"] for info in infos] == 2 * env.unwrapped.level_indices
    assert [info["epoch"] for info in infos] == [0] * 100 + [1] * 100


@pytest.mark.parametrize("num_envs", [1, 7, 150])
def test_an_evaluation_plays_each_level_once(halves, oracle, num_envs):
    def best(seen):
        games = [oracle(grid) for grid in seen]
        return [np.argmax(game.best_moves(game.start)) for game in games]

    def always_right(seen):
        return np.full(len(seen), keymaze.MOVES.index("R"))

    few = halves[:12]
    is_test = few.stats["split"] == "test"
    scores = evaluate(always_right, halves, split="test", num_envs=num_envs, max_steps=9)
    assert (
        scores["level_index"].tolist() == np.flatnonzero(halves.stats["split"] == "test").tolist()
    )
    replayed = keymaze.score(halves[scores["level_index"]], ["R" * 9] * 100)
    assert np.array_equal(scores["outcome"] == "died", replayed["died"]) and replayed["died"].any()
    assert np.array_equal(scores["reward"], 1.0 * scores["won"] - replayed["died"])
    assert set(scores["steps"][scores["outcome"] == "truncated"]) == {9}

    scores = evaluate(best, few, split="test", num_envs=min(num_envs, 8))
    assert scores["won"].all() and not scores["excess"].any()
    assert np.array_equal(scores["steps"], few.stats["steps"][is_test])


def test_an_evaluation_tells_the_endings_apart():
    levels = ["SD", "DS^", "mechanics: arrows\nDS>.", "DS#"]
    scores = evaluate(lambda seen: [2, 2, 2], levels, split="all", num_envs=3)
    assert scores["outcome"].tolist() == ["won", "died", "doomed", "truncated"]
