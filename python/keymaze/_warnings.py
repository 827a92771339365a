"""Warnings that point at the user's own line."""

import inspect
import warnings


class KeymazeWarning(UserWarning):
    """Something that a call skipped, or that may change what you make of its result."""


def warn(message: str) -> None:
    """Warns in the name of the nearest caller outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, KeymazeWarning, stacklevel=level)
