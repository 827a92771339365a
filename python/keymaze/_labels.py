"""What is true of some levels, and of a model's routes on them. Each gives a row for each grid."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _inputs, _native
from ._arguments import MOST_KEYS, Names, Table, options, whole
from ._inputs import Levels
from ._replies import Routes, replies

Objective: TypeAlias = Literal["shortest", "cheapest", "safest"]


@dataclass(frozen=True, eq=False)
class Solutions:
    """A best route for each grid. The arrays of moves are as long as the longest route."""

    routes: list[str | None]
    """Its letters, or None if the grid has no route."""
    steps: NDArray[np.int64]
    """Its moves, or -1."""
    exposure: NDArray[np.int64]
    cost: NDArray[np.int64]
    actions: NDArray[np.int8]
    """(n, longest): each move's place in `MOVES_WITH_WAIT`, and then -1."""
    optimal: NDArray[np.bool_]
    """(n, longest, 4): every move that is as good as the route's, and then all False.

    If any level has movers, the last axis is 5 long.
    """
    positions: NDArray[np.int16]
    """(n, longest, 2): the x and y from which each move is made, and then -1."""
    problems: list[str | None]
    """Why the grid has no route."""
    past_limit: NDArray[np.bool_]
    """Whether it has too many states to search them all.

    If it has no route, it may yet be solvable. If it has one, `optimal` marks no other move.
    """

    def __len__(self) -> int:
        return len(self.routes)

    def __repr__(self) -> str:
        return f"<keymaze.Solutions: {(self.steps >= 0).sum():,} of {len(self):,} solved>"


def analyze(
    grids: Levels,
    columns: Names | None = None,
    *,
    mechanics: Names | None = None,
    keys_needed: ArrayLike | None = None,
    chaser_speed: ArrayLike | None = None,
    threads: int | None = None,
) -> Table:
    """An array for each of the `columns`, and for `valid` and `error`."""
    batch = _inputs.batch(grids, mechanics, keys_needed, chaser_speed)
    return _native.analyze(batch, options(columns=columns, threads=threads))


def solve(
    grids: Levels,
    objective: Objective | None = None,
    *,
    mechanics: Names | None = None,
    keys_needed: ArrayLike | None = None,
    chaser_speed: ArrayLike | None = None,
    threads: int | None = None,
) -> Solutions:
    """A best route for each grid, and at each of its steps all the moves that are best."""
    chosen = options(objective=objective, threads=threads)
    batch = _inputs.batch(grids, mechanics, keys_needed, chaser_speed)
    return Solutions(**_native.solve(batch, chosen))


def values(
    grids: Levels,
    held: Iterable[int] | NDArray[np.bool_] | Literal["all"] = (),
    objective: Objective | None = None,
    *,
    mechanics: Names | None = None,
    keys_needed: ArrayLike | None = None,
    chaser_speed: ArrayLike | None = None,
    threads: int | None = None,
) -> NDArray[np.int64]:
    """(n, height, width): the steps to go from each square, or -1 where nobody can stand or win.

    `held` lists the keys in hand by their places in reading order, or is "all". For other keys on
    each level, give truths of the shape (n, keys). A key underfoot is held too. Locks are shut,
    and movers are on their first squares.
    """
    chosen = options(objective=objective, threads=threads)
    batch = _inputs.batch(grids, mechanics, keys_needed, chaser_speed)
    return _native.values(batch, _key_sets(held), chosen)


def score(
    grids: Levels,
    routes: Routes,
    objective: Objective | None = None,
    *,
    mechanics: Names | None = None,
    keys_needed: ArrayLike | None = None,
    chaser_speed: ArrayLike | None = None,
    threads: int | None = None,
) -> Table:
    """Replays each route on its grid, or all of them on the only grid.

    A route is actions, of which -1 ends it, or text as a model or a person writes it: "RRD",
    "R2 D", "east, east, south", coordinates, "impossible", or a longer reply with an <answer> tag.
    None or nonsense scores nothing, and its `problem` says why.
    """
    chosen = options(objective=objective, threads=threads)
    batch = _inputs.batch(grids, mechanics, keys_needed, chaser_speed)
    return _native.score(batch, replies(routes), chosen)


def _key_sets(held: object) -> int | list[int] | None:
    """The keys held as bits, for all levels or for each. None is every key."""
    if isinstance(held, str) and held == "all":
        return None
    if isinstance(held, str) or not isinstance(held, Iterable):
        raise TypeError(f'held cannot be {held!r}; list keys, such as [0, 2], or give "all"')
    array = np.asarray(held if isinstance(held, np.ndarray) else list(held))
    if array.dtype != bool:
        return sum({1 << whole("a key in held", key, most=MOST_KEYS - 1) for key in array.tolist()})
    if array.ndim not in (1, 2) or array.shape[-1] > MOST_KEYS:
        raise ValueError(f"held has the shape {array.shape}; give (keys,) or (n, keys)")
    sets: int | list[int] = (array @ (1 << np.arange(array.shape[-1]))).tolist()
    return sets
