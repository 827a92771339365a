// What the tests and the benchmark of the studio share: a server on a folder of its own, and a page on it.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { delimiter, dirname } from "node:path";
import { createInterface } from "node:readline";
import { Fixture, Tab, eventually, inEachBrowser } from "./support.mjs";

export const LAPTOP = [1366, 768];
export const TABLET = [820, 1180];
export const ROOM = "name: Room\nS......\n.......\n.......\n.......\n......D\n";

/** The titles that the cards of the levels in `dump` have. */
export const cardTitles = (dump) => [...dump.matchAll(/^index: (\d+)/gm)].map(([, index]) => `No. ${index}`);

export class StudioFixture extends Fixture {
  #server;

  constructor(kind, settings) {
    // Firefox's events for the page's many modules would double the time that it takes to load.
    super(kind, { networkEvents: kind !== "firefox", ...settings });
    mkdirSync(this.path("game"));
  }

  /** The levels of the pack `world-1`. */
  slots() {
    return JSON.parse(this.read("game/world-1/pack.json")).levels;
  }

  /** The rows of the one draft in the folder, joined by slashes. */
  draftRows() {
    const folder = "game/.keymaze-drafts";
    const name = existsSync(this.path(folder)) && readdirSync(this.path(folder)).find((name) => name.endsWith(".json"));
    return name && JSON.parse(this.read(`${folder}/${name}`)).drawing.rows.join("/");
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
    const page = await this.newPage(size, /^((blob:)?http:\/\/127\.0\.0\.1:\d+\/|about:|data:)/, expected);
    await page.goto(address);
    const tab = new StudioTab(page, this.kind);
    await tab.waitFor("main > div");
    return tab;
  }

  /** A new tab, with the level of this `name` in the editor. */
  async openLevel(path, name, size) {
    const tab = await this.studio(`#file/${encodeURIComponent(path)}`, size);
    await tab.choose(name);
    await tab.sees("Difficulty");
    await tab.settled();
    return tab;
  }

  /** Writes room.txt, and opens its level "Room". */
  openRoom(text = ROOM, size) {
    this.write("game/room.txt", text);
    return this.openLevel("room.txt", "Room", size);
  }

  async dispose() {
    await this.stop();
    await super.dispose();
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
    await this.page.mouse.click(...(await this.locate(name, find)));
  }

  visit(place) {
    return this.page.evaluate((place) => void (location.hash = place), place);
  }

  typedIn(name) {
    return this.evalFirst(`[name="${name}"]`, (field) => field.value);
  }

  /** Types into the field of this name, in place of what it holds. */
  async fill(name, text) {
    const find = (name) => {
      const selector = `${document.querySelector("dialog[open]") ? "dialog[open] " : ""}[name="${name}"]`;
      const field = document.querySelector(selector);
      if (!field?.checkVisibility({ visibilityProperty: true })) return null;
      field.focus();
      field.select?.();
      return { selector, isDropdown: field.tagName === "SELECT" };
    };
    const { selector, isDropdown } = await this.until(name, () => this.page.evaluate(find, name));
    if (isDropdown) return this.select(selector, text);
    await (text ? this.page.keyboard.type(text) : this.press("Backspace"));
  }

  async chord(modifier, key) {
    await this.page.keyboard.down(modifier);
    await this.press(key);
    await this.page.keyboard.up(modifier);
  }

  /** Saves changes that raise no question. */
  async save() {
    await this.sees("Unsaved changes");
    await this.chord("Control", "s");
    await this.waitUntilHidden(".unsaved");
    await this.settled();
  }

  /** Waits until no dialog is open, and nothing is being worked out. */
  settled() {
    return eventually(async () => (await this.count('dialog, [aria-busy="true"]')) === 0);
  }

  /** Where on the screen the middle of a square of the editor's board is. */
  pointOf(square) {
    return this.evalFirst(
      ".board > svg",
      (svg, [x, y]) => {
        const [box, { width, height }] = [svg.getBoundingClientRect(), svg.viewBox.baseVal];
        return [box.left + ((x + 0.5) * box.width) / width, box.top + ((y + 0.5) * box.height) / height];
      },
      square,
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
    return this.evalFirst(selector, (element) => {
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
  inEachBrowser(name, body, { fixtureClass: StudioFixture, ...settings });
}
