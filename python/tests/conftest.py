import os
import subprocess
from collections import deque

import keymaze
import numpy as np
import pytest

WAYS = [(0, 1), (-1, 0), (1, 0), (0, -1)]


class Oracle:
    """The game again, from its rules alone: search over (x, y, keys held) on tile codes."""

    def __init__(self, grid, passable=False):
        self.grid, self.passable = grid.tolist(), passable
        squares = [(x, y) for y, row in enumerate(self.grid) for x in range(len(row))]
        self.keys = [(x, y) for x, y in squares if 6 <= self.grid[y][x] <= 11]
        self.start = next((x, y, frozenset()) for x, y in squares if self.grid[y][x] == 4)

    def enter(self, x, y, held):
        if not (0 <= y < len(self.grid) and 0 <= x < len(self.grid[0])):
            return None
        code = self.grid[y][x]
        is_locked = code >= 12 and all(self.grid[ky][kx] != code - 5 for kx, ky in held)
        is_closed = code == 5 and len(held) < len(self.keys) and not self.passable
        if code in (1, 2, 3) or is_locked or is_closed:
            return None
        return x, y, held | {(x, y)} if (x, y) in self.keys else held

    def move(self, state, action):
        return self.enter(state[0] + WAYS[action][0], state[1] + WAYS[action][1], state[2])

    def to_go(self, state):
        queue, seen = deque([(state, 0)] if state else []), {state, None}
        while queue:
            (x, y, held), steps = state, _ = queue.popleft()
            if self.grid[y][x] == 5 and len(held) == len(self.keys):
                return steps
            for following in {self.move(state, action) for action in range(4)} - seen:
                seen.add(following)
                queue.append((following, steps + 1))
        return -1

    def best_moves(self, state):
        steps = self.to_go(state)
        return [steps > 0 and self.to_go(self.move(state, way)) == steps - 1 for way in range(4)]


@pytest.fixture
def oracle():
    return Oracle


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    """Runs the `keymaze` command that $KEYMAZE names."""
    if "KEYMAZE" not in os.environ:
        pytest.skip("set KEYMAZE to the keymaze command")

    def run(*words, check=True):
        line = [os.environ["KEYMAZE"], *words]
        return subprocess.run(line, check=check, capture_output=True, text=True).stdout

    return run


@pytest.fixture(scope="session")
def mixes():
    """Seeded random levels with every mechanic, as a LevelSet in which each has its own rules."""
    random = np.random.default_rng(1)
    count = 300
    grids = random.choice([0, 0, 0, 0, 1, 17], (count, 20))
    pieces = [2, 5, 6, 6, 7, 12, 17, 17, 18, 19, 20, 21, 22, 22, 23, 24, 25, 26, 27, 28, 28]
    for grid in grids:
        grid[:7] = [4, 5, *random.choice(pieces, 5, replace=False)]
        random.shuffle(grid)
    keys = np.isin(grids, [6, 7]).sum(axis=1)
    return keymaze.LevelSet(
        grids.reshape(count, 4, 5),
        mechanics="exits",
        keys_needed=random.integers(-1, keys + 1),
        chaser_speed=random.integers(1, 3, count),
    )
