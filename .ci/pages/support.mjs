// What the tests of the pages share. $KEYMAZE is the binary, $SCREENSHOTS a folder for pictures, and
// $ONLY_BROWSER limits a run to `chrome` or `firefox`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { BROWSERS, closeSharedBrowsers, newBrowser, newContext } from "./browsers.mjs";

export const PHONE = [360, 740];
export const ARROWS = { U: "ArrowUp", D: "ArrowDown", L: "ArrowLeft", R: "ArrowRight", W: " " };

/** Waits until `look` gives something true, and returns that. */
export async function eventually(look, describe = () => String(look)) {
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; await sleep(25)) {
    const seen = await look();
    if (seen) return seen;
  }
  assert.fail(await describe());
}

/** In the page: logs each request whose address is not `allowed`. The browser logs those that it blocks. */
function logRequests(allowed) {
  const check = ({ name }) => new RegExp(allowed).test(name) || console.error(`requested ${name}`);
  new PerformanceObserver((entries) => entries.getEntries().forEach(check)).observe({ type: "resource" });
}

/**
 * What one test has to itself: a folder, and a browser context.
 *
 * The settings `dark`, `noStorage`, `reducedMotion` and `touch` are the user's. With `mobile`, Chromium
 * lays pages out as a phone does. With `ownBrowser`, a browser is started for this fixture alone.
 * With `networkEvents: false`, each page reports its own requests, in place of the browser.
 */
export class Fixture {
  folder = mkdtempSync(join(tmpdir(), "keymaze-"));
  /** What its pages threw or logged, and the requests that they should not have made. */
  errors = [];

  constructor(kind, settings) {
    Object.assign(this, { kind, settings });
  }

  keymaze(line) {
    const words = line.match(/"[^"]*"|\S+/g).map((word) => word.replace(/^"|"$/g, ""));
    return execFileSync(process.env.KEYMAZE, words, { cwd: this.folder, encoding: "utf8", maxBuffer: 1e9, stdio: "pipe" });
  }

  /** The best route of each level in `file`. */
  routes(file) {
    return this.keymaze(`solve ${file} --json`).trim().split("\n").map((line) => JSON.parse(line).route);
  }

  /** The id of each level in `files`. */
  ids(files) {
    return this.keymaze(`analyze ${files} --columns id`).trim().split("\n").slice(1);
  }

  path(name) {
    return join(this.folder, name);
  }

  read(name) {
    return readFileSync(this.path(name), "utf8");
  }

  write(name, text) {
    writeFileSync(this.path(name), text);
  }

  /** The text of a file that the browser is downloading, which is then deleted. */
  async downloaded(name) {
    const text = await eventually(() => existsSync(this.path(name)) && this.read(name));
    rmSync(this.path(name));
    return text;
  }

  async open(name, size) {
    const page = await this.newPage(size, /^(file|data|blob|about):/);
    await page.goto(pathToFileURL(this.path(name)).href);
    return new Tab(page, this.kind);
  }

  /** It may ask only for `allowed` addresses, and log only what is `expected`. */
  async newPage([width, height] = [1200, 800], allowed, expected) {
    const { kind, settings, folder, errors } = this;
    this.context ??= await (settings.ownBrowser ? newBrowser : newContext)(kind, settings, folder);
    const page = await this.context.newPage();
    page.on("pageerror", (error) => expected?.test(error.message) || errors.push(error));
    page.on("console", (message) => expected?.test(message.text()) || errors.push(message.text()));
    page.on("dialog", (dialog) => dialog.accept());
    const checkAddress = (target) => allowed.test(target.url()) || errors.push(target.url());
    if (settings.networkEvents === false) {
      page.on("framenavigated", checkAddress);
      await page.evaluateOnNewDocument(logRequests, allowed.source);
    } else {
      page.on("request", checkAddress);
    }
    const device = settings.mobile ? { isMobile: true, deviceScaleFactor: 2 } : {};
    await page.setViewport({ width, height, hasTouch: Boolean(settings.touch) && kind === "chrome", ...device });
    return page;
  }

  /** Closes every tab. Storage and cookies are lost, unless the fixture has its `ownBrowser`. */
  async closeBrowser() {
    await this.context?.close();
    this.context = undefined;
  }

  async dispose() {
    await this.closeBrowser();
    rmSync(this.folder, { recursive: true, maxRetries: 5 });
  }
}

