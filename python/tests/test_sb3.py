import subprocess
import sys
from pathlib import Path

import gymnasium
import keymaze
import numpy as np
import pytest

pytest.importorskip("stable_baselines3")

from stable_baselines3 import PPO
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import SubprocVecEnv

NAME = "keymaze/Maze-v0"
SMALL = {"size": (5, 5), "keys": 1, "traps": 1, "enemies": 0, "max_steps": 10}
BRIEF = {"n_steps": 16, "batch_size": 32, "n_epochs": 1, "seed": 1, "device": "cpu"}
POLICIES = [
    ("MlpPolicy", SMALL),
    ("CnnPolicy", SMALL | {"observation": "pixels"}),
    ("MultiInputPolicy", {"preset": "patrol", "max_steps": 10}),
]


# It would have every grid flattened, which its own policies do.
@pytest.mark.filterwarnings("ignore:.*has an unconventional shape")
@pytest.mark.parametrize(("policy", "settings"), POLICIES)
def test_its_checks_pass_and_ppo_takes_each_kind_of_observation(policy, settings):
    check_env(gymnasium.make(NAME, render_mode="rgb_array", **settings), skip_render_check=False)
    envs = make_vec_env(NAME, 2, env_kwargs=settings)
    model = PPO(policy, envs, **BRIEF).learn(64)
    assert len(model.ep_success_buffer) >= 6 and envs.render().ndim == 3


def test_ppo_trains_in_worker_processes():
    levels = keymaze.generate(20, seed=1, size=(7, 7), split="train=1,test=1")
    settings = {"levels": levels, "max_episode_steps": 5}
    envs = make_vec_env(f"keymaze:{NAME}", 2, env_kwargs=settings, vec_env_cls=SubprocVecEnv)
    model = PPO("MlpPolicy", envs, **BRIEF).learn(64)
    assert max(episode["l"] for episode in model.ep_info_buffer) == 5
    assert {level.fields["split"] for level in envs.get_attr("level")} == {"train"}
    envs.close()


def test_evaluate_policy_goes_through_a_set_once():
    levels = keymaze.generate(20, seed=1, size=(7, 7), split="train=1,test=1")
    settings = {"levels": levels, "split": "test", "order": "sequential", "max_steps": 5}
    envs, ended = make_vec_env(NAME, 1, env_kwargs=settings), []
    model = PPO("MlpPolicy", envs, **BRIEF | {"batch_size": 16})

    def note(names, _):
        if names["done"]:
            ended.append(names["info"]["level_index"])

    for _ in range(2):
        ended.clear()
        evaluate_policy(model, envs, n_eval_episodes=10, callback=note)
        assert sorted(ended) == np.flatnonzero(levels.stats["split"] == "test").tolist()


def test_the_example_learns():
    example = Path(__file__).parents[1] / "examples/ppo.py"
    printed = subprocess.check_output([sys.executable, example], text=True)
    print(printed)
    random, ppo = (line.replace("%", "").split()[1:] for line in printed.splitlines()[1:])
    assert random[0] == ppo[0] == "500"
    assert float(random[1]) < 20 and float(ppo[1]) > 75 and float(ppo[2]) > 40
