import io
import json

import keymaze
import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import stats


def rows(table):
    return pd.DataFrame(table).set_index("column")


def assert_as_scipy(row, a, b):
    a, b = a[~np.isnan(a)], b[~np.isnan(b)]
    welch = stats.ttest_ind(b, a, equal_var=False).confidence_interval()
    effect = stats.ttest_ind(b, a).statistic * np.sqrt(1 / len(a) + 1 / len(b))
    distance = stats.ks_2samp(a, b, method="asymp").statistic
    found = row[["difference", "low", "high", "effect_size", "ks_distance"]].tolist()
    assert found == pytest.approx([b.mean() - a.mean(), *welch, effect, distance], 1e-5, 1e-9)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("sizes", [(2, 2), (3, 40), (500, 300), (90_000, 50_000), (10**6, 10**6)])
def test_numbers_are_compared_as_scipy_does(sizes):
    random = np.random.default_rng(1)
    a = {"wide": random.normal(0, 3, sizes[0]), "tied": random.poisson(30, sizes[0]) * 1.0}
    b = {"wide": random.gamma(2, 1, sizes[1]), "tied": random.poisson(30, sizes[1]) * 1.0}
    for name, row in rows(keymaze.compare(a, b)).iterrows():
        assert_as_scipy(row, a[name], b[name])


def test_the_command_agrees_with_scipy_and_with_python(command):
    columns = "index,solvable,steps,difficulty,coverage,tier"
    for name in ["scatter", "minefield"]:
        command("generate", "-n", "700", "--preset", name, "--columns", columns, "-o", name)
    a, b = pd.read_csv("scatter/stats.csv"), pd.read_csv("minefield/stats.csv")
    found = rows(keymaze.compare("scatter", "minefield"))
    for name in ["steps", "difficulty", "coverage"]:
        assert_as_scipy(found.loc[name], a[name].to_numpy(), b[name].to_numpy())
    for frames in [(a, b), (pl.read_csv("scatter/stats.csv"), "minefield/stats.csv")]:
        pd.testing.assert_frame_equal(rows(keymaze.compare(*frames)).loc[found.index], found)
    printed = json.loads(command("stats", "scatter", "minefield", "--compare", "--json"))["columns"]
    assert [row["interval"] for row in printed] == found[["low", "high"]].to_numpy().tolist()


@pytest.mark.parametrize("shares", [[(48, 80), (56, 70)], [(3, 10), (10, 10)], [(0, 20), (0, 10)]])
def test_shares_get_an_interval_made_of_scipys_wilson_intervals(shares):
    tests = [stats.binomtest(count, of) for count, of in shares]
    (a_below, a_above), (b_below, b_above) = (
        np.subtract(test.proportion_ci(method="wilson"), test.statistic) for test in tests
    )
    difference = tests[1].statistic - tests[0].statistic
    expected = [difference - np.hypot(b_below, a_above), difference + np.hypot(b_above, a_below)]
    a, b = ({"won": np.arange(of) < count} for count, of in shares)
    assert rows(keymaze.compare(a, b)).loc["won", ["low", "high"]].tolist() == pytest.approx(
        expected
    )


def test_a_column_that_one_lacks_is_a_warning():
    with pytest.warns(keymaze.KeymazeWarning, match="loops"):
        found = keymaze.compare(keymaze.generate(9), keymaze.generate(9, columns="loops,steps"))
    assert found["column"].tolist() == ["steps"]


def test_a_sweep_is_that_of_the_command(command):
    flags = ["--vary", "traps=0,9", "--vary", "size=9x9,11x11", "--columns", "loops,tier"]
    printed = command("sweep", *flags, "--where", "keys > 3", "-n", "99", "--seed", "1")
    vary = {"traps": [0, 9], "size": [(9, 9), (11, 11)]}
    found = keymaze.sweep(vary, 99, seed=1, columns=["loops", "tier"], where="keys > 3")
    expected = pd.read_csv(io.StringIO(printed))
    pd.testing.assert_frame_equal(pd.DataFrame(found), expected, check_dtype=False)


@pytest.mark.filterwarnings("ignore:only one of the two")
def test_the_solvable_share_is_of_the_levels_tried(command):
    kept, calm = keymaze.generate(500, seed=1), keymaze.generate(300, seed=2, traps=0)
    assert (kept.tried, kept.solvable_share) == (1181, 500 / 1181)
    command("generate", "--keep", "500", "--seed", "1", "-o", "kept")
    for first in [kept, "kept"]:
        found = rows(keymaze.compare(first, keymaze.generate(9, include_unsolvable=True)))
        wanted = ["count_a", "selected_a", "selected_b"]
        assert found.loc["solvable", [*wanted, "mean_a"]].tolist() == [1181, 0, 0, 500 / 1181]
        assert found.loc["steps", wanted].tolist() == [500, 1, 0]
    for part in [kept[:100], next(keymaze.stream(100))]:
        assert part.tried is None
        assert "solvable" not in keymaze.compare(part, calm)["column"]
