"""Whatever a model gave as its routes, as text for the library to read."""

import numbers
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Routes: TypeAlias = str | NDArray[Any] | Iterable[object] | None

MOVES = "DLRU"
"""The letter of each action: 0 is down, 1 left, 2 right and 3 up."""
MOVES_WITH_WAIT = MOVES + "W"
"""The same on levels with patrols or chasers, where 4 is to wait."""


def replies(routes: Routes) -> list[str | None]:
    """The text of each route, or None where there is none.

    No route is an error, whatever it holds. Only what cannot be a list of routes is.
    """
    if isinstance(routes, str | bytes | Mapping) or not isinstance(routes, Iterable):
        return [_reply(routes)]
    if hasattr(routes, "__array__") and hasattr(routes, "shape"):
        array = np.asarray(routes)
        if array.ndim == 2 and array.dtype.kind in "iuf":
            return list(_spelt(array))
        routes = np.atleast_1d(array)
    items = list(routes)
    if items and all(_is_whole(item) and item in range(-1, len(MOVES_WITH_WAIT)) for item in items):
        raise TypeError(
            'these are the actions of one route; give a list of routes such as "RD" or [2, 0]'
        )
    return [_reply(item) for item in items]


def _reply(route: object) -> str | None:
    if isinstance(route, str):
        # Half of a surrogate pair is no text to Rust.
        return route.encode(errors="replace").decode()
    if isinstance(route, bytes):
        return route.decode(errors="replace")
    if _is_missing(route):
        return None
    if isinstance(route, Mapping):
        return _reply(route["content"] if "content" in route else str(route))
    if hasattr(route, "content"):  # A chat message, as a client library returns it.
        return _reply(route.content)
    items = _plain(route)
    if not isinstance(items, list):
        # The address in an object's text could pass for moves.
        return str(items) if isinstance(items, numbers.Number) else f"{type(items).__name__}?"
    if all(map(_is_whole, items)):
        return _spelt(np.array([items], object))[0]
    return _reply(items[-1] if isinstance(items[-1], Mapping) else str(items))


def _is_missing(value: object) -> bool:
    """None, or what NumPy and pandas have in its place."""
    return not isinstance(value, Iterable) and str(value) in ("None", "nan", "<NA>")


def _is_whole(value: object) -> bool:
    return isinstance(value, numbers.Integral) and not isinstance(value, bool)


def _plain(value: Any) -> object:
    """With lists and numbers in place of arrays, tensors and tuples, which print as they read."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        return value
    return [_plain(item) for item in value]


def _spelt(actions: NDArray[Any]) -> list[str]:
    """The letters of each row. A number that is no action is a `?`, which no route can hold."""
    if actions.size == 0:
        return [""] * len(actions)
    if actions.dtype.kind == "f":
        raise TypeError("actions must be a row of integers for each route; take argmax of scores")
    letters = np.full(actions.shape, ord("?"), np.uint8)
    for action, letter in enumerate(MOVES_WITH_WAIT):
        letters[actions == action] = ord(letter)
    letters[np.logical_or.accumulate(actions == -1, axis=1)] = 0
    rows = [row.decode() for row in letters.view(f"S{actions.shape[1]}").ravel().tolist()]
    # With no other letter beside it, a W could be read as west.
    return [row if row.strip("W") else "wait " * len(row) for row in rows]
