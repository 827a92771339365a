"""Prints an exported Unity pack for PlayPack.cs: a line with a path and a value for each field."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml  # type: ignore[import-untyped]

ASSETS, PACK = map(Path, sys.argv[1:])
FILES = {
    re.findall(r"guid: (\w+)", meta.read_text())[0]: meta.with_suffix("")
    for meta in ASSETS.rglob("*.meta")
}


def flatten_asset(file: Path, path: str) -> Iterator[tuple[str, str]]:
    body = file.read_text().partition("\nMonoBehaviour:\n")[2]
    fields = yaml.load(body, yaml.BaseLoader)
    yield path, FILES[fields["m_Script"]["guid"]].stem
    yield from flatten({name: it for name, it in fields.items() if name[:2] != "m_"}, path)


def flatten(value: Any, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict) and "guid" in value:
        yield from flatten_asset(FILES[value["guid"]], path)
    else:
        for name, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from flatten(member, f"{path}.{name}")


for line in flatten_asset(PACK, "pack"):
    print(*line, sep="\t")
