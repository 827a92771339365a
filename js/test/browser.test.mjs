// The manual's page, a bare module and the built Phaser example, in Chromium.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { generate, Level } from "keymaze";
import { preview } from "vite";
import { newBrowser } from "./browsers.mjs";

const KEYS = { U: "ArrowUp", D: "ArrowDown", L: "ArrowLeft", R: "ArrowRight", W: "Space" };

const browser = await newBrowser("chrome", {}, resolve("browser"));
// It serves files as they are.
const server = await preview({ build: { outDir: "." }, logLevel: "error", preview: { host: "127.0.0.1", port: 0 } });
const [site] = server.resolvedUrls.local;
after(() => Promise.all([browser.close(), server.close()]));

/** Opens a page on the 25th of December 2026, which is a Friday. */
async function visit(url, use) {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("response", (response) => response.status() >= 400 && !response.url().endsWith(".ico") && errors.push(response.url()));
  await page.evaluateOnNewDocument(() => {
    globalThis.Date = class extends Date {
      constructor(...given) {
        super(...(given.length > 0 ? given : ["2026-12-25T12:00Z"]));
      }
    };
  });
  await page.emulateTimezone("UTC");
  await page.setViewport({ width: 800, height: 740 });
  await page.goto(url);
  const press = async (moves) => {
    for (const move of moves) await page.keyboard.press(KEYS[move] ?? move);
  };
  const shows = (text) => page.waitForFunction((text) => document.body.innerText.includes(text), { timeout: 120_000, polling: 100 }, text);
  const photograph = (name) => process.env.SCREENSHOTS && page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  try {
    await use({ page, press, shows, photograph });
  } finally {
    await page.close();
    assert.deepEqual(errors, []);
  }
}

test("the manual's page is won from a file, with a script tag", () =>
  visit(pathToFileURL("manual.html").href, async ({ press, shows, photograph }) => {
    await photograph("manual");
    await press(generate({ preset: "vault", seed: "2026-12-25" }).solve().route);
    await shows("You won");
  }));

test("a browser imports the package with no bundler", () => {
  const script = `import { Level } from "./node_modules/keymaze/dist/keymaze.mjs"; document.body.append(Level.parse("K.SD").solve().route);`;
  writeFileSync("module.html", `<body><script type="module">${script}</script>`);
  return visit(`${site}module.html`, ({ shows }) => shows("LLRRR"));
});

test("the Phaser example is won: the level of the day, and then the pack's", () =>
  visit(`${site}dist/index.html`, async ({ page, press, shows, photograph }) => {
    const pack = Level.parseAll(readFileSync("public/pack/levels.txt", "utf8"));
    for (const [place, level] of [generate({ preset: "chase", seed: "2026-12-25" }), ...pack.slice(0, 2)].entries()) {
      const { route, steps } = level.solve();
      await shows(`Steps: 0. Par: ${steps}.`);
      await press([route[0], "z", "h"]);
      await shows(`Steps: 0. Par: ${steps}. ${{ U: "Go up", D: "Go down", L: "Go left", R: "Go right", W: "Wait" }[route[0]]}`);
      await photograph(`phaser-${place}`);
      await press(route);
      await shows(`Steps: ${steps}. Par: ${steps}. You won!`);
      await photograph(`phaser-${place}-won`);
      await page.click("#next");
    }
  }));
