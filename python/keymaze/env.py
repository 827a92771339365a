"""`keymaze/Maze-v0` for Gymnasium: one game, and many side by side."""

# This comes first, to say so if Gymnasium is too old for the imports below.
from ._gymnasium import is_made_with_time_limit  # isort: skip

from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _inputs, _native
from ._arguments import (
    LARGEST,
    Shares,
    Table,
    flag,
    optional_number,
    optional_whole,
    options,
    whole,
)
from ._inputs import Levels
from ._level_set import LevelSet
from ._native import Level

# A picture, an array of tile codes if all the levels are plain, and otherwise a dict.
Seen: TypeAlias = Any
Info: TypeAlias = dict[str, Any]

_METADATA = {"render_modes": ["ansi", "rgb_array"], "render_fps": 8}
_USUAL_RADIUS = 3
_FARTHEST = 2048
_LARGEST_TILE = 64
_MOST_GAMES = 1_000_000
_NO_TIME_LIMIT = -1
_REWARDS = ("win_reward", "death_reward", "doom_reward", "key_reward", "step_reward")


def _games(
    count: int,
    render_mode: str | None,
    has_time_limit: bool,
    /,
    *,
    levels: Levels | None = None,
    order: Literal["random", "sequential"] = "random",
    where: str | None = None,
    split: str | None = None,
    splits: Shares | None = None,
    split_by: str | None = None,
    observation: Literal["full", "egocentric", "pixels"] = "full",
    radius: int | None = None,
    tile_size: int | None = None,
    max_steps: int | None = None,
    play_on_when_doomed: bool = False,
    **recipe: Any,
) -> _native.Games:
    if render_mode not in (None, "ansi", "rgb_array"):
        raise ValueError(f'render_mode cannot be {render_mode!r}; use "ansi" or "rgb_array"')
    if observation not in ("full", "egocentric", "pixels"):
        raise ValueError(
            f'observation cannot be {observation!r}; use "full", "egocentric" or "pixels"'
        )
    if order not in ("random", "sequential"):
        raise ValueError(f'order cannot be {order!r}; use "random" or "sequential"')
    if not isinstance(split, str | None):
        raise TypeError('split names the part to play, such as "test"; give shares as splits=')
    if observation == "full" and radius is not None:
        raise ValueError('radius needs observation="egocentric" or "pixels"; add that, or drop it')
    if observation == "egocentric" and radius is None:
        radius = _USUAL_RADIUS
    if has_time_limit and max_steps is None:
        max_steps = LARGEST
    if "seed" in recipe:
        raise TypeError("an environment takes its seed in reset(seed=...)")
    if "max_episode_steps" in recipe:
        raise TypeError("max_episode_steps is for gymnasium.make; use that, or pass max_steps")
    rewards = {name: optional_number(name, recipe.pop(name, None)) for name in _REWARDS}
    chosen = options(
        recipe,
        sequential=order == "sequential",
        where=where,
        split=split,
        splits=splits,
        split_by=split_by,
        pixels=observation == "pixels",
        radius=optional_whole("radius", radius, 1, _FARTHEST),
        tile_size=optional_whole("tile_size", tile_size, 1, _LARGEST_TILE),
        max_steps=optional_whole("max_steps", max_steps, least=1),
        play_on_when_doomed=flag("play_on_when_doomed", play_on_when_doomed),
        **rewards,
    )
    return _native.Games(count, chosen, _inputs.optional(levels))


def _observation_space(games: _native.Games) -> spaces.Space[Any]:
    if games.picture_shape:
        return spaces.Box(0, 255, games.picture_shape, np.uint8)
    parts: dict[str, spaces.Space[Any]] = {
        name: spaces.Box(0, highest, games.shape, np.uint8) for name, highest in games.layers()
    }
    if games.is_plain:
        return parts["tiles"]
    parts |= {name: spaces.Discrete(highest + 1) for name, highest in games.numbers()}
    return spaces.Dict(parts)


def _one_observation(seen: Seen, number: int) -> Seen:
    if isinstance(seen, dict):
        return {name: part[number] for name, part in seen.items()}
    return seen[number]


def _seed(seed: object) -> int | None:
    return optional_whole("seed", seed, most=2**64 - 1)


def game_seeds(seed: int, count: int) -> list[int]:
    """The seeds that a vector environment gives its games. Those of another `seed` are unrelated."""
    sequence = np.random.SeedSequence(whole("seed", seed, most=2**64 - 1))
    # `generate` takes seeds of 63 bits.
    words = sequence.generate_state(whole("count", count, 1, _MOST_GAMES), np.uint64)
    return [word >> 1 for word in words.tolist()]


