"""Runs keymaze, and the programs that its exports are meant for."""

import os
import subprocess
from pathlib import Path


def run(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if done.returncode != 0:
        raise AssertionError(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def convert(source: str | Path, to: str, *flags: str) -> str:
    return run(os.environ["KEYMAZE"], "convert", source, "--to", to, *flags)
