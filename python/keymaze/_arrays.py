"""Arrays of any integer type and order, as the stacks that the library reads."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def _stack(name: str, given: ArrayLike) -> NDArray[Any]:
    try:
        array = np.asarray(given)
    except ValueError as error:
        raise ValueError(f"the rows of {name} differ in length; make them agree") from error
    if array.dtype.kind not in "iu":
        fix = "round them, and use .astype(int)" if array.dtype.kind == "f" else "give integers"
        raise TypeError(f"{name} must hold integers, not {array.dtype}; {fix}")
    if array.ndim not in (2, 3):
        raise ValueError(
            f"{name} has the shape {array.shape}; give (height, width) or (n, height, width), with"
            " a number for each square (argmax makes that of one-hot planes)"
        )
    return array if array.ndim == 3 else array[np.newaxis]


def _narrowed(array: NDArray[Any], dtype: type[Any], unfit: int) -> NDArray[Any]:
    """A number that `dtype` cannot hold becomes `unfit`, and does not wrap round to a valid one."""
    if array.dtype == dtype:
        return np.require(array, requirements=["C", "A", "E"])
    narrow = np.array(array, dtype=dtype, order="C")
    narrow[narrow != array] = unfit
    return narrow


def codes(grids: ArrayLike) -> NDArray[np.uint8]:
    """One grid of tile codes or several, as a stack. It is a copy only if it has to be."""
    return _narrowed(_stack("grids", grids), np.uint8, unfit=255)


def per_level(name: str, given: ArrayLike, count: int, least: int, most: int) -> NDArray[np.int8]:
    """A number for each of so many levels, from one for them all or one for each."""
    array = np.asarray(given)
    if array.dtype.kind not in "iu" and array.size:
        raise TypeError(f"{name} must be a whole number, or one for each grid, not {given!r}")
    if array.shape not in ((), (count,)):
        raise ValueError(f"{name} has the shape {array.shape}; give one number, or {count:,}")
    if (unfit := array[(array < least) | (array > most)]).size:
        raise ValueError(f"{name} must be from {least} to {most}, not {unfit[0]}")
    return np.broadcast_to(array, count).astype(np.int8)


def costs(given: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.uint16]:
    """The costs of a stack of this `shape`."""
    array = _stack("costs", given)
    if array.shape != shape:
        raise ValueError(f"costs has the shape {array.shape}; give that of the grids, {shape}")
    return _narrowed(array, np.uint16, unfit=0)
