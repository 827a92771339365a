// What the tests of the pages share. $KEYMAZE is the binary, and $SCREENSHOTS a folder for pictures.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

const puppeteer = createRequire(import.meta.url)("puppeteer-core");

const ARROWS = { U: "ArrowUp", D: "ArrowDown", L: "ArrowLeft", R: "ArrowRight" };
const PROGRAMS = { chrome: ["chromium"], firefox: ["firefox-esr", "firefox"] };
const CHROMIUM_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-component-update"];

function onPath(names) {
  const places = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  return places.find(existsSync) ?? assert.fail(`install ${names[0]}`);
}

/** Waits until `look` gives something true, and returns that. */
export async function eventually(look, describe = () => String(look)) {
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; await sleep(25)) {
    const seen = await look();
    if (seen) return seen;
  }
  assert.fail(await describe());
}

/** A browser with a profile of its own, and a folder to work in. */
export class Desk {
  folder = mkdtempSync(join(tmpdir(), "keymaze-"));
  /** Errors in a page, and anything that it asked a server for. */
  faults = [];

  constructor(kind, settings) {
    Object.assign(this, { kind, settings });
  }

  keymaze(line) {
    const words = line.match(/"[^"]*"|\S+/g).map((word) => word.replace(/^"|"$/g, ""));
    return execFileSync(process.env.KEYMAZE, words, { cwd: this.folder, encoding: "utf8", maxBuffer: 1e9, stdio: "pipe" });
  }

  /** The best route of each level in `file`. */
  routes(file, flags = "") {
    return this.keymaze(`solve ${file} --json ${flags}`).trim().split("\n").map((line) => JSON.parse(line).route);
  }

  write(name, text) {
    writeFileSync(join(this.folder, name), text);
  }

  /** The text of a file that the browser is downloading, which is then taken away. */
  async downloaded(name) {
    const path = join(this.folder, name);
    const text = await eventually(() => existsSync(path) && readFileSync(path, "utf8"));
    rmSync(path);
    return text;
  }

  launch() {
    const { touch, stillness, noStorage, dark } = this.settings;
    const flags = [
      // Chromium's sandbox does not start as root.
      process.getuid() === 0 && "--no-sandbox",
      stillness && "--force-prefers-reduced-motion",
      noStorage && "--disable-local-storage",
      dark && "--blink-settings=preferredColorScheme=0",
    ];
    const isChromium = this.kind === "chrome";
    return puppeteer.launch({
      browser: this.kind,
      executablePath: onPath(PROGRAMS[this.kind]),
      userDataDir: join(this.folder, "profile"),
      args: isChromium ? [...CHROMIUM_FLAGS, ...flags.filter(Boolean)] : [],
      downloadBehavior: isChromium ? { policy: "allow", downloadPath: this.folder } : undefined,
      extraPrefsFirefox: {
        "browser.download.folderList": 2,
        "browser.download.dir": this.folder,
        "browser.download.alwaysOpenPanel": false,
        "dom.storage.enabled": !noStorage,
        "layout.css.prefers-color-scheme.content-override": dark ? 0 : 1,
        "ui.prefersReducedMotion": Number(Boolean(stillness)),
        "ui.allPointerCapabilities": touch ? 1 : 6,
      },
    });
  }

  async open(name, size) {
    const page = await this.newPage(size, /^(file|data|blob|about):/);
    await page.goto(pathToFileURL(join(this.folder, name)).href);
    return new Tab(page, this.kind);
  }

  /** It may ask only for `allowed` addresses, and log only `expected` errors. */
  async newPage([width, height] = [1200, 800], allowed, expected) {
    this.browser ??= await this.launch();
    const page = await this.browser.newPage();
    page.on("pageerror", (error) => expected?.test(error.message) || this.faults.push(error));
    page.on("console", (message) => message.type() !== "error" || expected?.test(message.text()) || this.faults.push(message.text()));
    page.on("request", (request) => allowed.test(request.url()) || this.faults.push(request.url()));
    page.on("dialog", (dialog) => dialog.accept());
    await page.setViewport({ width, height, hasTouch: Boolean(this.settings.touch) && this.kind === "chrome" });
    return page;
  }

  async quit() {
    await this.browser?.close();
    this.browser = undefined;
  }
}

export class Tab {
  constructor(page, kind) {
    Object.assign(this, { page, kind });
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  walk(route) {
    return this.press(...[...route].map((move) => ARROWS[move]));
  }

  click(selector) {
    return this.page.click(selector);
  }

  texts(selector) {
    return this.page.$$eval(selector, (elements) => elements.map((element) => element.textContent));
  }

  isShown(selector) {
    return this.page.evaluate((selector) => {
      const box = document.querySelector(selector)?.getBoundingClientRect();
      return box !== undefined && box.width > 0;
    }, selector);
  }

  sees(words) {
    const text = () => this.page.evaluate(() => document.body.innerText);
    return eventually(
      async () => (await text()).includes(words),
      async () => `no "${words}" in:\n${await text()}`,
    );
  }

  async picture(name) {
    if (!process.env.SCREENSHOTS) return;
    await sleep(500);
    await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${this.kind}.png`) });
  }
}

/** A test that runs in Chromium and in Firefox, and fails on any error or request of a page. */
export function inEachBrowser(name, body, { browsers = Object.keys(PROGRAMS), Furniture = Desk, ...settings } = {}) {
  for (const kind of browsers) {
    test(`${kind}: ${name}`, async () => {
      const desk = new Furniture(kind, settings);
      try {
        await body(desk);
        assert.deepEqual(desk.faults, []);
      } finally {
        await desk.quit();
        rmSync(desk.folder, { recursive: true, maxRetries: 5 });
      }
    });
  }
}
