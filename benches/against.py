#!/usr/bin/env python3
"""Compares this checkout with an earlier commit: the cold release build, then the command's speed."""

import argparse
import hashlib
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
GENERATE = "generate -q --seed 1 --threads 1 -o run"
LEAN = f"{GENERATE} --columns index,solvable,steps --no-levels"
FIRST_COLUMNS = (ROOT / "tests/commands/stored/stats.csv").read_text().splitlines()[0]

# Levels for the work to read, each made once by the earlier binary.
INPUTS = [
    "generate --seed 1 --keep 50000 -o small",
    "convert small --to jsonl -o small.jsonl",
    f"generate --seed 1 --keep 1 {SCATTER} --terrain 30% --size 1024x1024 -o large",
]
# What both binaries must write alike, besides their standard output.
OUTPUTS = ["run/levels.txt", "run/stats.csv"]


@dataclass
class Work:
    """A command line that takes about a second on one core, and the levels that it handles."""

    name: str
    line: str
    levels: int = 1
    kernel: str = ""


def batch(name: str, line: str, levels: int, kernel: str = "") -> Work:
    """A run of so many levels."""
    return Work(name, f"{line} -n {levels}", levels, kernel)


WORK = [
    batch("`dungeon`", f"{GENERATE} --preset dungeon", 5_000),
    batch("`labyrinth`", f"{GENERATE} --preset labyrinth", 10_000),
    batch("`caves`", f"{GENERATE} --preset caves", 15_000),
    batch("`swamp`", f"{GENERATE} --preset swamp", 20_000),
    batch("`minefield`", f"{GENERATE} --preset minefield", 20_000),
    batch("`classic`", GENERATE, 60_000),
    batch("`scatter`", f"{GENERATE} --preset scatter", 100_000),
    batch("`classic`, 21x21", f"{GENERATE} --size 21x21", 30_000),
    batch("`classic`, 63x63", f"{GENERATE} --size 63x63 --traps 4", 2_000),
    batch("`classic`, the first 42 columns", f"{GENERATE} --columns {FIRST_COLUMNS}", 2_000),
    batch("three columns, no dump", f"{LEAN} {SCATTER}", 300_000),
    batch("the same, `avx2`", f"{LEAN} {SCATTER}", 300_000, "avx2"),
    batch("the same, `portable`", f"{LEAN} {SCATTER}", 100_000, "portable"),
    batch("the same, 64x64", f"{LEAN} {SCATTER} --size 64x64", 5_000),
    batch("`cheapest_cost`", f"{GENERATE} --preset swamp --columns cheapest_cost", 10_000),
    Work("`analyze`, level text", "analyze -q small --threads 1", 50_000),
    Work("`analyze`, JSON Lines", "analyze -q small.jsonl --threads 1", 50_000),
    Work("`filter --sort`", "filter -q small --threads 1 --sort difficulty", 50_000),
    Work("`stats`", "stats small --group-by keys --correlate", 50_000),
    Work("`solve`, 1024x1024", "solve large --json --objective cheapest"),
    Work("`pack`", "pack -q --seed 1 --threads 1 -n 50 --range 10..90 -o run", 50),
    Work("`evolve`", "evolve -q --seed 1 --threads 1 -n 2 --maximize steps --budget 200000", 2),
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
    """Runs `work` in `folder`, with its output going to the file `stdout`, and gives its stderr."""
    shutil.rmtree(folder / "run", ignore_errors=True)
    with (folder / "stdout").open("wb") as stdout:
        ran = subprocess.run(
            program + shlex.split(work.line),
            cwd=folder,
            env=os.environ | {"KEYMAZE_KERNEL": work.kernel},
            stdout=stdout,
            stderr=subprocess.PIPE,
            text=True,
            check=False,
        )
    if ran.returncode != 0:
        raise SystemExit(f"{program[-1]} {work.line}\n{ran.stderr}")
    return ran.stderr


def output_hash(binary: Path, work: Work, folder: Path) -> str:
    """A hash of the levels and rows that `work` writes."""
    run([str(binary)], work, folder)
    files = [folder / name for name in ["stdout", *OUTPUTS]]
    return hashlib.sha256(b"".join(f.read_bytes() for f in files if f.exists())).hexdigest()


def microseconds(binary: Path, work: Work, folder: Path) -> float:
    """The processor time that `work` takes."""
    start = cpu_seconds()
    run([str(binary)], work, folder)
    return (cpu_seconds() - start) * 1e6


def instructions(binary: Path, work: Work, folder: Path) -> float:
    """The thousands of instructions that `work` takes, which a busy machine does not change."""
    valgrind = ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=counts"]
    counts = re.findall(r"I\s+refs:\s+([\d,]+)", run([*valgrind, str(binary)], work, folder))
    return int(counts[0].replace(",", "")) / 1e3


def compare(
    binaries: list[Path], works: list[Work], measure: Measure, rounds: int, folder: Path
) -> None:
    """Prints a row for each work. The binaries take turns, so that both meet the same noise."""
    before, after = binaries
    if any("small" in work.line or "large" in work.line for work in works):
        for line in INPUTS:
            run([str(before)], Work("input", line), folder)
    cpu = Path("/proc/cpuinfo")
    kernels = ["", "portable", *(cpu.read_text().split() if cpu.exists() else [])]
    print("| work, for one level | before | after | gain |\n| --- | --- | --- | --- |")
    for work in (work for work in works if work.kernel in kernels):
        if output_hash(before, work, folder) != output_hash(after, work, folder):
            raise SystemExit(f"the two binaries write other bytes for: {work.line}")
        pairs = [
            (measure(before, work, folder), measure(after, work, folder)) for _ in range(rounds)
        ]
        old, new = (statistics.median(side) / work.levels for side in zip(*pairs, strict=True))
        gain = statistics.median(old / new for old, new in pairs)
        print(f"| {work.name} | {old:,.1f} | {new:,.1f} | {gain:.2f}x |", flush=True)


def main() -> None:
    """Reads the arguments and prints the tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    sides = parser.add_mutually_exclusive_group(required=True)
    sides.add_argument("commit", nargs="?", help="the commit to build beside the checkout")
    sides.add_argument(
        "--binaries", nargs=2, type=Path, metavar=("BEFORE", "AFTER"), help="build nothing"
    )
    parser.add_argument("--rounds", type=int, default=7, help="turns for each binary")
    parser.add_argument("--only", default="", help="a pattern for the names of the rows to run")
    parser.add_argument(
        "--instructions",
        action="store_true",
        help="count thousands of instructions with valgrind, in place of processor microseconds",
    )
    args = parser.parse_args()
    works = [work for work in WORK if re.search(args.only, work.name)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if args.binaries:
            binaries = [binary.resolve() for binary in args.binaries]
        else:
            binaries = build_both(args.commit, folder)
        if args.instructions:
            compare(binaries, works, instructions, 1, folder)
        else:
            compare(binaries, works, microseconds, args.rounds, folder)


if __name__ == "__main__":
    main()
