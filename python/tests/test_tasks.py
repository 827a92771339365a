import json
from pathlib import Path
from types import SimpleNamespace

import datasets
import keymaze
import numpy as np
import pandas as pd
import pytest
from scipy import stats

SMALL = {"size": (7, 7), "traps": 2, "include_unsolvable": True, "split": "train=80,test=20"}


def loaded(path, **options):
    # Unlike `load_dataset`, this reports nothing to the Hub.
    return datasets.Dataset.from_json(str(path), cache_dir="cache", keep_in_memory=True, **options)


def test_the_rows_are_those_of_the_command_and_datasets_loads_both(command):
    flags = ["--size", "7x7", "--traps", "2", "--include-unsolvable", "--split", SMALL["split"]]
    command("generate", "--keep", "80", "--seed", "1", *flags, "--export", "tasks", "-o", "run")
    levels = keymaze.generate(80, seed=1, **SMALL)
    tasks = keymaze.tasks(levels)
    assert loaded("run/tasks.jsonl").to_list() == tasks
    assert loaded("run/tasks.jsonl").features == datasets.Dataset.from_list(tasks).features
    assert [task["split"] for task in tasks] == levels.stats["split"].tolist()
    assert [task["par"] for task in tasks] == keymaze.solve(levels).steps.tolist()
    assert 10 < sum(task["answer"] == "impossible" for task in tasks) < 70


def test_a_file_loads_though_its_first_block_has_no_par_and_no_split():
    keymaze.write(["S#D"] * 50 + ["split: test\nS.D"], "tasks.jsonl", "tasks")
    tasks = loaded("tasks.jsonl", chunksize=4096)
    assert (tasks[-1]["par"], tasks[-1]["split"], tasks[0]["par"]) == (2, "test", -1)
    assert len(set(tasks["id"])) == 51


def test_every_tasks_own_answer_is_right_in_every_form(mixes):
    levels = mixes[keymaze.analyze(mixes, "steps")["valid"]]
    tasks, best = datasets.Dataset.from_list(keymaze.tasks(levels)), keymaze.solve(levels)
    scores = keymaze.score(tasks, tasks["answer"])
    solvable = best.steps >= 0
    assert scores["correct"].all() and 30 < solvable.sum() < len(levels) - 30
    assert np.array_equal(scores["at_par"], solvable)

    words = {"D": "south", "L": "west", "R": "east", "U": "north", "W": "wait"}
    for row in np.flatnonzero(solvable):
        route, level = best.routes[row], levels[int(row)]
        end = keymaze.score(level, route)
        squares = [*best.positions[row, : len(route)], (end["x"][0], end["y"][0])]
        squares = np.array(squares, int)
        forms = [[words[letter] for letter in route], squares, squares[:, ::-1], squares + 1]
        assert keymaze.score(level, forms)["at_par"].all(), level


def test_nothing_that_a_model_says_raises():
    said = [
        None,
        float("nan"),
        pd.NA,
        "",
        "lorem ipsum",
        "\ud800",
        b"\xff",
        42,
        2.5,
        True,
        {"a": 1},
    ]
    said += [object(), [0.5], [10**30], [[1], "x", None], "R" + "9" * 5000, "\0", [None]]
    scores = keymaze.score("S.D", said)
    assert scores["outcome"].tolist() == ["missing"] * 3 + ["unfinished"] + ["unreadable"] * 14
    assert not scores["correct"].any() and all(scores["problem"])
    assert keymaze.score("S.D", None)["outcome"].tolist() == ["missing"]
    assert keymaze.score("S.D", pd.Series(["RR", None]))["outcome"].tolist() == ["won", "missing"]
    chat = [{"role": "user", "content": "LL"}, {"role": "assistant", "content": "east twice"}]
    assert keymaze.score("S.D", SimpleNamespace(content="RR"))["won"].all()
    assert keymaze.score("S.D", [chat, chat[1], b"RR", ("R", "R"), [(1, 0), (2, 0)]])["won"].all()


def test_the_action_of_waiting_is_never_west():
    assert keymaze.score("DS", ["W", [4]])["outcome"].tolist() == ["won", "unreadable"]


def test_impossible_is_right_only_where_it_is_true():
    scores = keymaze.score(["S#D", "S.D"], ["impossible"] * 2)
    assert scores["outcome"].tolist() == ["impossible", "gave_up"]
    assert scores["correct"].tolist() == [True, False] and not scores["won"].any()


def test_a_picture_takes_a_route_in_any_form():
    level = keymaze.Level("S..\n##D")
    assert level.svg("(2,0) (2,1)") == level.svg("RRD") != level.svg()


def test_a_grid_that_is_no_level_makes_no_task():
    with pytest.raises(ValueError, match="grid 1"):
        keymaze.tasks(["S.D", "S.."])


def test_the_command_sums_up_as_pandas_and_scipy_do(command):
    levels = keymaze.generate(300, seed=2, columns="surprise,split", **SMALL)
    tasks, random = keymaze.tasks(levels), np.random.default_rng(1)
    slips = [
        str,
        str,
        lambda it: it[:-1],
        lambda it: "UD" + it,
        lambda it: None,
        lambda it: "no path",
    ]
    replies = [random.choice(slips)(task["answer"]) for task in tasks]
    table = datasets.Dataset.from_list(tasks).add_column("response", replies)
    table.to_json("both.jsonl")
    table.to_csv("both.csv")
    Path("tasks.json").write_text(json.dumps(tasks))
    report = json.loads(command("score", "tasks.json", "both.jsonl", "--json"))
    assert report == json.loads(command("score", "both.csv", "both.csv", "--json"))

    def assert_share(found, held):
        wilson = stats.binomtest(int(held.sum()), len(held)).proportion_ci(method="wilson")
        assert found["count"] == held.sum()
        assert found["interval"] == pytest.approx(wilson, abs=1e-4)

    scores = pd.DataFrame(keymaze.score(levels, replies))
    assert_share(report["correct"], scores["correct"])
    assert len(report["failures"]) > 4 and len(report["bands"]) > 2
    for outcome, found in report["failures"].items():
        assert_share(found, scores["outcome"] == outcome)
    surprise = levels.stats["surprise"]
    for band in report["bands"]:
        within = scores[(surprise >= band["low"]) & (surprise < (band["high"] or np.inf))]
        assert_share(band["won"], within["won"])
        assert_share(band["at_par"], within["excess"] == 0)
