"""What trainers do with an environment: copy it, fork it, limit it, and choose its levels."""

import copy
import multiprocessing
import pickle
import subprocess
import sys

import gymnasium
import keymaze
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from keymaze import Level
from keymaze.env import MazeEnv, game_seeds

NAME = "keymaze/Maze-v0"
SMALL = {"size": (5, 5), "keys": 1, "traps": 1, "enemies": 0}
DOWN, LEFT, RIGHT, UP = range(4)
CORRIDOR = {"levels": ["SKD"], "split": "all"}


def play(env, seed, steps):
    """All that it shows of some random moves."""
    env.action_space.seed(seed)
    results = []
    for _ in range(steps):
        results += [env.step(env.action_space.sample()), env.render()]
        if isinstance(env, gymnasium.Env) and any(results[-2][2:4]):
            results.append(env.reset())
    return tuple(results)


@pytest.fixture(params=["recipe", "mechanics", "sequence", "pixels"])
def settings(request, mixes):
    solvable = {"levels": mixes[mixes.stats["solvable"]][:25], "split": "all"}
    return {
        "recipe": {"where": "steps > 5", "key_reward": 2, "split": "val", **SMALL},
        "mechanics": {"play_on_when_doomed": True, **solvable},
        "sequence": {"order": "sequential", **solvable},
        "pixels": {"observation": "pixels", "radius": 2, "tile_size": 4, **solvable},
    }[request.param] | {"max_episode_steps": 7, "render_mode": "ansi"}


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize(
    "make", [gymnasium.make, lambda *name, **more: gymnasium.make_vec(*name, 4, **more)]
)
def test_a_copy_in_mid_episode_goes_on_as_the_original_does(settings, make, clone):
    env = make(NAME, **settings)
    env.reset(seed=3)
    for seed in range(3):
        play(env, seed, 3)
        twin = clone(env)
        assert twin.render() == env.render()
        assert data_equivalence(play(twin, seed, 30), play(env, seed, 30), exact=True)


def test_a_chosen_level_and_an_unused_environment_pickle():
    env = pickle.loads(pickle.dumps(MazeEnv(**SMALL)))
    env.reset(options={"level": Level("name: mine\nSKD")})
    env.step(RIGHT)
    twin = pickle.loads(pickle.dumps(env))
    _, reward, _, _, info = twin.step(RIGHT)
    assert (reward, info["steps"], info["level_index"], twin.level.name) == (1, 2, -1, "mine")


@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
def test_an_environment_works_after_a_fork():
    env = gymnasium.make(NAME, preset="ice", max_steps=5)
    env.reset(seed=1)
    ids = keymaze.generate(50, seed=1).stats["id"]
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()

    def work():
        made = MazeEnv(split="all")
        made.reset(seed=1)
        theirs.send((play(env, 1, 12), made.level.id, keymaze.generate(50, seed=1).stats["id"]))

    context.Process(target=work, daemon=True).start()
    theirs.close()
    assert data_equivalence(ours.recv(), (play(env, 1, 12), str(ids[0]), ids), exact=True)


def test_gymnasiums_worker_processes_play_the_same_games():
    ours = gymnasium.make_vec(NAME, 2, **SMALL)
    theirs = gymnasium.make_vec(NAME, 2, "async", {"context": "spawn"}, **SMALL)
    assert data_equivalence(ours.reset(seed=1), theirs.reset(seed=game_seeds(1, 2)))
    for actions in np.random.default_rng(1).integers(4, size=(40, 2)):
        assert data_equivalence(ours.step(actions), theirs.step(actions))
    theirs.close()


def test_reset_takes_a_level_and_leaves_the_sequence_where_it_was():
    env, other = MazeEnv(**SMALL), MazeEnv(**SMALL)
    seen, info = env.reset(seed=1, options={"level": Level("S.K\n..D")})
    assert seen[:3, :4].tolist() == [[4, 0, 6, 1], [0, 0, 5, 1], [1, 1, 1, 1]]
    assert (info["par"], info["level_index"]) == (3, -1)
    assert data_equivalence(env.reset(), other.reset(seed=1))

    levels = keymaze.generate(3, seed=2, **SMALL)
    envs = gymnasium.make_vec(NAME, 3, **SMALL)
    assert np.array_equal(envs.reset(options={"level": levels})[0], levels.grids)
    assert np.array_equal(envs.reset(options={"level": levels[1]})[0], levels.grids[[1, 1, 1]])

    near = MazeEnv(observation="egocentric", radius=1, render_mode="rgb_array", **SMALL)
    assert near.reset(options={"level": Level("S......D")})[1]["par"] == 7
    assert near.render().shape == (5 * 32, 8 * 32, 3)


@pytest.mark.parametrize(
    ("own", "level", "problem"),
    [
        ("SKD", "S..D", "is 4x1, and the observations are 3x1"),
        ("SKD", "S#D", "unsolvable"),
        ("SKD", "mechanics: ice\nS~D", "has mechanics"),
        ("mechanics: ice\nS~.D", "mechanics: chasers\nDS#M", "no action to wait"),
    ],
)
def test_a_level_that_does_not_fit_is_refused(own, level, problem):
    env = MazeEnv(levels=[own], split="all")
    env.reset()
    with pytest.raises(ValueError, match=problem):
        env.reset(options={"level": Level(level)})
    assert env.level.id == Level(own).id


def truncated_at(env, action):
    env.reset(seed=1)
    return next((step for step in range(1, 100) if np.all(env.step(action)[3])), None)


@pytest.mark.parametrize(
    ("limits", "steps"),
    [
        ({}, 12),
        ({"max_episode_steps": 5}, 5),
        ({"max_episode_steps": 50}, 50),
        ({"max_episode_steps": -1}, None),
        ({"max_episode_steps": 5, "max_steps": 20}, 5),
        ({"max_episode_steps": 50, "max_steps": 20}, 20),
    ],
)
def test_max_episode_steps_is_the_length_of_an_episode(limits, steps):
    assert truncated_at(gymnasium.make(NAME, **CORRIDOR, **limits), UP) == steps
    for mode in ["vector_entry_point", "sync"]:
        envs = gymnasium.make_vec(NAME, 2, mode, **CORRIDOR, **limits)
        assert truncated_at(envs, [UP, UP]) == steps


def test_a_specs_time_limit_counts_too():
    spec = gymnasium.make(NAME, max_episode_steps=50, **CORRIDOR).spec
    assert truncated_at(gymnasium.make(spec), UP) == 50
    assert truncated_at(gymnasium.make_vec(spec, 2), [UP, UP]) == 50


@pytest.mark.parametrize("mode", ["vector_entry_point", "sync"])
def test_a_win_on_the_last_step_is_both_terminated_and_truncated(mode):
    envs = gymnasium.make_vec(NAME, 1, mode, max_episode_steps=2, **CORRIDOR)
    envs.reset()
    endings = [np.concatenate(envs.step([RIGHT])[2:4]).tolist() for _ in range(3)]
    assert endings == [[False, False], [True, True], [False, False]]


def test_a_gymnasium_that_is_too_old_is_named():
    script = (
        "import gymnasium; gymnasium.__version__ = '1.0.0'; del gymnasium.vector.AutoresetMode\n"
        f"import keymaze; print(len(keymaze.generate(2))); gymnasium.make('{NAME}')"
    )
    ended = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=False
    )
    assert ended.stdout == "2\n"
    assert "need Gymnasium 1.1 or later, and this is 1.0.0" in ended.stderr
