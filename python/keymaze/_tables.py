"""A set's stats, when its levels are changed or joined to others."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import Table, options

_COLUMNS = dict(_native.columns())
_VALIDITY = ("valid", "error")
# These tell where a level came from, and so cannot be measured again.
_ORIGIN = {"index", "name", "file", "algorithm", "braid", "split", "searched", "chapter"}
_MEASURES = _COLUMNS.keys() - _ORIGIN | set(_VALIDITY)
_NEW = -1


def remeasured(
    table: Table, before: NDArray[np.uint64], now: NDArray[np.uint64], batch: _native.Batch
) -> Table:
    """The `table` of levels with the fingerprints `before`, for the `batch` that they are `now`."""
    rows = _earlier_rows(before, now)
    is_new = rows == _NEW
    rows[is_new] = len(before) + np.arange(is_new.sum())
    fresh = _measured(batch, table)

    def column(name: str, cells: ArrayLike) -> NDArray[Any]:
        if name in _MEASURES:
            return fresh[name]
        if is_new.any():
            added = fresh[name][is_new] if name in fresh else _blank(cells, int(is_new.sum()))
            cells = np.concatenate([cells, added])
        return np.asarray(cells)[rows]

    validity = {} if fresh["valid"].all() else {name: fresh[name] for name in _VALIDITY}
    return {name: column(name, cells) for name, cells in table.items()} | validity


def joined(tables: Sequence[Table], batches: Sequence[_native.Batch], sizes: list[int]) -> Table:
    """The rows of all the `tables`, each of which gets the columns that only others have."""
    samples = {name: cells for table in tables for name, cells in table.items()}
    pieces: dict[str, list[NDArray[Any]]] = {name: [] for name in samples}
    for table, batch, size in zip(tables, batches, sizes, strict=True):
        missing = samples.keys() - table.keys()
        whole = _measured(batch, missing) | table if missing else table
        for name, sample in samples.items():
            pieces[name].append(whole[name] if name in whole else _blank(sample, size))
    return {name: np.concatenate(cells) for name, cells in pieces.items()}


def shared_by_parts(keys: NDArray[Any], parts: NDArray[Any]) -> int:
    """How many of the `keys` are in more than one of the `parts`."""
    pairs = set(zip(keys.tolist(), parts.tolist(), strict=True))
    labelled = [key for key, part in pairs if key and part]
    return int((np.unique(labelled, return_counts=True)[1] > 1).sum())


def _measured(batch: _native.Batch, names: Iterable[str]) -> Table:
    known = [name for name in names if name in _COLUMNS]
    return _native.analyze(batch, options(columns=known or "index"))


def _blank(like: ArrayLike, count: int) -> NDArray[Any]:
    return np.full(count, np.nan if np.asarray(like).dtype.kind in "biuf" else "")


def _earlier_rows(before: NDArray[np.uint64], now: NDArray[np.uint64]) -> NDArray[np.intp]:
    """The row that each level had, also if it was moved or else edited where it lay."""
    row_of = {fingerprint: row for row, fingerprint in enumerate(before.tolist())}
    rows = np.array([row_of.get(fingerprint, _NEW) for fingerprint in now.tolist()], np.intp)
    if len(before) != len(now):
        return rows
    places = np.arange(len(now))
    has_moved = (rows != _NEW) & (before != now)
    was_edited = (rows == _NEW) & ~np.isin(places, rows[has_moved])
    return np.where((before == now) | was_edited, places, rows)
