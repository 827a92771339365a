"""Opens the report and the playable page in headless Chromium."""

import os
import shutil
import unittest

from driving import PERILS, Case
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.select import Select

KEY_SETS = [dict(zip("UDLR", keys)) for keys in ([Keys.UP, Keys.DOWN, Keys.LEFT, Keys.RIGHT], "wsad", "kjhl")]
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1200,900"""


class Browser(Case):
    def open(self, page, phone=False):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        # Chromium's sandbox does not start as root.
        for flag in FLAGS.split() + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        if phone:
            metrics = {"width": 360, "height": 740, "pixelRatio": 2, "touch": True}
            options.add_experimental_option("mobileEmulation", {"deviceMetrics": metrics})
        self.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        self.addCleanup(self.browser.quit)
        self.browser.execute_cdp_cmd("Page.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(self.folder)})
        self.browser.get((self.folder / page).as_uri())

    def tearDown(self):
        # The page's policy blocks any request, and a blocked one is logged.
        self.assertEqual(self.browser.get_log("browser"), [])
        self.assertTrue(self.script("document.documentElement.scrollWidth <= innerWidth"))

    def script(self, expression):
        return self.browser.execute_script(f"return {expression}")

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def sees(self, wanted):
        self.eventually(lambda: self.find("body").text, wanted)

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def test_the_solvers_routes_win_at_par_and_can_be_downloaded(self):
        routes = self.gated_levels()
        self.keymaze("convert levels.txt --to html -o play.html")
        self.open("play.html")
        for number, route in enumerate(routes):
            self.press(*(KEY_SETS[number % 3][move] for move in route))
            self.sees("Won at par!")
            self.press(Keys.ENTER)
        self.browser.refresh()
        self.press("m")
        self.find("#download").click()
        self.eventually(lambda: os.listdir(self.folder), "playtests.csv")
        self.assert_all_won_at_par("playtests.csv")

    def test_by_touch_a_trap_kills_and_the_door_and_gate_block(self):
        (self.folder / "perils.txt").write_text(PERILS.replace("Perils", "<b>&</script>"))
        self.keymaze("convert perils.txt --to html -o play.html")
        self.open("play.html", phone=True)
        script = [
            ("[data-move=L]", "The door is closed"),
            ("[data-move=D]", "The gate is shut"),
            ("[data-move=R]", "Killed by the trap"),
            ("#undo", "Steps 0 / par 3"),
            ("[data-move=U]", "Door open"),
            ("[data-move=D]", "Steps 2"),
            ("[data-move=D]", "Steps 3"),
            ("#hint", "Hint: go up"),
        ]
        for button, wanted in script:
            self.find(button).click()
            self.sees(wanted)
        board = self.find("#board").rect
        for kind, drop in [("touchStart", 120), ("touchMove", 70), ("touchEnd", None)]:
            points = [{"x": 180, "y": board["y"] + drop}] if drop else []
            self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        self.sees("Steps 4")
        self.assertEqual(self.find("#name").get_attribute("textContent"), "<b>&</script>")

    def test_the_report_sorts_and_hides_routes(self):
        self.keymaze("generate -n 2000 --seed 1 -o run")
        self.keymaze("report run")
        self.open("report.html")
        self.sees("of 2,000 solvable")
        Select(self.find("#sort")).select_by_visible_text("steps")
        self.find("#descending").click()
        captions = self.script("[...document.querySelectorAll('#gallery .soft')].map((e) => e.textContent)")
        steps = [int(caption.split(" · ")[1].split()[0]) for caption in captions]
        self.assertEqual((len(steps) >= 120, steps), (True, sorted(steps, reverse=True)))
        self.assertTrue(self.find("#gallery .route").is_displayed())
        self.find("#routes").click()
        self.assertFalse(self.find("#gallery .route").is_displayed())

    def test_a_packs_report_fits_a_phone_in_light_and_dark(self):
        self.keymaze("pack -n 6 --seed 1 -o pack")
        self.keymaze("report pack")
        self.open("report.html", phone=True)
        self.sees("Curve: difficulty by slot")
        self.assertEqual(self.script("innerWidth"), 360)
        shades = []
        for scheme in ["light", "dark"]:
            features = [{"name": "prefers-color-scheme", "value": scheme}]
            self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
            shades.append(int(self.script("getComputedStyle(document.body).backgroundColor")[4:].split(",")[0]))
        self.assertTrue(shades[0] > 200 and shades[1] < 50, shades)


unittest.main()
