"""Comparing sets, and sweeping settings."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _inputs, _native
from ._arguments import (
    Names,
    Path,
    Seed,
    Table,
    optional_whole,
    options,
    setting,
    typed,
)
from ._level_set import LevelSet

Stats: TypeAlias = LevelSet | Mapping[str, ArrayLike] | Path


def compare(
    a: Stats, b: Stats, *, pair_by: Literal["auto", "id", "index", "none"] = "auto"
) -> Table:
    """How `b` differs from `a`, with a row for each column, as `keymaze stats --compare` tells.

    Each is a set, a dict of arrays, a data frame, or the path of a run, a pack or a CSV file.
    Rows are paired by `index` if both sides are of one seed, and otherwise by `id`.
    """
    return _native.compare(_sample(a), _sample(b), typed("pair_by", pair_by))


def sweep(
    vary: Mapping[str, str | Iterable[Any]],
    n: int | None = None,
    *,
    seed: Seed | None = None,
    where: str | None = None,
    columns: Names | None = None,
    threads: int | None = None,
    **recipe: Any,
) -> Table:
    """A row of figures for each combination of some settings, such as {"traps": [0, 5, 10]}.

    Each is of `n` levels, as in `keymaze sweep`.
    """
    if not isinstance(vary, Mapping) or not vary:
        raise TypeError('vary must give settings their values, as {"traps": [0, 5, 10]} does')
    count = optional_whole("n", n, least=1)
    chosen = options(recipe, n=count, seed=seed, where=where, columns=columns, threads=threads)
    table = _native.sweep([_axis(name, values) for name, values in vary.items()], chosen)
    return {name: _as_numbers(cells) for name, cells in table.items()}


def _axis(name: str, values: str | Iterable[Any]) -> str:
    if isinstance(values, str) or not isinstance(values, Iterable):
        values = [values]
    return f"{name}={','.join(setting(name, value) for value in values)}"


def _as_numbers(cells: NDArray[Any]) -> NDArray[Any]:
    """The values of a setting as numbers, if they all are."""
    if cells.dtype.kind != "U" or not all(cell.replace(".", "", 1).isdecimal() for cell in cells):
        return cells
    return cells.astype(float if any("." in cell for cell in cells) else int)


def _sample(stats: Any) -> _native.Sample:
    if isinstance(stats, str | os.PathLike):
        return _native.Sample.read(_inputs.existing(stats))
    is_selected, tries, seed = False, None, None
    if isinstance(stats, LevelSet):
        seed = stats.seed
        stats, is_selected, tries = stats.stats, stats._is_selected, stats._tries
    names = stats if isinstance(stats, Mapping) else getattr(stats, "columns", None)
    if names is None:
        kind = type(stats).__name__
        raise TypeError(f"a {kind} cannot be compared; give a LevelSet, a table or a path")
    columns = [(str(name), _cells(name, stats[name])) for name in names]
    return _native.Sample.of_columns(columns, is_selected, tries, seed)


def _cells(name: str, column: ArrayLike) -> NDArray[Any] | list[str] | list[bool | None]:
    cells = np.asarray(column)
    if cells.ndim != 1:
        raise ValueError(f"the column {name} has the shape {cells.shape}; give one cell a level")
    if cells.dtype.kind in "biuf":
        return cells if cells.dtype == bool else cells.astype(float)
    # An empty cell keeps its place, as the rows may be paired.
    found = [cell if _is_filled(cell) else None for cell in cells.tolist()]
    if any(isinstance(cell, str) for cell in found):
        return [cell if isinstance(cell, str) else "" for cell in found]
    if all(isinstance(cell, bool | None) for cell in found):
        return [None if cell is None else bool(cell) for cell in found]
    return np.array(found, float)


def _is_filled(cell: object) -> bool:
    return isinstance(cell, str | int) or (isinstance(cell, float) and not np.isnan(cell))
