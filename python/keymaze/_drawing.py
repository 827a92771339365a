"""Several levels in a notebook."""

from collections.abc import Sequence
from html import escape

from ._native import Level

MOST_SHOWN = 6


def gallery(title: str, levels: Sequence[Level]) -> str:
    """HTML with pictures of the first few `levels`."""
    shown = [levels[place] for place in range(min(len(levels), MOST_SHOWN))]
    pictures = "".join(level.svg() for level in shown)
    return (
        f'<p>{escape(title)}</p><div style="display:flex;flex-wrap:wrap;gap:8px">{pictures}</div>'
    )