/** In the page: scrolls an element into view if need be, and gives a point on it, or null while it has none. */
async function pointToClick(element) {
  if (!element) return null;
  const share = await new Promise((resolve) => {
    new IntersectionObserver(([entry], observer) => {
      observer.disconnect();
      resolve(entry.intersectionRatio);
    }).observe(element);
  });
  if (share < 1) element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  const box = [...element.getClientRects()].find(({ width, height }) => width >= 1 && height >= 1);
  if (!box) return null;
  const middle = (start, end, limit) => (Math.max(start, 0) + Math.min(end, limit)) / 2;
  return [middle(box.left, box.right, innerWidth), middle(box.top, box.bottom, innerHeight)];
}

/**
 * A page, as a user works it. Each look at it is one round trip: Puppeteer's own `$eval`, `$$eval` and
 * `click` make several for each element.
 */
export class Tab {
  constructor(page, kind) {
    Object.assign(this, { page, kind });
  }

  /** What `look` makes, in the page, of all that `selector` matches. */
  evalAll(selector, look) {
    return this.page.evaluate(`(${look})([...document.querySelectorAll(${JSON.stringify(selector)})])`);
  }

  /** What `look` makes, in the page, of the first match of `selector` and of `argument`. */
  evalFirst(selector, look, argument) {
    return this.page.evaluate(`(${look})(document.querySelector(${JSON.stringify(selector)}), ${JSON.stringify(argument)})`);
  }

  count(selector) {
    return this.evalAll(selector, (elements) => elements.length);
  }

  texts(selector) {
    return this.evalAll(selector, (elements) => elements.map((element) => element.textContent));
  }

  isShown(selector) {
    return this.evalFirst(selector, (element) => element !== null && element.getBoundingClientRect().width > 0);
  }

  scrollsSideways() {
    return this.page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
  }

  #text() {
    return this.page.evaluate(() => document.body.innerText);
  }

  /** As `eventually`, and a failure says what was `wanted` and what the page reads. */
  until(wanted, look) {
    return eventually(look, async () => `no "${wanted}" in:\n${await this.#text()}`);
  }

  sees(words) {
    return this.until(words, async () => (await this.#text()).includes(words));
  }

  waitFor(selector) {
    return this.until(selector, () => this.count(selector));
  }

  waitUntilHidden(selector) {
    return eventually(async () => !(await this.isShown(selector)), () => `${selector} is still shown`);
  }

  /** Waits until the page has been laid out at its size, and nothing on it moves. */
  waitForAnimations() {
    return eventually(() =>
      this.page.evaluate(async () => {
        for (let frames = 0; frames < 2; frames += 1) await new Promise(requestAnimationFrame);
        return document.getAnimations().every(({ playState }) => playState === "finished");
      }),
    );
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  walk(route, keys = ARROWS) {
    return this.press(...[...route].map((move) => keys[move]));
  }

  /** Waits for the element that `find` makes of `query` in the page, and gives a point on it. */
  locate(query, find = (selector) => document.querySelector(selector)) {
    return this.until(query, () => this.page.evaluate(`(${pointToClick})((${find})(${JSON.stringify(query)}))`));
  }

  async click(selector) {
    await this.page.mouse.click(...(await this.locate(selector)));
  }

  async tap(selector) {
    await this.page.touchscreen.tap(...(await this.locate(selector)));
  }

  focus(selector) {
    return this.evalFirst(selector, (element) => element.focus());
  }

  select(selector, value) {
    const choose = (select, value) => {
      select.value = value;
      if (select.selectedIndex < 0) throw new Error(`no option "${value}"`);
      for (const type of ["input", "change"]) select.dispatchEvent(new Event(type, { bubbles: true }));
    };
    return this.evalFirst(selector, choose, value);
  }

  resize([width, height]) {
    return this.page.setViewport({ ...this.page.viewport(), width, height });
  }

  async screenshot(name) {
    if (!process.env.SCREENSHOTS) return;
    await sleep(500);
    await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${this.kind}.png`) });
  }
}

let hasTests = false;

/** A test that runs in each of `browsers`, and fails if a page throws, logs or requests anything. */
export function inEachBrowser(name, body, { browsers = BROWSERS, fixtureClass = Fixture, ...settings } = {}) {
  // Not on import, which would make a test run of the benchmark.
  if (!hasTests) after(closeSharedBrowsers);
  hasTests = true;
  const only = process.env.ONLY_BROWSER;
  assert.ok(!only || BROWSERS.includes(only), `$ONLY_BROWSER must be ${BROWSERS.join(" or ")}`);
  for (const kind of browsers.filter((kind) => !only || kind === only)) {
    test(`${kind}: ${name}`, async () => {
      const fixture = new fixtureClass(kind, settings);
      try {
        await body(fixture);
        assert.deepEqual(fixture.errors, []);
      } finally {
        await fixture.dispose();
      }
    });
  }
}
