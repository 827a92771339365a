import keymaze
import numpy as np
import pandas as pd
import pytest
from scipy import stats


def compared(a, b, column, **options):
    return pd.DataFrame(keymaze.compare(a, b, **options)).set_index("column").loc[column]


@pytest.mark.parametrize("count", [4, 60, 3000])
def test_a_sweeps_intervals_are_scipys(count):
    columns = ["steps", "difficulty", "loops", "tier"]
    row = pd.DataFrame(keymaze.sweep({"traps": [1]}, count, seed=1, columns=columns)).iloc[0]
    levels = keymaze.generate(count, seed=1, traps=1, include_unsolvable=True, columns=columns)
    table = pd.DataFrame(levels.stats)

    def assert_ends(name, expected):
        found = row[[f"{name}_low", f"{name}_high"]].tolist()
        assert found == pytest.approx(list(expected), abs=1e-4, nan_ok=True), name

    for name in columns[:3]:
        values = table[name].dropna().to_numpy(float)
        assert_ends(f"{name}_mean", stats.ttest_1samp(values, 0).confidence_interval())
        for percent in [5, 25, 50, 75, 95]:
            test = stats.quantile_test(values, p=percent / 100)
            assert_ends(f"{name}_p{percent}", test.confidence_interval())
    tiers = table["tier"][table["tier"] != ""]
    for tier in ["easy", "medium", "hard", "expert"]:
        test = stats.binomtest(int((tiers == tier).sum()), len(tiers))
        assert_ends(f"tier_{tier}", test.proportion_ci(method="wilson"))


@pytest.mark.parametrize("count", [2, 9, 5000])
def test_numbers_of_the_same_levels_get_the_paired_t_interval(count):
    random = np.random.default_rng(1)
    a = pd.DataFrame({"id": np.arange(count).astype(str), "time": random.gamma(2, 9, count)})
    b = a.assign(time=a["time"] + random.normal(1, 2, count))
    found = compared(a, b.sample(frac=1, random_state=1), "time")
    expected = stats.ttest_rel(b["time"], a["time"]).confidence_interval()
    assert found[["low", "high", "pairs"]].tolist() == pytest.approx([*expected, count], 1e-5)
    welch = stats.ttest_ind(b["time"], a["time"], equal_var=False).confidence_interval()
    found = compared(a, b, "time", pair_by="none")
    assert found[["low", "high", "pairs"]].tolist() == pytest.approx([*welch, 0], 1e-5)


@pytest.mark.parametrize("counts", [(20, 12, 2, 16), (36, 12, 2, 0), (1, 1, 7, 12), (9, 0, 0, 9)])
def test_paired_shares_get_newcombes_interval_made_of_scipys_wilson_intervals(counts):
    both, only_b, only_a, neither = counts
    a = np.repeat([True, False, True, False], counts)
    b = np.repeat([True, True, False, False], counts)
    (a_below, a_above), (b_below, b_above) = (
        abs(stats.binomtest(int(it.sum()), len(it)).proportion_ci(method="wilson") - it.mean())
        for it in (a, b)
    )
    cross = both * neither - only_a * only_b
    phi = stats.pearsonr(a * 1.0, b * 1.0).statistic
    phi *= max(cross - len(a) / 2, 0) / cross if cross > 0 else 1
    low = np.sqrt(b_below**2 - 2 * phi * b_below * a_above + a_above**2)
    high = np.sqrt(b_above**2 - 2 * phi * b_above * a_below + a_below**2)
    expected = b.mean() - a.mean() + np.array([-low, high])
    sides = [{"id": np.arange(len(it)), "won": it, "how": np.where(it, "x", "y")} for it in (a, b)]
    for column in ["won", "how=x"]:
        assert compared(*sides, column)[["low", "high"]].tolist() == pytest.approx(expected)


def test_intervals_of_samples_that_partly_overlap_cover_the_truth_and_are_narrower():
    random, covered, widths = np.random.default_rng(1), [], []
    for _ in range(1000):
        common = random.normal(0, 3, 100)
        sides = []
        for rows in (np.arange(0, 85), np.arange(10, 100)):
            time = (common + random.normal(0, 1, 100))[rows]
            sides.append({"id": rows, "time": time, "won": time > 1})
        paired, apart = keymaze.compare(*sides), keymaze.compare(*sides, pair_by="none")
        assert paired["pairs"].tolist() == [75, 75]
        covered.append((paired["low"] < 0) & (paired["high"] > 0))
        widths.append((paired["high"] - paired["low"]) / (apart["high"] - apart["low"]))
    assert np.mean(covered, axis=0) == pytest.approx([0.95, 0.95], abs=0.02)
    assert (np.mean(widths, axis=0) < 0.7).all()


def test_they_cover_it_too_where_the_values_without_a_partner_are_unlike_the_rest():
    random, covered = np.random.default_rng(1), []
    for _ in range(1000):
        # One level in eight is solvable only on the second side, and is longer.
        is_long = random.random(400) < 1 / 8
        steps = random.normal(50, 5, 400) + 40 * is_long
        first = {"id": np.arange(400), "steps": np.where(is_long, np.nan, steps)}
        found = keymaze.compare(first, first | {"steps": steps})
        covered.append(found["low"][0] < 40 / 8 < found["high"][0])
    assert np.mean(covered) == pytest.approx(0.95, abs=0.02)


def test_empty_cells_keep_their_rows_in_line():
    a = pd.DataFrame({"id": list("abcde"), "won": [None, True, False, True, False]})
    a["how"], a["time"] = [None, "x", "y", "x", "y"], pd.array([None, 1, 5, 9, 4], "Int64")
    found = pd.DataFrame(keymaze.compare(a, a[::-1])).set_index("column")
    assert found["pairs"].tolist() == [4] * 4
    assert found.loc["time", ["low", "high"]].tolist() == pytest.approx([0, 0], abs=1e-6)


def test_sets_of_one_seed_are_paired_by_index():
    calm = {
        "seed": 1,
        "traps": 0,
        "enemies": 0,
        "closed_door": "passable",
        "columns": "index,steps",
    }
    a, b = (keymaze.generate(200, braid=braid, **calm) for braid in [0.0, 0.1])
    assert np.array_equal(a.stats["index"], b.stats["index"])
    expected = stats.ttest_rel(b.stats["steps"], a.stats["steps"]).confidence_interval()
    assert compared(a, b, "steps")[["low", "high"]].tolist() == pytest.approx(expected, 1e-5)
    assert compared(a, keymaze.generate(200, **calm | {"seed": 2}), "steps")["pairs"] == 0
