"""Level packs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, overload

from . import _inputs, _native
from ._arguments import (
    Names,
    Path,
    Seed,
    flag,
    optional_number,
    optional_whole,
    options,
    span,
)
from ._drawing import gallery
from ._inputs import Levels
from ._labels import Objective
from ._native import Level


@dataclass(frozen=True)
class Pack(Sequence[Level]):
    """Solvable levels in playing order, each near its target and unlike the rest."""

    name: str
    seed: int
    by: str
    """The measure of the targets and values."""
    levels: list[Level]
    targets: list[float]
    values: list[float]
    missing: list[int]
    """The slots, from 1, for which no level was found."""

    def __len__(self) -> int:
        return len(self.levels)

    @overload
    def __getitem__(self, place: int) -> Level: ...
    @overload
    def __getitem__(self, place: slice) -> list[Level]: ...
    def __getitem__(self, place: int | slice) -> Level | list[Level]:
        return self.levels[place]

    def __repr__(self) -> str:
        return f"<keymaze.Pack {self.name!r}: {len(self):,} by {self.by}, seed {self.seed}>"

    def _repr_html_(self) -> str:
        return gallery(repr(self)[1:-1], self.levels)


def pack(
    n: int | None = None,
    *,
    seed: Seed | None = None,
    by: str | None = None,
    range: tuple[float, float] | str | None = None,
    curve: Literal["ramp", "waves", "flat"] | None = None,
    targets: Iterable[float] | None = None,
    tolerance: float | None = None,
    where: str | None = None,
    levels: Levels | None = None,
    as_given: bool = False,
    exclude: Levels | None = None,
    objective: Objective | None = None,
    min_layout_distance: float | None = None,
    min_route_distance: float | None = None,
    budget: int | None = None,
    name: str | None = None,
    output: Path | None = None,
    columns: Names | None = None,
    export: Names | None = None,
    force: bool = False,
    threads: int | None = None,
    **recipe: Any,
) -> Pack:
    """Builds the pack that `keymaze pack` does, from a `recipe` or from given `levels`.

    It is written to a folder only if `output` names one. A slot that stays empty is a warning.
    """
    chosen = options(
        recipe,
        n=optional_whole("n", n, least=1),
        seed=seed,
        by=by,
        range=None if range is None else span("range", range),
        curve=curve,
        targets=targets,
        tolerance=optional_number("tolerance", tolerance),
        where=where,
        as_given=flag("as_given", as_given),
        objective=objective,
        min_layout_distance=min_layout_distance,
        min_route_distance=min_route_distance,
        budget=optional_whole("budget", budget),
        name=name,
        output=output,
        columns=columns,
        export=export,
        force=flag("force", force),
        threads=threads,
    )
    return Pack(**_native.pack(chosen, _inputs.optional(levels), _inputs.optional(exclude)))
