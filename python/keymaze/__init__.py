"""Generate key-and-door mazes, solve them exactly on every core, and train agents on them.

>>> import keymaze
>>> levels = keymaze.generate(100, seed=1, preset="dungeon")
>>> levels.grids.ndim, int(levels.stats["solvable"].sum())
(3, 100)
>>> bool(keymaze.score(levels, keymaze.solve(levels).routes)["won"].all())
True
"""

from importlib.util import find_spec

from . import _native
from ._files import read, write
from ._generate import generate, stream
from ._labels import Solutions, analyze, score, solve, values
from ._level_set import LevelSet, concat
from ._native import Level
from ._packs import Pack, pack
from ._replies import MOVES, MOVES_WITH_WAIT
from ._studies import compare, sweep
from ._tasks import Task, tasks
from ._warnings import KeymazeWarning

__all__ = [
    "COLUMNS",
    "MOVES",
    "MOVES_WITH_WAIT",
    "KeymazeWarning",
    "Level",
    "LevelSet",
    "Pack",
    "Solutions",
    "Task",
    "analyze",
    "compare",
    "concat",
    "generate",
    "pack",
    "read",
    "score",
    "solve",
    "stream",
    "sweep",
    "tasks",
    "values",
    "write",
]
__version__ = _native.VERSION

COLUMNS = dict(_native.columns())
"""The meaning of each column, by its name."""

if find_spec("gymnasium"):
    import gymnasium

    if "keymaze/Maze-v0" not in gymnasium.envs.registry:
        gymnasium.register(
            "keymaze/Maze-v0",
            entry_point="keymaze.env:MazeEnv",
            vector_entry_point="keymaze.env:MazeVectorEnv",
        )
