// What the tests and the benchmark of the studio share: a server on a folder of its own, and a page on it.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { Desk, Tab, eventually, inEachBrowser } from "./support.mjs";

export const LAPTOP = [1366, 768];
export const TABLET = [820, 1180];

export class StudioDesk extends Desk {
  #server;

  constructor(kind, settings) {
    super(kind, settings);
    mkdirSync(join(this.folder, "game"));
  }

  read(name) {
    return readFileSync(join(this.folder, name), "utf8");
  }

  /** What a line prints when it is pasted into a shell. */
  shell(line) {
    const env = { ...process.env, PATH: dirname(process.env.KEYMAZE) + delimiter + process.env.PATH };
    return execFileSync("sh", ["-c", line], { cwd: this.folder, env, encoding: "utf8", stdio: "pipe" });
  }

  /** As Ctrl-Z and `fg` do in its terminal. */
  suspend(isSuspended) {
    this.#server.kill(isSuspended ? "SIGSTOP" : "SIGCONT");
  }

  /** Starts the studio, and returns its address. */
  async serve(folder = "game", port = 0) {
    const flags = ["studio", folder, "--no-open", "--quiet", "--port", String(port)];
    this.#server = spawn(process.env.KEYMAZE, flags, { cwd: this.folder, stdio: ["ignore", "pipe", "inherit"] });
    [this.address] = await once(createInterface(this.#server.stdout), "line");
    return this.address;
  }

  async stop() {
    const server = this.#server;
    this.#server = undefined;
    if (server?.kill("SIGKILL")) await once(server, "exit");
  }

  async studio(place = "", size = LAPTOP) {
    if (!this.#server) await this.serve();
    return this.studioAt(this.address + place, size);
  }

  async studioAt(address, size = LAPTOP) {
    // Chromium logs each request that is refused or finds no server, and Firefox a refusal or a
    // cancelled request even though the page's last handler has taken it.
    const expected = /^Failed to load resource|so nothing was done to it$|^AbortError/;
    const page = await this.newPage(size, /^(http:\/\/127\.0\.0\.1:\d+\/|about:|data:)/, expected);
    await page.goto(address);
    await page.waitForSelector("main > div");
    return new StudioTab(page, this.kind);
  }

  async quit() {
    await super.quit();
    await this.stop();
  }
}

class StudioTab extends Tab {
  /** Clicks the button or link of this name, in the topmost dialog if there is one. */
  async choose(name) {
    const find = (name) => {
      const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
      const names = (element) => [element.ariaLabel, element.textContent, element.querySelector("b, span")?.textContent];
      const isUsable = (element) => element.checkVisibility() && !element.disabled && !element.closest('[inert], [aria-busy="true"]');
      return [...scope.querySelectorAll("button, a")].find((element) => names(element).includes(name) && isUsable(element));
    };
    const found = await eventually(
      async () => (await this.page.evaluateHandle(find, name)).asElement(),
      async () => `no "${name}" in:\n${await this.page.evaluate(() => document.body.innerText)}`,
    );
    await found.click();
  }

  visit(place) {
    return this.page.evaluate((place) => void (location.hash = place), place);
  }

  typedIn(name) {
    return this.page.$eval(`[name="${name}"]`, (field) => field.value);
  }

  /** Types into the field of this name, in place of what it holds. */
  async fill(name, text) {
    const scope = (await this.page.$("dialog[open]")) ? "dialog[open] " : "";
    const field = await this.page.waitForSelector(`${scope}[name="${name}"]`, { visible: true });
    await field.focus();
    if (await field.evaluate((field) => field.tagName === "SELECT")) return void (await field.select(text));
    await field.evaluate((field) => field.select());
    await (text ? this.page.keyboard.type(text) : this.press("Backspace"));
  }

  async chord(modifier, key) {
    await this.page.keyboard.down(modifier);
    await this.press(key);
    await this.page.keyboard.up(modifier);
  }

  /** Waits until no dialog is open, and nothing is being worked out. */
  settled() {
    return eventually(() => this.page.evaluate(() => !document.querySelector('dialog, [aria-busy="true"]')));
  }

  /** Where on the screen the middle of a square of the editor's board is. */
  pointOf([x, y]) {
    return this.page.$eval(
      ".board > svg",
      (svg, x, y) => {
        const [box, { width, height }] = [svg.getBoundingClientRect(), svg.viewBox.baseVal];
        return [box.left + ((x + 0.5) * box.width) / width, box.top + ((y + 0.5) * box.height) / height];
      },
      x,
      y,
    );
  }

  async stroke(from, to = from) {
    await this.dragBetween(await this.pointOf(from), await this.pointOf(to));
    await this.settled();
  }

  async dragBetween(from, to) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 4 });
    await this.page.mouse.up();
  }

  async swipe(from, to) {
    const touch = await this.page.touchscreen.touchStart(...from);
    for (const share of [0.25, 0.5, 0.75, 1]) await touch.move(...from.map((start, axis) => start + share * (to[axis] - start)));
    await touch.end();
    await this.settled();
  }

  middleOf(selector) {
    return this.page.$eval(selector, (element) => {
      const { left, top, width, height } = element.getBoundingClientRect();
      return [left + width / 2, top + height / 2];
    });
  }

  /** Par, difficulty and trickiness, as the editor shows them. */
  async figures() {
    await this.settled();
    return (await this.texts(".stat.par b, .rating h3 b")).map(Number);
  }
}

/** A test of the studio in Chromium and in Firefox. */
export function inStudio(name, body, settings = {}) {
  inEachBrowser(name, body, { Furniture: StudioDesk, ...settings });
}
