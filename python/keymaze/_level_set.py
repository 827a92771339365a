"""Levels of one size, as arrays."""

import operator
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Any, cast, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _native, _tables
from ._arguments import MOST_KEYS, Names, Table, names, options
from ._drawing import gallery
from ._native import Level
from ._warnings import warn

_LABELS = ("index", "algorithm", "split", "searched")
_ALL_KEYS = -1
_USUAL_SPEED = 2


def _keys_needed(given: ArrayLike, count: int) -> NDArray[np.int8]:
    number = _ALL_KEYS if isinstance(given, str) and given == "all" else given
    return _arrays.per_level("keys_needed", number, count, _ALL_KEYS, MOST_KEYS)


def _chaser_speed(given: ArrayLike, count: int) -> NDArray[np.int8]:
    return _arrays.per_level("chaser_speed", given, count, 1, 2)


class LevelSet(Sequence[Level]):
    """Levels of one size. A number picks a `Level`, and a slice, mask or list a smaller set.

    Make one of your own `grids` to give them `costs`, a `closed_door` that is "passable", several
    doors (mechanics="exits"), or a `keys_needed` or `chaser_speed`, for all or for each.
    """

    grids: NDArray[np.uint8]
    """Tile codes, of the shape (n, height, width)."""
    costs: NDArray[np.uint16] | None
    """What it costs to enter each square, unless every one costs 1."""
    closed_door: str
    seed: int | None
    """The seed that `generate` used."""
    edges: list[float]
    """The edges of its bins, if it is balanced."""
    # These stand on the class for the sake of sets that an earlier release pickled.
    mechanics: tuple[str, ...] = ()
    """Those that are declared. Only "exits" has to be, as the others have codes of their own."""
    keys_needed: NDArray[np.int8] | None = None
    """How many keys open each level's door, where -1 is all. None is all on every level."""
    chaser_speed: NDArray[np.int8] | None = None
    """The speed of each level's chasers. None is 2 on every level."""
    _is_selected = False
    _tries: tuple[int, int, list[tuple[str, int]], int] | None = None

    def __init__(
        self,
        grids: ArrayLike,
        costs: ArrayLike | None = None,
        closed_door: str = "blocks",
        *,
        mechanics: Names | None = None,
        keys_needed: ArrayLike | None = None,
        chaser_speed: ArrayLike | None = None,
    ) -> None:
        self.grids = _arrays.codes(grids)
        self.costs = None if costs is None else _arrays.costs(costs, self.grids.shape)
        self.closed_door, self.seed, self.edges = closed_door, None, []
        self.mechanics = tuple(_native.mechanics(names("mechanics", mechanics)))
        if keys_needed is not None:
            self.keys_needed = _keys_needed(keys_needed, len(self))
        if chaser_speed is not None:
            self.chaser_speed = _chaser_speed(chaser_speed, len(self))
        self._stats: Table | _native.Table | None = None
        # Those of the levels that the stats describe.
        self._fingerprints: NDArray[np.uint64] = np.empty(0, np.uint64)
        self._batch()

    @classmethod
    def _of(cls, parts: dict[str, Any], is_selected: bool) -> "LevelSet":
        made = cls(
            parts["grids"], parts["costs"], parts["closed_door"], mechanics=parts["mechanics"]
        )
        if parts["rules"] is not None:
            made.keys_needed, made.chaser_speed = parts["rules"].T
        made._describe(parts["table"])
        made.seed = parts.get("seed")
        made.edges = parts.get("edges", [])
        made._is_selected, made._tries = is_selected, parts.get("tries")
        return made

    @property
    def tried(self) -> int | None:
        """How many levels `generate` tried for it. A part of a set does not know."""
        self._follow_changes()
        return None if self._tries is None else self._tries[1]

    @property
    def solvable_share(self) -> float | None:
        """The share of those that can be won."""
        self._follow_changes()
        return None if self._tries is None else self._tries[0] / self._tries[1]

    @property
    def stats(self) -> Table:
        """An array for each column, with a row for each level as it is now.

        Each use reads the grids to see if they were changed, so name the result before a loop.
        """
        self._follow_changes()
        return self._table()

    def _table(self) -> Table:
        """The stats as they were last measured."""
        if self._stats is None:
            self._describe(_native.analyze(self._batch(), options()))
        if isinstance(self._stats, _native.Table):
            self._stats = self._stats.arrays()
        return cast(Table, self._stats)

    def _describe(self, stats: Table | _native.Table) -> None:
        self._stats, self._fingerprints = stats, self._batch().fingerprints()

    def _follow_changes(self) -> None:
        """Arrays can be written through any view of them, so only their content shows a change."""
        if self._stats is None:
            return
        batch = self._batch()
        now = batch.fingerprints()
        if not np.array_equal(now, self._fingerprints):
            self._stats = _tables.remeasured(self._table(), self._fingerprints, now, batch)
            self._fingerprints, self._tries = now, None

    def _batch(self) -> _native.Batch:
        grids = _arrays.codes(self.grids)
        costs = None if self.costs is None else _arrays.costs(self.costs, grids.shape)
        mechanics = names("mechanics", self.mechanics)
        return _native.Batch.of_arrays(grids, costs, self.closed_door, mechanics, self._rules())

    def _rules(self) -> NDArray[np.int8] | None:
        """The keys needed and the chaser speed of each level, unless all have the usual ones."""
        if self.keys_needed is None and self.chaser_speed is None:
            return None
        keys = _ALL_KEYS if self.keys_needed is None else self.keys_needed
        speed = _USUAL_SPEED if self.chaser_speed is None else self.chaser_speed
        return np.column_stack([_keys_needed(keys, len(self)), _chaser_speed(speed, len(self))])

    def _bare(self, rows: Any) -> "LevelSet":
        """Some of its levels, without what a run knew of them."""
        return LevelSet(
            self.grids[rows],
            None if self.costs is None else self.costs[rows],
            self.closed_door,
            mechanics=self.mechanics,
            keys_needed=None if self.keys_needed is None else self.keys_needed[rows],
            chaser_speed=None if self.chaser_speed is None else self.chaser_speed[rows],
        )

    def _labelled(self) -> _native.Batch:
        """The levels with the labels that a run gives them."""
        stats = {} if self._stats is None else self.stats
        columns = [stats[name].tolist() if name in stats else repeat(None) for name in _LABELS]
        rows = zip(range(len(self)), *columns, strict=False)
        return self._batch().labelled([tuple(labels) for _, *labels in rows])

    def __len__(self) -> int:
        return len(self.grids)

    @overload
    def __getitem__(self, rows: int) -> Level: ...
    @overload
    def __getitem__(self, rows: slice | Sequence[int] | NDArray[Any]) -> "LevelSet": ...
    def __getitem__(self, rows: Any) -> "Level | LevelSet":
        if isinstance(rows, int | np.integer):
            return self[[operator.index(rows)]]._labelled().levels()[0]
        if not isinstance(rows, slice):
            rows = np.asarray(rows, dtype=None if np.size(rows) else int)
            if rows.ndim != 1 or rows.dtype.kind not in "biu":
                raise TypeError("pick levels by a number, a slice, or a list of numbers or truths")
        chosen = self._bare(rows)
        chosen.seed, chosen.edges, chosen._is_selected = self.seed, self.edges, self._is_selected
        if self._stats is not None:
            # Only the chosen rows are read, so that picking a level takes no longer in a large set.
            now, before = chosen._batch().fingerprints(), self._fingerprints
            if len(before) != len(self) or not np.array_equal(now, before[rows]):
                self._follow_changes()
            chosen._stats = {name: cells[rows] for name, cells in self._table().items()}
            chosen._fingerprints = now
        return chosen

    def __add__(self, other: "LevelSet") -> "LevelSet":
        return concat([self, other]) if isinstance(other, LevelSet) else NotImplemented

    def __getstate__(self) -> dict[str, Any]:
        stats = None if self._stats is None else self.stats
        return self.__dict__ | {"_stats": stats, "_fingerprints": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._fingerprints = self._batch().fingerprints()

    def __repr__(self) -> str:
        count, height, width = self.grids.shape
        seed = "" if self.seed is None else f", seed {self.seed}"
        return f"<keymaze.LevelSet: {count:,} of {width}x{height}{seed}>"

    def _repr_html_(self) -> str | None:
        try:
            return gallery(repr(self)[1:-1], self._bare(slice(None)))
        except ValueError:
            # A grid that is no level has no picture, and the notebook then shows the text.
            return None


def concat(sets: Iterable[LevelSet]) -> LevelSet:
    """The levels of all the `sets` in turn, with their costs, rules, stats and parts.

    A column that only some sets have is measured for the others, or else left empty there.
    """
    sets = _joinable(sets)
    first, costs = sets[0], None
    if any(each.costs is not None for each in sets):
        costs = np.concatenate([_all_costs(each) for each in sets])
    grids = np.concatenate([_arrays.codes(each.grids) for each in sets])
    mechanics = [name for each in sets for name in each.mechanics]
    made = LevelSet(grids, costs, first.closed_door, mechanics=dict.fromkeys(mechanics).keys())
    if any(each._rules() is not None for each in sets):
        made.keys_needed, made.chaser_speed = np.concatenate([_all_rules(each) for each in sets]).T
    if all(each.seed == first.seed for each in sets):
        made.seed = first.seed
    if all(each.edges == first.edges for each in sets):
        made.edges = list(first.edges)
    made._is_selected = any(each._is_selected for each in sets)
    if any(each._stats is not None for each in sets):
        tables = [{} if each._stats is None else each.stats for each in sets]
        sizes = [len(each) for each in sets]
        made._describe(_tables.joined(tables, [each._batch() for each in sets], sizes))
        if sum("split" in table for table in tables) > 1:
            _warn_of_leaks(made, sizes)
    return made


def _joinable(given: Iterable[LevelSet]) -> list[LevelSet]:
    if isinstance(given, LevelSet) or not isinstance(given, Iterable):
        raise TypeError("concat takes a list of LevelSets, such as [train, test]")
    sets = list(given)
    if not sets:
        raise ValueError("there is no set to join; give at least one")
    for place, each in enumerate(sets):
        if not isinstance(each, LevelSet):
            raise TypeError(f"item {place} is a {type(each).__name__}; give LevelSets")
        if (own := _form(each)) != (first := _form(sets[0])):
            raise ValueError(
                f"set {place} is {own}, and set 0 is {first}; a LevelSet has one size and one door"
                " rule, so make a list of their levels, as [*a, *b] does"
            )
    return sets


def _form(levels: LevelSet) -> str:
    *_, height, width = np.shape(levels.grids)
    return f"{width}x{height} with closed_door={levels.closed_door!r}"


def _all_costs(levels: LevelSet) -> NDArray[np.uint16]:
    shape = np.shape(levels.grids)
    return np.ones(shape, np.uint16) if levels.costs is None else _arrays.costs(levels.costs, shape)


def _all_rules(levels: LevelSet) -> NDArray[np.int8]:
    rules = levels._rules()
    return np.full((len(levels), 2), [_ALL_KEYS, _USUAL_SPEED], np.int8) if rules is None else rules


def _warn_of_leaks(joined: LevelSet, sizes: list[int]) -> None:
    """Warns if sets that each keep their parts apart do not do so together."""
    table = _native.analyze(joined._batch(), options(columns="layout_id,id"))
    parts, ends = joined._table()["split"], np.cumsum(sizes)[:-1]
    for noun, keys in [("layouts", table["layout_id"]), ("levels", table["id"])]:
        within = map(_tables.shared_by_parts, np.split(keys, ends), np.split(parts, ends))
        if not any(within) and (shared := _tables.shared_by_parts(keys, parts)):
            warn(
                f"the sets put {shared:,} of the same {noun} in different parts, so a test would"
                " not be unseen; make them with the same split= and split_by="
            )
            return
