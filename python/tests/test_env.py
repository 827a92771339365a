import copy

import gymnasium
import keymaze
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from keymaze.env import MazeVectorEnv, game_seeds

NAME = "keymaze/Maze-v0"
SMALL = {"size": (5, 5), "keys": 1, "traps": 1, "enemies": 0, "max_steps": 12}
DOWN, LEFT, RIGHT, UP = range(4)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"observation": "egocentric", "preset": "dungeon"},
        {"observation": "pixels"},
        {"observation": "pixels", "radius": 2, "tile_size": 5, "preset": "patrol"},
        {"levels": ["SKD", "S.\nKD"], "split": "all"},
        {"levels": ["SKD", "S.\nKD"], "split": "all", "order": "sequential"},
    ],
)
def test_gymnasiums_own_checks_pass(settings):
    check_env(gymnasium.make(NAME, render_mode="ansi", **settings).unwrapped)


def test_a_seed_plays_the_levels_that_generate_gives_and_best_moves_win_at_par():
    env = gymnasium.make(NAME, preset="dungeon", split="all")
    for number, level in enumerate(keymaze.generate(8, seed=4, preset="dungeon")):
        seen, info = env.reset(seed=4 if number == 0 else None)
        assert np.array_equal(seen, level.grid)
        assert info["level_index"] == level.index
        for _ in range(info["par"]):
            assert not info["is_success"]
            _, reward, terminated, _, info = env.step(np.flatnonzero(info["optimal_moves"])[-1])
        assert (reward, terminated, info["is_success"], info["keys_left"]) == (1, True, True, 0)


def test_an_observation_is_the_level_that_is_left(oracle):
    recipe = {"preset": "dungeon", "size": (11, 9), "keys": 2, "gates": 1, "traps": 1, "enemies": 0}
    env, random = gymnasium.make(NAME, **recipe), np.random.default_rng(1)
    seen, info = env.reset(seed=1)
    for _ in range(600):
        game = oracle(seen)
        assert info["steps_to_go"] == game.to_go(game.start)
        assert info["optimal_moves"].tolist() == game.best_moves(game.start)
        action = info["optimal_moves"].argmax() if random.random() < 0.6 else random.integers(4)
        seen, _, terminated, truncated, info = env.step(action)
        if terminated or truncated:
            seen, info = env.reset()


def test_an_egocentric_view_is_a_window_on_the_full_one():
    full = gymnasium.make_vec(NAME, 8, **SMALL)
    near = gymnasium.make_vec(NAME, 8, observation="egocentric", radius=2, **SMALL)
    full.action_space.seed(1)
    wholes, windows = full.reset(seed=1)[0], near.reset(seed=1)[0]
    for _ in range(60):
        for whole, window in zip(wholes, windows, strict=True):
            ((y, x),) = np.argwhere(whole == 4)
            assert np.array_equal(window, np.pad(whole, 2, constant_values=1)[y : y + 5, x : x + 5])
        actions = full.action_space.sample()
        wholes, windows = full.step(actions)[0], near.step(actions)[0]


def test_what_each_move_earns_and_ends():
    rewards = {"win_reward": 8, "death_reward": -4, "key_reward": 2, "step_reward": -0.5}
    env = gymnasium.make(
        NAME, levels=["^SrRD"], split="all", max_steps=5, render_mode="ansi", **rewards
    )

    def play(*actions):
        env.reset()
        return [env.step(action)[1:4] for action in actions]

    assert play(LEFT) == [(-4.5, True, False)]
    assert [reward for reward, _, _ in play(UP, RIGHT)] == [-0.5, 1.5]
    assert env.render() == "^.S.D\n"
    assert copy.deepcopy(env).step(RIGHT)[4]["steps"] == env.step(UP)[4]["steps"] == 3
    assert play(UP, UP, RIGHT, RIGHT, RIGHT)[-1] == (7.5, True, False)
    assert play(UP, UP, UP, UP, UP)[-2:] == [(-0.5, False, False), (-0.5, False, True)]


