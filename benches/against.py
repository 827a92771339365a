#!/usr/bin/env python3
"""Compares this checkout with an earlier commit: the cold release build, then the command's speed."""

import argparse
import os
import re
import resource
import shlex
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SCATTER = "--algorithm scatter --walls 25% --traps 5% --enemies 0 --keys 5"
GENERATE = "generate --seed 1 --threads 1 -o run"
LEAN = f"{GENERATE} --columns index,solvable,steps --no-levels"

# Levels for the work to read, each made once by the earlier binary.
INPUTS = [
    "generate --seed 1 --keep 15000 -o small",
    f"generate --seed 1 --keep 1 {SCATTER} --terrain 30% --size 1024x1024 -o large",
]


@dataclass
class Work:
    """A command line that takes a few tenths of a second on one core."""

    name: str
    line: str
    kernel: str = ""


WORK = [
    Work("step count", f"{LEAN} {SCATTER} -n 200000"),
    Work("step count, `avx2`", f"{LEAN} {SCATTER} -n 200000", "avx2"),
    Work("step count, `portable`", f"{LEAN} {SCATTER} -n 100000", "portable"),
    Work("step count, braided mazes", f"{LEAN} --braid 100% --traps 0 --keys 5 -n 50000"),
    Work("step count, 64x64", f"{LEAN} {SCATTER} --size 64x64 -n 3000"),
    Work("default columns and dump", f"{GENERATE} {SCATTER} -n 50000"),
    Work("the default preset", f"{GENERATE} -n 25000"),
    Work("dungeons", f"{GENERATE} --preset dungeon -n 1500"),
    Work("`cheapest`", f"{GENERATE} --preset swamp --columns cheapest_cost --no-levels -n 8000"),
    Work("`analyze`", "analyze small --threads 1"),
    Work("`filter`", "filter small --threads 1 --where 'steps > 50' --sort difficulty"),
    Work("`stats`", "stats small --group-by keys --correlate"),
    Work("`solve`, 1024x1024", "solve large --json --objective cheapest"),
    Work("`pack`", "pack --seed 1 --threads 1 -n 50 --range 10..90 -o run"),
    Work("`evolve`", "evolve --seed 1 --threads 1 -n 2 --maximize steps --budget 50000"),
]

Measure = Callable[[Path, Work, Path], float]


def cpu_seconds() -> float:
    """The processor time of all the child processes that have ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def build(name: str, source: Path, target: Path) -> Path:
    """Builds into the new folder `target`, prints the times as a row, and gives the binary."""
    subprocess.run(["cargo", "fetch", "--quiet", "--locked"], cwd=source, check=True)
    command = ["cargo", "build", "--quiet", "--locked", "--release", "--target-dir", str(target)]
    clock, cpu = time.monotonic(), cpu_seconds()
    subprocess.run(command, cwd=source, check=True)
    clock, cpu = time.monotonic() - clock, cpu_seconds() - cpu
    print(f"| {name} | {clock:.0f} | {cpu:.0f} |", flush=True)
    return target / "release" / "keymaze"


def build_both(commit: str, folder: Path) -> list[Path]:
    """The binaries of `commit` and of the checkout, built one after the other."""
    source = folder / "source"
    source.mkdir()
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=source, check=True)
    print("| cold release build | seconds | processor seconds |\n| --- | --- | --- |")
    binaries = [build(commit, source, folder / "before"), build("checkout", ROOT, folder / "after")]
    print()
    return binaries


def run(program: list[str], work: Work, folder: Path) -> str:
    """Runs `work` in `folder`, and gives its stderr."""
    shutil.rmtree(folder / "run", ignore_errors=True)
    ran = subprocess.run(
        program + shlex.split(work.line),
        cwd=folder,
        env=os.environ | {"KEYMAZE_KERNEL": work.kernel},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        check=False,
    )
    if ran.returncode != 0:
        raise SystemExit(f"{program[-1]} {work.line}\n{ran.stderr}")
    return ran.stderr


def milliseconds(binary: Path, work: Work, folder: Path) -> float:
    """The processor time that `work` takes."""
    start = cpu_seconds()
    run([str(binary)], work, folder)
    return (cpu_seconds() - start) * 1e3


def instructions(binary: Path, work: Work, folder: Path) -> float:
    """The millions of instructions that `work` takes, which a busy machine does not change."""
    valgrind = ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=counts"]
    counts = re.findall(r"I\s+refs:\s+([\d,]+)", run([*valgrind, str(binary)], work, folder))
    return int(counts[0].replace(",", "")) / 1e6


def compare(binaries: list[Path], measure: Measure, rounds: int, folder: Path) -> None:
    """Prints a row for each work. The binaries take turns, so that both meet the same noise."""
    before, after = binaries
    for line in INPUTS:
        run([str(before)], Work("input", line), folder)
    cpu = Path("/proc/cpuinfo")
    kernels = ["", "portable", *(cpu.read_text().split() if cpu.exists() else [])]
    print("| work | before | after | after / before |\n| --- | --- | --- | --- |")
    for work in WORK:
        if work.kernel not in kernels:
            continue
        pairs = [
            (measure(before, work, folder), measure(after, work, folder)) for _ in range(rounds)
        ]
        old, new = (statistics.median(side) for side in zip(*pairs, strict=True))
        ratio = statistics.median(new / old for old, new in pairs)
        print(f"| {work.name} | {old:.0f} | {new:.0f} | {ratio:.3f} |", flush=True)


def main() -> None:
    """Reads the arguments and prints the tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    sides = parser.add_mutually_exclusive_group(required=True)
    sides.add_argument("commit", nargs="?", help="the commit to build beside the checkout")
    sides.add_argument(
        "--binaries", nargs=2, type=Path, metavar=("BEFORE", "AFTER"), help="build nothing"
    )
    parser.add_argument("--rounds", type=int, default=11, help="turns for each binary")
    parser.add_argument(
        "--instructions",
        action="store_true",
        help="count millions of instructions with valgrind, in place of processor milliseconds",
    )
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if args.binaries:
            binaries = [binary.resolve() for binary in args.binaries]
        else:
            binaries = build_both(args.commit, folder)
        if args.instructions:
            compare(binaries, instructions, 1, folder)
        else:
            compare(binaries, milliseconds, args.rounds, folder)


if __name__ == "__main__":
    main()
