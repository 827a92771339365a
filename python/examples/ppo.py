"""Trains Stable-Baselines3's PPO on small levels, and scores it on layouts that it has never seen.

pip install "./python[gymnasium]" stable-baselines3
python python/examples/ppo.py
"""

import argparse
from collections.abc import Callable
from typing import Any

import keymaze
import numpy as np
import torch
from gymnasium import spaces
from keymaze.env import evaluate
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor

RECIPE: dict[str, Any] = {
    "algorithm": "scatter",
    "size": (5, 5),
    "walls": 3,
    "keys": 1,
    "traps": 1,
    "enemies": 0,
}
# From any square of such a level, a radius of 4 shows all the others.
PLAY: dict[str, Any] = {"observation": "egocentric", "radius": 4, "max_steps": 30}
REWARDS = {"key_reward": 1, "step_reward": -0.02, "death_reward": -0.5}
WALL, TRAP, DOOR, KEY = 1, 2, 5, 6
GAMES = 32


class Planes(BaseFeaturesExtractor):
    """A tile code is a name and not an amount, so the network gets a plane for each role."""

    def __init__(self, space: spaces.Box) -> None:
        super().__init__(space, features_dim=3 * int(np.prod(space.shape)))

    def forward(self, codes: torch.Tensor) -> torch.Tensor:
        is_open = (codes != KEY).flatten(1).all(1)[:, None, None]
        goal = (codes == KEY) | ((codes == DOOR) & is_open)
        blocks = (codes == WALL) | ((codes == DOOR) & ~is_open)
        # The goal is one square, and would be lost among the walls if they weighed as much.
        planes = [3.0 * goal, 0.5 * blocks, 1.0 * (codes == TRAP)]
        return torch.stack(planes, 1).flatten(1)


def report(name: str, policy: Callable[[Any], Any], levels: keymaze.LevelSet) -> None:
    """Prints how a policy does on the test part, each level of which it plays once."""
    scores = evaluate(policy, levels, split="test", **PLAY)
    won, at_par = scores["won"], scores["excess"] == 0
    length = scores["steps"][won].sum() / scores["par"][won].sum()
    print(f"{name:8}{len(won):8}{won.mean():8.1%}{at_par.mean():8.1%}{length:13.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=60_000, help="how long to train")
    parser.add_argument("--seed", type=int, default=1, help="the seed of the training run")
    arguments = parser.parse_args()
    torch.set_num_threads(1)

    # It plays only the part "train". Game i gets the seed + i, so runs are kept GAMES apart.
    envs = make_vec_env("keymaze:keymaze/Maze-v0", GAMES, env_kwargs=RECIPE | PLAY | REWARDS)
    model = PPO(
        "MlpPolicy",
        envs,
        policy_kwargs={"features_extractor_class": Planes},
        n_steps=32,
        batch_size=256,
        n_epochs=4,
        learning_rate=3e-3,
        gamma=0.85,
        gae_lambda=0.8,
        ent_coef=0.01,
        seed=arguments.seed * GAMES,
        device="cpu",
    )
    model.learn(arguments.steps)

    levels = keymaze.generate(5000, seed="ppo", split="train=80,val=10,test=10", **RECIPE)
    random = np.random.default_rng(arguments.seed)
    print("policy    levels     won  at par  steps / par")
    report("random", lambda seen: random.integers(4, size=len(seen)), levels)
    report("PPO", lambda seen: model.predict(seen)[0], levels)


if __name__ == "__main__":
    main()
