"""Plays levels with mechanics in a real terminal: tmux's. $KEYMAZE is the binary."""

import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

CROSSING = "mechanics: patrols\nS.....D\n###.###\n###A###\n"
PLAIN = "NO_COLOR=1"


class Mechanics(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def tmux(self, *words: str) -> str:
        command = ["tmux", "-u", "-S", str(self.folder / "tmux"), "-f", "/dev/null", *words]
        return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout

    def start(self, levels: str, command: str = "play", environment: str = "") -> None:
        (self.folder / "levels.txt").write_text(levels)
        keymaze = f"{environment} {os.environ['KEYMAZE']} {command} levels.txt"
        script = f"unset NO_COLOR CLICOLOR; {keymaze}; sleep 600"
        window = ["-x", "80", "-y", "24", "-c", str(self.folder)]
        self.tmux("new-session", "-d", *window, "sh", "-c", script)
        self.addCleanup(self.tmux, "kill-server")
        self.sees("steps 0")

    def sees(self, wanted: str, file: Path | None = None) -> str:
        """Waits until the screen, or else the file, holds `wanted`."""
        deadline = time.monotonic() + 20
        while True:
            seen = file.read_text() if file else self.tmux("capture-pane", "-p")
            if wanted in seen or time.monotonic() > deadline:
                self.assertIn(wanted, seen)
                return seen
            time.sleep(0.02)

    def press(self, *keys: str) -> None:
        self.tmux("send-keys", *keys)

    def record(self) -> Path:
        """A file that gets every frame from now on, however briefly it is shown."""
        frames = self.folder / "frames"
        frames.touch()
        self.tmux("pipe-pane", f"cat >> {frames}")
        return frames

    def test_a_slide_is_animated_and_a_taken_key_leaves_no_floor(self) -> None:
        self.start("mechanics: ice\nS~~K~~.D\n", environment=PLAIN)
        frames = self.record()
        self.press("d")
        self.assertIn("S@~K~~.D", self.sees("S~~:~~@O", frames))

    def test_typing_ahead_loses_no_key(self) -> None:
        self.start("mechanics: ice\nS~~~~~~~~.\n#########~\nD.~~~~~~~.\n")
        self.press(*"dadsaa")
        self.sees("Won in 6 steps, 2 over par")

    def test_both_keys_wait_and_a_patrol_shows_where_it_faces(self) -> None:
        self.start(CROSSING)
        self.sees("A↑")
        self.press("Space", ".")
        self.assertIn("@ . . V↓", self.sees("steps 2"))
        self.press(*"rddd")
        self.sees("Caught by a patrol")

    def test_a_hint_in_a_lost_position_says_how_far_back(self) -> None:
        self.start("mechanics: arrows\nDS>..\n")
        self.press(*"ddd?")
        self.sees("lost: undo 3 moves")
        self.press(*"uuu?")
        self.sees("Hint: go left")

    def test_the_status_counts_small_keys_and_the_keys_needed(self) -> None:
        self.start("mechanics: locks\nkeys-needed: 1\nKSfLKD\n")
        self.press("d")
        self.sees("keys 0/1 (any of 2)   small keys 1")
        self.press(*"dd")
        self.sees("keys 1/1 (any of 2)   small keys 0   door open")

    def test_a_rule_is_explained_where_it_first_appears(self) -> None:
        self.start("mechanics: ice\nS~.D\n\nmechanics: ice, arrows\nS~>D\n")
        self.sees("On ice you slide")
        self.press("n")
        self.assertNotIn("On ice", self.sees("An arrow is one-way"))
        self.press("e", "e")
        self.sees("On ice you slide")

    def test_animate_waits_for_the_patrol(self) -> None:
        self.start(CROSSING, "solve --animate --delay 0.3", PLAIN)
        frames = self.record()
        self.assertIn("S@*V**O", self.sees("route: RWRRRRR", frames))


unittest.main()
