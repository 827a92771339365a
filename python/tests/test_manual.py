import doctest
import re
from pathlib import Path

import keymaze

ROOT = Path(__file__).parents[2]


def run_examples(page):
    names = {}
    for example in re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL):
        exec(example, names)  # noqa: S102
    return names


def test_the_manuals_examples_run_and_their_agent_learns():
    names = run_examples("docs/python.md")
    assert set(names["table"]["tier"].value_counts()) == {100}
    assert 0.1 < names["scores"]["won"].mean() < 0.9
    assert names["before"] < 0.3 and names["after"] > 0.8
    assert len(names["results"]["won"]) == 100 and names["results"]["won"].mean() > 0.6


def test_the_examples_of_the_readme_and_of_the_package_run():
    assert run_examples("README.md")["scores"]["won"].all()
    assert doctest.testmod(keymaze) == (0, 4)


def test_the_examples_for_language_models_run():
    names = run_examples("docs/language-models.md")
    assert set(names["test"]["split"]) == {"test"}
    assert 0 < names["scores"]["correct"].mean() < 1