def _level(chosen: object) -> int | Level | None:
    if isinstance(chosen, str | LevelSet | list) or np.ndim(chosen):  # type: ignore[arg-type]
        kind = type(chosen).__name__
        raise TypeError(f"level cannot be a {kind}; give a keymaze.Level, or its place in the set")
    return chosen if isinstance(chosen, Level) else optional_whole("level", chosen)


def _rendered(games: _native.Games, render_mode: str | None) -> Sequence[Any]:
    return games.drawings() if render_mode == "ansi" else list(games.frames())


def _actions(actions: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.int64]:
    array = np.asarray(actions)
    if array.dtype.kind not in "iu":
        raise TypeError(f"an action must be an integer, not {array.dtype}")
    if array.shape != shape:
        raise ValueError(f"the actions have the shape {array.shape}; give {shape}, one a game")
    return np.require(array.reshape(-1), np.int64, ["C", "A"])


def _one_info(infos: dict[str, NDArray[Any]], number: int) -> Info:
    return {
        name: cells[number].item() if cells.ndim == 1 else cells[number]
        for name, cells in infos.items()
    }


class MazeEnv(gymnasium.Env[Seen, np.int64]):
    """Collect the keys, and leave by a door. The manual's page on Python lists the options."""

    metadata = _METADATA

    def __init__(self, render_mode: str | None = None, **settings: Any) -> None:
        self._games = _games(1, render_mode, is_made_with_time_limit(), **settings)
        self._has_begun = False
        self.render_mode = render_mode
        self.observation_space = _observation_space(self._games)
        self.action_space = spaces.Discrete(self._games.actions)

    @property
    def level(self) -> Level:
        """The level of this episode, as it was at the start."""
        return self._games.levels()[0]

    @property
    def level_indices(self) -> list[int] | None:
        """The places of the levels that it plays, if it was given a set."""
        return self._games.played

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Seen, Info]:
        """Begins the next level. options["level"] chooses one: a `Level`, or a place in the set."""
        seed = _seed(seed)
        super().reset(seed=seed)
        if seed is None and not self._has_begun:
            seed = int(self.np_random.integers(2**63))
        self._games.reset([(0, seed, _level((options or {}).get("level")))])
        self._has_begun = True
        return _one_observation(self._games.observations(), 0), _one_info(self._games.infos(), 0)

    def step(self, action: np.int64 | int) -> tuple[Seen, float, bool, bool, Info]:
        """Moves down, left, right or up, for 0 to 3. Where the levels have movers, 4 waits."""
        if not self._has_begun:
            raise ResetNeeded("call reset() before step()")
        reward, terminated, truncated = self._games.step(_actions(action, ()), False, None)
        seen = _one_observation(self._games.observations(), 0)
        info = _one_info(self._games.infos(), 0)
        return seen, reward.item(), terminated.item(), truncated.item(), info

    def render(self) -> Any:
        """The level as it stands: a picture, or the symbols of level text."""
        return _rendered(self._games, self.render_mode)[0] if self.render_mode else None


