"""Whatever stands for some levels, as a batch for the library."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import Names, names, options
from ._level_set import LevelSet
from ._native import Batch, Level

Grid: TypeAlias = NDArray[Any] | list[list[int]]
_Item: TypeAlias = Level | Grid | str | Mapping[str, object]
Levels: TypeAlias = LevelSet | Level | Grid | str | os.PathLike[str] | Iterable[_Item]

_KINDS = "an array of tile codes, level text, a Path, a Level, or a list of grids, texts or Levels"


def existing(path: str | os.PathLike[str]) -> str:
    """The path of a file or folder that is there."""
    os.stat(path)
    return os.fspath(path)


def batch(
    levels: Levels,
    mechanics: Names | None = None,
    keys_needed: ArrayLike | None = None,
    chaser_speed: ArrayLike | None = None,
    with_labels: bool = False,
) -> Batch:
    """One row for each grid, whether or not it is a valid level.

    `mechanics` are declared for arrays, text and files. The other rules are for arrays alone.
    """
    declared = names("mechanics", mechanics)
    if keys_needed is not None or chaser_speed is not None:
        rules: dict[str, Any] = {"keys_needed": keys_needed, "chaser_speed": chaser_speed}
        return LevelSet(_bare_grids(levels), mechanics=declared, **rules)._batch()
    if isinstance(levels, LevelSet):
        if declared:
            raise ValueError("a LevelSet has its own mechanics; give them to LevelSet(...)")
        return levels._labelled() if with_labels else levels._batch()
    if isinstance(levels, Level):
        return Batch.of_items([levels], declared)
    reading = options(keep_invalid=True, mechanics=declared)
    if isinstance(levels, os.PathLike):
        return Batch.read(None, existing(levels), reading)
    if isinstance(levels, str):
        if "\n" not in levels and os.path.exists(levels):
            raise ValueError(f"{levels!r} is taken for level text; for the file, give a Path")
        return Batch.read(levels, None, reading)
    if _is_numeric_array(levels):
        return LevelSet(np.asarray(levels), mechanics=declared)._batch()
    if isinstance(levels, bytes | Mapping) or not isinstance(levels, Iterable):
        raise TypeError(f"levels cannot be a {type(levels).__name__}; give {_KINDS}")
    items: list[Any] = list(levels)
    if items and _is_row(items[0]):
        return LevelSet(items, mechanics=declared)._batch()
    return Batch.of_items([_item(item, declared, with_labels) for item in items], declared)


def labelled(levels: Levels) -> Batch:
    """Like `batch`, with the labels that a run gave the levels."""
    return batch(levels, with_labels=True)


def optional(levels: Levels | None) -> Batch | None:
    """Like `labelled`, for what may be left out."""
    return None if levels is None else labelled(levels)


def _is_numeric_array(levels: object) -> bool:
    return hasattr(levels, "__array__") and np.asarray(levels).dtype.kind not in "OUT"


def _bare_grids(levels: Any) -> Any:
    """`levels`, if they are tile codes and nothing more."""
    is_list = isinstance(levels, list | tuple) and all(
        isinstance(item, list | tuple) or _is_numeric_array(item) for item in levels
    )
    if is_list or _is_numeric_array(levels):
        return levels
    raise ValueError(
        "keys_needed and chaser_speed are for arrays of tile codes; other levels have their own,"
        " such as the field `keys-needed: 2` in level text"
    )


def _is_row(item: object) -> bool:
    is_list = isinstance(item, list | tuple | np.ndarray)
    return is_list and all(np.isscalar(cell) for cell in item)  # type: ignore[attr-defined]


def _item(item: Any, mechanics: str, with_labels: bool) -> Level | Batch | str:
    if isinstance(item, Mapping) and "level" in item:  # A task.
        item = item["level"]
    if isinstance(item, Level | str):
        return item
    if isinstance(item, list | tuple | LevelSet | os.PathLike) or hasattr(item, "__array__"):
        return batch(item, mechanics, with_labels=with_labels)
    raise TypeError(f"a level cannot be a {type(item).__name__}; give {_KINDS}")
