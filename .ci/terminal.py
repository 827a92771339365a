"""Drives `play`, `--animate`, `--watch` and the progress bar in a real terminal: tmux's."""

import subprocess
import unittest

from driving import KEYMAZE, PERILS, Case

KEY_SETS = [dict(zip("UDLR", keys)) for keys in (["Up", "Down", "Left", "Right"], "wsad", "kjhl")]


class Terminal(Case):
    def tmux(self, *words):
        command = ["tmux", "-u", "-S", self.folder / "tmux", "-f", "/dev/null", *words]
        return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout

    def start(self, line, environment=""):
        script = (
            f"trap : INT; unset NO_COLOR CLICOLOR; before=$(stty -g); "
            f"{environment} sh -c 'echo $$ > pid; exec {KEYMAZE} {line}'; code=$?; "
            '[ "$(stty -g)" = "$before" ] && echo "restored, exit $code"; sleep 600'
        )
        self.tmux("new-session", "-d", "-x", "80", "-y", "24", "-c", self.folder, "sh", "-c", script)
        self.addCleanup(self.tmux, "kill-server")

    def sees(self, wanted, *flags):
        return self.eventually(lambda: self.tmux("capture-pane", "-p", *flags), wanted)

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def ends_with(self, code):
        self.sees(f"restored, exit {code}")
        self.assertEqual(self.tmux("display", "-p", "#{alternate_on} #{cursor_flag} #{wrap_flag}"), "0 1 1\n")

    def start_perils(self, flags=""):
        (self.folder / "perils.txt").write_text(PERILS)
        self.start(f"play perils.txt {flags}")
        self.sees("Perils")

    def test_the_solvers_routes_win_at_par(self):
        routes = self.gated_levels()
        self.start("play levels.txt --record tests.csv")
        for number, route in enumerate(routes):
            self.sees(f"Level {number + 1}")
            self.press(*(KEY_SETS[number % 3][move] for move in route))
            self.sees(f"Won at par, in {len(route)} steps")
            self.press("Enter")
        self.sees("That was the last level")
        self.press("p")
        self.sees("Level 4")
        self.press("q")
        self.ends_with(0)
        self.assert_all_won_at_par("tests.csv")

    def test_a_trap_kills_and_the_door_and_gate_block(self):
        self.start_perils("--record tests.csv")
        script = [
            ("Left", "the door is closed"),
            ("Down", "the red gate is shut"),
            ("Right", "Killed by the trap"),
            ("u", "D @ ^"),
            ("?", "Hint: go up"),
            ("Up", "keys 1/1"),
            ("r", "steps 0 / par 3"),
            ("Up", "O S ^"),
        ]
        for key, wanted in script:
            self.press(key)
            self.sees(wanted)
        self.press("C-c")
        self.ends_with(130)
        rows = [row.split(",") for row in (self.folder / "tests.csv").read_text().splitlines()[1:]]
        self.assertEqual([(row[1], row[4]) for row in rows], [("died", "0"), ("quit", "1"), ("quit", "0")])

    def test_a_signal_restores_the_terminal(self):
        self.start_perils()
        subprocess.run("kill $(cat pid)", shell=True, check=True, cwd=self.folder)
        self.ends_with(130)

    def test_a_large_level_scrolls_and_no_color_is_plain(self):
        (self.folder / "long.txt").write_text("S" + "." * 150 + "D\n")
        self.start("play long.txt", "NO_COLOR=1")
        self.assertNotIn(".D", self.sees("@..."))
        self.press("v", *"l" * 140)
        self.assertNotIn("\x1b", self.sees(".@**********O", "-e"))

    def test_animate_walks_a_cyan_route(self):
        (self.folder / "hall.txt").write_text("S.K..D\n")
        self.start("solve hall.txt --animate --delay 0.3")
        self.assertRegex(self.sees("steps 0", "-e"), r"\x1b\[(96|38;5;14)m")
        self.sees("S . . @ * O")
        self.ends_with(0)
        self.sees("route: RRRRR")

    def test_watch_follows_every_save(self):
        level, spare = self.folder / "level.txt", self.folder / "spare.txt"
        level.write_text("S.D\n")
        self.start("solve --watch level.txt")
        self.sees("2 steps")
        level.write_text("S..D\n..\n")
        self.sees("level.txt:2")
        level.unlink()
        self.sees("cannot read")
        spare.write_text("S...D\n")
        spare.rename(level)
        self.assertNotIn("error", self.sees("4 steps"))
        self.press("C-c")
        self.ends_with(130)

    def test_a_long_run_shows_its_rate_and_eta(self):
        self.start("generate -n 1e10 --no-levels --stats none -o run")
        self.assertIn("/s", self.sees("ETA"))
        self.press("C-c")
        self.ends_with(130)


unittest.main()
