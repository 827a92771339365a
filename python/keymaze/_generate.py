"""Making levels."""

from collections.abc import Iterable, Iterator
from typing import Any

from . import _inputs, _native
from ._arguments import (
    LARGEST,
    Names,
    Options,
    Seed,
    Shares,
    flag,
    optional_whole,
    options,
    whole,
)
from ._inputs import Levels
from ._level_set import LevelSet

_ENDLESS = LARGEST // 2


def _run_options(
    n: int,
    *,
    seed: Seed | None = None,
    where: str | None = None,
    columns: Names | None = None,
    balance: str | None = None,
    bins: int | Iterable[float] | None = None,
    split: Shares | None = None,
    split_by: str | None = None,
    unique: bool = False,
    include_unsolvable: bool = False,
    first_index: int | None = None,
    max_candidates: int | None = None,
    threads: int | None = None,
    **recipe: Any,
) -> Options:
    return options(
        recipe,
        n=whole("n", n, least=1),
        seed=seed,
        where=where,
        columns=columns,
        balance=balance,
        bins=bins,
        split=split,
        split_by=split_by,
        unique=flag("unique", unique),
        include_unsolvable=flag("include_unsolvable", include_unsolvable),
        first_index=optional_whole("first_index", first_index),
        max_candidates=optional_whole("max_candidates", max_candidates, least=1),
        threads=threads,
    )


def generate(
    n: int,
    *,
    seed: Seed | None = None,
    preset: str | None = None,
    where: str | None = None,
    columns: Names | None = None,
    balance: str | None = None,
    bins: int | Iterable[float] | None = None,
    split: Shares | None = None,
    exclude: Levels | None = None,
    **more: Any,
) -> LevelSet:
    """Makes `n` solvable levels: those that `keymaze generate --keep n` keeps.

    `where` is an expression that they must meet, and `columns` those of their stats. With
    `balance`, each of the `bins` of that measure gets as many. `split` gives each a part, as
    {"train": 80, "test": 20} does. No level is among those to `exclude`.

    `more` takes `unique`, `include_unsolvable`, `split_by`, `first_index`, `max_candidates` and
    `threads`, a recipe's file as `config`, and any setting, such as size=(21, 21) or keys=(2, 4).
    """
    chosen = {"where": where, "columns": columns, "balance": balance, "bins": bins, "split": split}
    more |= chosen | {"seed": seed, "preset": preset}
    parts = _native.generate(_run_options(n, **more), _inputs.optional(exclude))
    return LevelSet._of(parts, _selects(more, exclude))


def stream(
    n: int | None = None, *, batch_size: int = 10_000, exclude: Levels | None = None, **more: Any
) -> Iterator[LevelSet]:
    """The levels of `generate(n, ...)`, `batch_size` at a time. Without `n` it never ends.

    The next batch is made while you work on one.
    """
    if n is None and more.get("balance") is not None:
        raise ValueError("a balanced set needs n, the number of levels to share out")
    run = _run_options(_ENDLESS if n is None else n, **more)
    size = whole("batch_size", batch_size, least=1)
    return _batches(_native.Stream(run, _inputs.optional(exclude), size), _selects(more, exclude))


def _selects(chosen: dict[str, Any], exclude: Levels | None) -> bool:
    """Whether a run may drop some of the levels that it tries."""
    has_filter = exclude is not None or any(map(chosen.get, ["where", "balance", "unique"]))
    return has_filter or not chosen.get("include_unsolvable")


def _batches(run: _native.Stream, is_selected: bool) -> Iterator[LevelSet]:
    try:
        while (parts := run.next_batch()) is not None:
            yield LevelSet._of(parts, is_selected)
    finally:
        run.close()
