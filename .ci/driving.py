"""What the terminal checks share. $KEYMAZE is the binary."""

import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

KEYMAZE = os.environ["KEYMAZE"]

# A trap to the right, the closed door to the left, and a shut gate below.
PERILS = "name: Perils\n#r#\nDS^\n#R#\n"


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def keymaze(self, line):
        ran = subprocess.run([KEYMAZE, *line.split()], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(ran.returncode, 0, ran.stderr)
        return ran.stdout

    def gated_levels(self):
        """Writes levels.txt, with gates under both door rules, and returns the solver's routes."""
        dungeons = "generate --preset dungeon -n 2 --seed 1 -o - --closed-door"
        text = self.keymaze(f"{dungeons} blocks") + self.keymaze(f"{dungeons} passable --first-index 2")
        (self.folder / "levels.txt").write_text(text + "closed-door: passable\nrSRDK\n")
        return [json.loads(line)["route"] for line in self.keymaze("solve levels.txt --json").splitlines()]

    def eventually(self, look, wanted):
        """Waits until what `look` returns holds `wanted`."""
        deadline = time.monotonic() + 20
        while wanted not in (seen := look()) and time.monotonic() < deadline:
            time.sleep(0.02)
        self.assertIn(wanted, seen)
        return seen

    def assert_all_won_at_par(self, playtests):
        (self.folder / "stats.csv").write_text(self.keymaze("analyze levels.txt"))
        found = json.loads(self.keymaze(f"stats stats.csv --json --playtests {playtests}"))["playtests"]
        self.assertEqual([(level["wins"], level["excess_steps"]) for level in found["levels"]], [(1, 0)] * 5)
