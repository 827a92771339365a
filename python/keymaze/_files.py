"""Levels in files."""

import os
from collections.abc import Iterable, Mapping

from . import _inputs, _native
from ._arguments import Names, Path, flag, options, typed
from ._inputs import Levels
from ._native import Level


def read(
    source: Path,
    *,
    format: str | None = None,
    legend: str | Mapping[str, str] | None = None,
    mechanics: Names | None = None,
    spaces: str | None = None,
    tile_width: int | None = None,
    grid_field: str | None = None,
    pad: str | None = None,
    ends_at_gaps: bool = False,
    start_at: tuple[int, int] | None = None,
    door_at: tuple[int, int] | None = None,
    key_at: Iterable[tuple[int, int]] = (),
    closed_door: str | None = None,
    fields: str | Mapping[str, str] | None = None,
    origin: str | None = None,
    skip_invalid: bool = False,
) -> list[Level]:
    """The levels in a file of any format, a folder, a run or a pack, or in text of several lines.

    The options are the command's flags for reading, such as legend={"X": "wall", "@": "start"}.
    """
    if not isinstance(source, str | os.PathLike):
        raise TypeError(f"source cannot be a {type(source).__name__}; give a path, or text")
    chosen = options(
        format=format,
        legend=legend,
        mechanics=mechanics,
        spaces=spaces,
        tile_width=tile_width,
        grid_field=grid_field,
        pad=pad,
        ends_at_gaps=flag("ends_at_gaps", ends_at_gaps),
        start_at=start_at,
        door_at=door_at,
        key_at=";".join(typed("key_at", position) for position in key_at),
        closed_door=closed_door,
        fields=fields,
        origin=origin,
        skip_invalid=flag("skip_invalid", skip_invalid),
    )
    if isinstance(source, str) and "\n" in source:
        return _native.Batch.read(source, None, chosen).levels()
    return _native.Batch.read(None, _inputs.existing(source), chosen).levels()


def write(
    levels: Levels,
    path: Path,
    format: str | None = None,
    *,
    legend: str | Mapping[str, str] | None = None,
    name: str | None = None,
    like: Path | None = None,
    accept_losses: bool = False,
    tileset: Path | None = None,
    route: bool = False,
    force: bool = False,
) -> None:
    """Writes the levels as `keymaze convert` does, in `format` or that of the path's extension.

    What the format cannot hold is a warning. If the class of `like` would change an answer, that
    is an error without `accept_losses`. Without `force`, no file is replaced.
    """
    chosen = options(
        format=format,
        legend=legend,
        name=name,
        like=like,
        accept_losses=flag("accept_losses", accept_losses),
        tileset=tileset,
        route=flag("route", route),
        force=flag("force", force),
    )
    _native.write(_inputs.labelled(levels), os.fspath(path), chosen)
