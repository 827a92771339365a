#!/usr/bin/env python3
"""The Python package beside the command, mazelib and MiniGrid, on one core and in one run."""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import gymnasium
import keymaze
import minigrid  # noqa: F401  (It registers its environments.)
import numpy as np
from mazelib import Maze
from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator
from mazelib.solve.BacktrackingSolver import BacktrackingSolver
from mazelib.solve.ShortestPath import ShortestPath

ROUNDS = 5
# A perfect maze of 10x7 cells with a start and an end, which is what mazelib makes.
PLAIN = {"size": "21x15", "border": True, "braid": 0, "keys": 0, "traps": 0, "enemies": 0}
# It does some work, and tells how many levels or steps that was.
Work = Callable[[], int]


def row(name: str, ours: Work, peer: Work) -> None:
    """Prints the pace of both. They take turns, so that both meet the same noise."""

    def pace(work: Work) -> float:
        start = time.perf_counter()
        return work() / (time.perf_counter() - start)

    pairs = [(pace(ours), pace(peer)) for _ in range(ROUNDS)]
    first, second = (statistics.median(side) for side in zip(*pairs, strict=True))
    ratio = statistics.median(a / b for a, b in pairs)
    print(f"| {name} | {first:,.0f} | {second:,.0f} | {ratio:,.2f}x |", flush=True)


def package(count: int, **options: Any) -> int:
    """Makes levels, with the arrays of their statistics."""
    return len(keymaze.generate(count, seed=1, threads=1, **options).stats["index"])


def command(binary: str, count: int, *flags: str) -> int:
    """Makes the same levels into a folder."""
    with tempfile.TemporaryDirectory() as folder:
        line = ["generate", "-q", "--seed", "1", "--threads", "1", "--keep", str(count)]
        subprocess.run([binary, *line, *flags, "-o", f"{folder}/run"], check=True)
    return count


def mazelib(solver: Callable[[], Any], count: int) -> int:
    """Makes and solves mazes."""
    for seed in range(count):
        maze = Maze(seed)
        maze.generator, maze.solver = BacktrackingGenerator(7, 10), solver()
        maze.generate()
        maze.generate_entrances(False, False)
        maze.solve()
    return count


def steps(envs: gymnasium.vector.VectorEnv[Any, Any, Any], turns: int, skill: float = 0) -> int:
    """Plays at random, or makes the best move with the chance `skill`."""
    random, (_, infos) = np.random.default_rng(1), envs.reset(seed=1)
    shape = (turns, envs.num_envs)
    moves = random.integers(int(getattr(envs.single_action_space, "n", 0)), size=shape)
    for actions, is_skilled in zip(moves, random.random(shape) < skill, strict=True):
        best = infos["optimal_moves"].argmax(1) if skill else actions
        infos = envs.step(np.where(is_skilled, best, actions))[4]
    return turns * envs.num_envs


def minigrid_steps(turns: int) -> int:
    """Plays one game at random, which is MiniGrid's quickest way."""
    env = gymnasium.make("MiniGrid-DoorKey-16x16-v0", disable_env_checker=True)
    env.reset(seed=1)
    for action in np.random.default_rng(1).integers(7, size=turns).tolist():
        if any(env.step(action)[2:4]):
            env.reset()
    return turns


def megabytes(line: str) -> float:
    """The peak resident memory of a Python that imports keymaze and runs `line`, on Linux."""
    script = f"import keymaze\n{line}\nprint(open('/proc/self/status').read().split('VmHWM:')[1])"
    return int(subprocess.check_output([sys.executable, "-c", script]).split()[0]) * 1024 / 1e6


def main() -> None:
    """Prints the tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="a release build of the command")
    run = partial(command, parser.parse_args().binary)

    print("| work, and its peer | a second | peer | ratio |\n| --- | --- | --- | --- |")
    row("`generate`; the command", partial(package, 200_000), partial(run, 200_000))
    row(
        "the same with two columns; the command with no dump",
        partial(package, 300_000, columns="index,steps"),
        partial(run, 300_000, "--columns", "index,steps", "--no-levels"),
    )
    mazes = partial(package, 100_000, columns="index,route", **PLAIN)
    for solver in [ShortestPath, BacktrackingSolver]:
        row(
            f"a 21x15 maze and its route; mazelib's `{solver.__name__}`",
            mazes,
            partial(mazelib, solver, 300),
        )
    for name, games, skill, options in [
        ("1,024 games at random", 1024, 0, {}),
        ("the same, egocentric", 1024, 0, {"observation": "egocentric"}),
        ("the same, with best moves", 1024, 1, {"observation": "egocentric"}),
        ("64 games at random", 64, 0, {}),
    ]:
        envs = gymnasium.make_vec("keymaze/Maze-v0", games, **dict[str, Any](options))
        ours = partial(steps, envs, 2_000_000 // games, skill)
        row(f"steps of {name}; MiniGrid", ours, partial(minigrid_steps, 5_000))

    print("\n| memory beyond that of `import keymaze` | MB |\n| --- | --- |")
    for line in [
        "keymaze.generate(1_000_000)",
        "keymaze.generate(1_000_000, columns='steps').stats",
        "keymaze.generate(1_000_000).stats",
        "for batch in keymaze.stream(10_000_000): batch.stats",
    ]:
        print(f"| `{line}` | {megabytes(line) - megabytes(''):.0f} |", flush=True)


if __name__ == "__main__":
    main()
