"""Levels as tasks for a language model."""

import json
from typing import TypedDict

from . import _inputs, _native
from ._arguments import options
from ._inputs import Levels


class Task(TypedDict):
    """One level as a row for a benchmark. Show a model its `prompt`, and nothing else."""

    id: str
    prompt: str
    answer: str
    """A best route, or "impossible"."""
    par: int
    """That route's steps, cost or exposure, or -1."""
    split: str
    """The level's own label, or ""."""
    level: str
    """The level as level text, for `score`."""


def tasks(levels: Levels, *, threads: int | None = None) -> list[Task]:
    """A row for each level, as `--export tasks` writes it.

    `datasets.Dataset.from_list` and `pandas.DataFrame` take the rows, and so does `score`, in place
    of their levels.
    """
    rows = _native.tasks(_inputs.labelled(levels), options(threads=threads))
    return [json.loads(row) for row in rows]
