import pickle
import signal
import subprocess
import sys
import threading
from itertools import islice

import keymaze
import numpy as np
import pandas as pd
import polars as pl
import pytest


@pytest.mark.parametrize("preset", ["classic", "dungeon", "swamp"])
def test_the_levels_and_stats_are_those_of_the_command(command, preset):
    flags = ["--seed", "7", "--preset", preset, "--where", "keys > 2", "--split", "a=1,b=1"]
    command("generate", "--keep", "60", *flags, "--columns", "all", "--export", "npy", "-o", "run")
    chosen = {"where": "keys > 2", "split": {"a": 1, "b": 1}, "columns": "all"}
    levels = keymaze.generate(60, seed=7, preset=preset, **chosen)
    assert levels.grids.dtype == np.uint8
    assert np.array_equal(levels.grids, np.load("run/grids.npy"))
    assert np.array_equal(levels.stats["id"], np.load("run/ids.npy"))
    assert np.array_equal(levels.stats["split"], np.load("run/splits.npy"))
    if preset == "swamp":
        assert np.array_equal(levels.costs, np.load("run/costs.npy"))
    written = pd.read_csv("run/stats.csv")
    for name in ["name", "file", "reason", "mechanics", "chapter"]:
        written[name] = ""
    pd.testing.assert_frame_equal(pd.DataFrame(levels.stats), written)
    assert pl.DataFrame(levels.stats).schema["reason"] == pl.String


def test_a_recipe_with_mechanics_keeps_its_rules():
    levels = keymaze.generate(3, seed=7, preset="chase", chaser_speed=1)
    assert all("chaser-speed: 1" in str(level) for level in levels)
    assert [len(route) for route in keymaze.solve(levels).routes] == list(levels.stats["steps"])


def test_a_balanced_set_is_that_of_the_command(command):
    flags = ["--seed", "1", "--keep", "12", "-n", "200", "--balance", "tier", "--export", "npy"]
    command("generate", *flags, "-o", "run")
    levels = keymaze.generate(12, seed=1, balance="tier", max_candidates=200)
    assert np.array_equal(levels.grids, np.load("run/grids.npy"))
    assert np.array_equal(levels.stats["searched"], np.load("run/searched.npy"))
    assert set(np.unique(levels.stats["tier"], return_counts=True)[1]) == {3}
    assert levels.edges == [0, 25, 50, 75, 100]
    keymaze.write(levels, "mine.txt")
    with open("mine.txt") as mine, open("run/levels.txt") as theirs:
        assert mine.read().strip() == theirs.read().strip()


def test_settings_can_be_python_values():
    typed = keymaze.generate(
        20, seed=3, size="9x7", keys="1..2", traps="5%", algorithm="prim,caves", border="true"
    )
    chosen = {"size": (9, 7), "keys": range(1, 3), "traps": 0.05, "algorithm": ["prim", "caves"]}
    assert typed.grids.shape == (20, 7, 9)
    assert np.array_equal(typed.grids, keymaze.generate(2e1, seed=3, border=True, **chosen).grids)


def test_a_stream_gives_the_same_levels_in_batches():
    whole = keymaze.generate(250, seed=5, threads=1)
    batches = list(keymaze.stream(250, batch_size=100, seed=5))
    assert [len(batch) for batch in batches] == [100, 100, 50]
    assert np.array_equal(np.concatenate([batch.grids for batch in batches]), whole.grids)
    endless = list(islice(keymaze.stream(batch_size=125, seed=5), 2))
    assert np.array_equal(endless[1].stats["id"], whole.stats["id"][125:])


def test_a_set_is_a_sequence_of_levels():
    levels = keymaze.generate(9, seed=1, preset="swamp", closed_door="passable")
    chosen = levels[levels.stats["steps"] > np.median(levels.stats["steps"])]
    assert [level.id for level in chosen] == chosen.stats["id"].tolist()
    assert levels[-1].index == levels.stats["index"][-1]
    assert len(levels[:0]) == len(levels[[]]) == 0
    assert list(pickle.loads(pickle.dumps(levels))) == list(levels)
    assert not {level.id for level in keymaze.generate(9, seed=2, exclude=levels)} & {levels[0].id}
    with pytest.raises(IndexError):
        levels[9]


def test_too_few_levels_are_an_error_that_says_why():
    with pytest.raises(ValueError, match="`steps > 999` rejected"):
        keymaze.generate(5, where="steps > 999", max_candidates=100)
    with pytest.raises(ValueError, match="only 0 of the 5"):
        list(keymaze.stream(5, where="steps > 999", max_candidates=100))


def test_a_warning_points_at_the_callers_line():
    with (
        pytest.warns(keymaze.KeymazeWarning, match="only 1 layout") as caught,
        pytest.raises(ValueError, match='split_by="level"'),
    ):
        keymaze.generate(50, algorithm="scatter", walls=0, split="train=1,test=1")
    assert caught[0].filename == __file__


def test_other_threads_run_during_a_call():
    has_ended, turns = threading.Event(), 0
    threading.Thread(target=lambda: (keymaze.generate(100_000, threads=1), has_ended.set())).start()
    while not has_ended.wait(0.001):
        turns += 1
    assert turns > 20


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
@pytest.mark.parametrize(
    "endless",
    [
        "keymaze.generate(1, where='steps > 999', max_candidates=10**15)",
        "next(keymaze.stream(where='steps > 999'))",
        "keymaze.pack(50, by='steps', range=(900, 999), budget=10**15)",
        "keymaze.sweep({'traps': [1]}, 10**15)",
        "keymaze.analyze(keymaze.generate(99, size='99x99').grids.repeat(200, 0), 'all')",
    ],
)
def test_ctrl_c_stops_a_call(endless):
    script = (
        "import keymaze, os, signal, threading\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"threading.Timer(0.5, os.kill, (os.getpid(), {int(signal.SIGINT)})).start()\n"
        f"try: {endless}\n"
        "except KeyboardInterrupt: print(len(keymaze.generate(3)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], timeout=120) == b"3\n"