class MazeVectorEnv(VectorEnv[Seen, NDArray[np.int64], NDArray[Any]]):
    """Many games in one call. They play out just as so many `MazeEnv`s in a `SyncVectorEnv` do."""

    def __init__(
        self,
        num_envs: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        self.num_envs = whole("num_envs", num_envs, 1, _MOST_GAMES)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        limit = None if max_episode_steps == _NO_TIME_LIMIT else max_episode_steps
        self._time_limit = optional_whole("max_episode_steps", limit, least=1)
        self._games = _games(self.num_envs, render_mode, max_episode_steps is not None, **settings)
        self._has_begun = False
        self.render_mode = render_mode
        self.metadata = _METADATA | {"autoreset_mode": self.autoreset_mode}
        self.single_observation_space = _observation_space(self._games)
        self.single_action_space = spaces.Discrete(self._games.actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    @property
    def levels(self) -> list[Level]:
        """The level of each game, as it was at the start."""
        return self._games.levels()

    @property
    def level_indices(self) -> list[int] | None:
        """The places of the levels that it plays, if it was given a set."""
        return self._games.played

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Seen, Info]:
        """Resets every game, or those in options["reset_mask"]. One seed gives `game_seeds`.

        options["level"] chooses a level for them all, or one for each.
        """
        options = options or {}
        if seed is not None and np.ndim(seed) == 0:  # type: ignore[arg-type]
            first = whole("seed", seed, most=2**64 - 1)
            super().reset(seed=first)
            seed = game_seeds(first, self.num_envs)
        seeds = [_seed(each) for each in self._for_each("seed", seed)]
        levels = [_level(each) for each in self._for_each("level", options.get("level"))]
        mask = np.array(self._for_each("reset_mask", options.get("reset_mask", True)))
        if mask.dtype != bool:
            raise TypeError(f"reset_mask must hold True and False, not {mask.dtype}")
        if not self._has_begun:
            if not mask.all():
                raise ResetNeeded("reset every game once, before some are chosen by a mask")
            drawn = self.np_random.integers(2**63, size=self.num_envs).tolist()
            seeds = [own if own is not None else drawn[i] for i, own in enumerate(seeds)]
        self._games.reset([(i, seeds[i], levels[i]) for i in np.flatnonzero(mask).tolist()])
        self._has_begun = True
        return self._games.observations(), _with_masks(self._games.infos(), mask)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Seen, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        """Makes a move in each game, and resets those that end as the autoreset mode says."""
        if not self._has_begun:
            raise ResetNeeded("call reset() before step()")
        moves = _actions(actions, (self.num_envs,))
        resets_now = self.autoreset_mode == AutoresetMode.NEXT_STEP
        rewards, terminated, truncated = self._games.step(moves, resets_now, self._time_limit)
        final = {}
        if self.autoreset_mode == AutoresetMode.SAME_STEP:
            final = self._reset_ended(terminated | truncated)
        infos = _with_masks(self._games.infos(), np.ones(self.num_envs, bool)) | final
        return self._games.observations(), rewards, terminated, truncated, infos

    def render(self) -> Any:
        """Each level as it stands: a picture, or the symbols of level text."""
        return tuple(_rendered(self._games, self.render_mode)) if self.render_mode else None

    def _for_each(self, name: str, given: Any) -> list[Any]:
        if not isinstance(given, LevelSet | list) and np.ndim(given) == 0:
            return [given] * self.num_envs
        if len(given) != self.num_envs:
            raise ValueError(f"{name} has {len(given)} items; give one for each of {self.num_envs}")
        return list(given)

    def _reset_ended(self, ended: NDArray[np.bool_]) -> Info:
        """Resets the games that have `ended`, and tells how they stood."""
        numbers = np.flatnonzero(ended).tolist()
        if not numbers:
            return {}
        seen, last_seen = self._games.observations(), np.full(self.num_envs, None)
        for number in numbers:
            last_seen[number] = _one_observation(seen, number)
        last_infos = _with_masks(self._games.infos(), ended)
        self._games.reset([(number, None, None) for number in numbers])
        return _with_masks({"final_obs": last_seen, "final_info": last_infos}, ended)


def _with_masks(infos: Info, mask: NDArray[np.bool_]) -> Info:
    """Gymnasium tells by `_name` which games have `name` in their info."""
    return infos | {f"_{name}": mask.copy() for name in infos}


def evaluate(
    policy: Callable[[Seen], ArrayLike],
    levels: Levels,
    *,
    split: str,
    num_envs: int = 64,
    **settings: Any,
) -> Table:
    """Plays each level of a part exactly once, and gives a row for each, in the order of the set.

    `policy` takes the observations of `num_envs` games, and returns an action for each. `settings`
    are those of the environment.
    """
    mode = AutoresetMode.NEXT_STEP
    envs = MazeVectorEnv(num_envs, mode, levels=levels, split=split, order="sequential", **settings)
    indices = np.array(envs.level_indices)
    steps, par = np.zeros((2, len(indices)), np.int64)
    rewards, outcomes = np.zeros(len(indices)), np.full(len(indices), "", "U9")
    seen, _ = envs.reset(seed=0)
    left = len(indices)
    while left:
        seen, earned, terminated, truncated, infos = envs.step(policy(seen))
        rows = np.searchsorted(indices, np.asarray(infos["level_index"], np.int64))
        is_first = infos["epoch"] == 0
        rewards[rows[is_first]] += earned[is_first]
        ended = is_first & (terminated | truncated)
        died = infos.get("is_dead", terminated)
        endings = [infos["is_success"], died, terminated]
        outcome = np.select(endings, ["won", "died", "doomed"], "truncated")
        for column, cells in [(outcomes, outcome), (steps, infos["steps"]), (par, infos["par"])]:
            column[rows[ended]] = cells[ended]
        left -= int(ended.sum())
    won = outcomes == "won"
    return {
        "level_index": indices,
        "outcome": outcomes,
        "won": won,
        "steps": steps,
        "par": par,
        "excess": np.where(won, steps - par, np.nan),
        "reward": rewards,
    }
