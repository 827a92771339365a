"""Python's values, as the options that a user would type."""

import math
import numbers
import os
from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Path: TypeAlias = str | os.PathLike[str]
Seed: TypeAlias = int | str | date
Names: TypeAlias = str | Iterable[str]
Shares: TypeAlias = str | Mapping[str, float]
Table: TypeAlias = dict[str, NDArray[Any]]
# A call's own options by name, and the settings of its recipe.
Options: TypeAlias = tuple[dict[str, str], list[tuple[str, str]]]

LARGEST = 2**63 - 1
MOST_KEYS = 16
MOST_THREADS = 4096


def whole(name: str, value: object, least: int = 0, most: int = LARGEST) -> int:
    """`value` as a whole number within limits. A float such as 1e6 is one."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    if not least <= int(value) <= most:
        raise ValueError(f"{name} must be from {least} to {most:,}, not {value}")
    return int(value)


def optional_whole(name: str, value: object, least: int = 0, most: int = LARGEST) -> int | None:
    """Like `whole`, for what may be left out."""
    return None if value is None else whole(name, value, least, most)


def optional_number(name: str, value: object) -> float | None:
    """`value` as a finite number, unless it is left out."""
    if value is None:
        return None
    if not isinstance(value, numbers.Real) or not math.isfinite(value):
        raise TypeError(f"{name} must be a finite number, not {value!r}")
    return float(value)


def flag(name: str, value: object) -> bool:
    """`value`, which must be true or false."""
    if not isinstance(value, bool | np.bool_):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def typed(name: str, value: object) -> str:
    """`value` as it is typed on the command line. A list has commas, and a dict `name=value`s."""
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, float | np.floating):
        return np.format_float_positional(value, trim="0")
    if isinstance(value, str | numbers.Integral | date):
        return str(value)
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return ",".join(f"{key}={typed(name, item)}" for key, item in value.items())
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return ",".join(typed(name, item) for item in value)
    raise TypeError(f"{name} cannot be a {type(value).__name__}; give text or a number")


def names(name: str, value: object) -> str:
    """Like `typed`, where None is an empty list."""
    return "" if value is None else typed(name, value)


def span(name: str, value: object, separator: str = "..") -> str:
    """Like `typed`, where a pair of amounts and a `range` are the two ends of a range."""
    if isinstance(value, range):
        if value.step != 1 or not value:
            raise ValueError(f"{name} cannot be {value}; give (low, high), with both included")
        value = (value.start, value.stop - 1)
    if isinstance(value, tuple | list) and len(value) == 2:
        return separator.join(typed(name, end) for end in value)
    return typed(name, value)


def setting(name: str, value: object) -> str:
    """The value of a recipe's setting as it is typed."""
    if name == "algorithm":
        return typed(name, value)
    return span(name, value, "x" if name == "size" else "..")


def options(recipe: Mapping[str, object] | None = None, /, **given: object) -> Options:
    """The options that are not None, and the settings of a `recipe`."""
    given["threads"] = optional_whole("threads", given.get("threads"), 1, MOST_THREADS)
    if isinstance(given.get("seed"), bool):
        raise TypeError("seed must be a whole number, a date or a word, not True or False")
    for name in ("where", "balance", "by"):
        if not isinstance(given.get(name), str | None):
            raise TypeError(f"{name} must be an expression as text, such as 'steps > 50'")
    settings = dict(recipe or {})
    given["config"] = settings.pop("config", None)
    return (
        {name: typed(name, value) for name, value in given.items() if value is not None},
        [(name, setting(name, value)) for name, value in settings.items() if value is not None],
    )