def test_parts_share_no_layout_and_are_those_of_a_split_set():
    small = {"size": (5, 5), "keys": 1, "traps": 0, "enemies": 0, "braid": (0, 1)}
    layouts = {}
    for part in ["train", "test"]:
        envs = gymnasium.make_vec(NAME, 300, split=part, splits="train=1,test=1", **small)
        envs.reset(seed=1)
        layouts[part] = {level.layout_id for level in envs.levels}
    assert len(layouts["train"]) < 100 and not layouts["train"] & layouts["test"]
    levels = keymaze.generate(100, seed=1, split="train=1,test=1", **small)
    assert sum(level.fields["split"] == "train" for level in levels) == 50
    for level in levels:
        assert (
            level.layout_id not in layouts["test" if level.fields["split"] == "train" else "train"]
        )


def test_a_fixed_set_is_drawn_from_or_chosen_in():
    envs = gymnasium.make_vec(
        NAME, 40, levels=["SKD", "S.\nKD", "SD"], split="all", where="keys == 1"
    )
    seen, infos = envs.reset(seed=1)
    assert set(infos["level_index"]) == {0, 1}
    assert seen[infos["level_index"] == 0][0].tolist() == [[4, 6, 5], [1, 1, 1]]
    assert envs.reset(options={"level": [1, 0] * 20})[1]["level_index"].tolist() == [1, 0] * 20
    with pytest.raises(ValueError, match="level 2 is not in the set"):
        envs.reset(options={"level": 2})


def assert_same_infos(ours, theirs):
    assert ours.keys() == theirs.keys()
    for name in (name for name in theirs if not name.startswith("_")):
        mask = theirs[f"_{name}"]
        assert np.array_equal(ours[f"_{name}"], mask)
        if name == "final_info":
            assert_same_infos(ours[name], theirs[name])
        else:
            assert np.array_equal(np.stack(ours[name][mask]), np.stack(theirs[name][mask]))


@pytest.mark.parametrize("mode", AutoresetMode)
def test_the_vector_environment_plays_as_gymnasiums_own_does(mode):
    ours = gymnasium.make_vec(NAME, 6, autoreset_mode=mode, **SMALL)
    theirs = gymnasium.make_vec(NAME, 6, "sync", {"autoreset_mode": mode}, **SMALL)
    assert isinstance(ours, MazeVectorEnv) and ours.metadata["autoreset_mode"] == mode
    assert ours.observation_space == theirs.observation_space
    assert ours.action_space == theirs.action_space

    def both(call):
        (*our_arrays, our_infos), (*their_arrays, their_infos) = call(ours), call(theirs)
        for mine, other in zip(our_arrays, their_arrays, strict=True):
            assert np.array_equal(mine, other) and mine.dtype == other.dtype
        assert_same_infos(our_infos, their_infos)
        return our_arrays

    both(lambda envs: envs.reset(seed=9 if envs is ours else game_seeds(9, 6)))
    endings = np.zeros(2)
    for actions in np.random.default_rng(1).integers(4, size=(200, 6)):
        _, _, terminated, truncated = both(lambda envs, actions=actions: envs.step(actions))
        endings += terminated.sum(), truncated.sum()
        if mode == AutoresetMode.DISABLED and (ended := terminated | truncated).any():
            both(lambda envs, ended=ended: envs.reset(options={"reset_mask": ended}))
    assert (endings > 10).all()


def test_games_without_a_seed_differ_and_wrappers_work():
    envs = gymnasium.make_vec(NAME, 5, max_episode_steps=2, traps=0, enemies=0)
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
    assert len(np.unique(envs.reset()[0], axis=0)) == 5
    envs.step([DOWN] * 5)
    assert envs.step([DOWN] * 5)[4]["episode"]["l"].tolist() == [2] * 5
