// Starts Chromium and Firefox. A start costs more than most tests do, so tests share the browsers.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";

const puppeteer = createRequire(import.meta.url)("puppeteer-core");

const PROGRAMS = { chrome: ["chromium"], firefox: ["firefox-esr", "firefox"] };
export const BROWSERS = Object.keys(PROGRAMS);

const CHROMIUM_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-component-update",
  // Each context would load the address bar's popups, and start a spare process.
  "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,SpareRendererForSitePerProcess",
];

const FIREFOX_PREFS = {
  "browser.download.alwaysOpenPanel": false,
  // One process for files and one for sites serve every tab in turn.
  "dom.ipc.keepProcessesAlive.file": 1,
  "dom.ipc.keepProcessesAlive.web": 1,
  "dom.ipc.processCount": 1,
  "dom.ipc.processPrelaunch.enabled": false,
};

/** The shared browsers, by the options that they were started with. */
const shared = new Map();

// Puppeteer would only close the browsers, and the next test would start another. An exit ends them too.
for (const signal of ["SIGHUP", "SIGTERM"]) process.once(signal, () => process.exit(1));

function findProgram(kind) {
  const paths = PROGRAMS[kind].flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  return paths.find(existsSync) ?? assert.fail(`install ${PROGRAMS[kind][0]}`);
}

function launchOptions(kind, { touch, reducedMotion, noStorage, dark, networkEvents = true }) {
  const common = { browser: kind, executablePath: findProgram(kind), defaultViewport: null, networkEnabled: networkEvents };
  if (kind === "chrome") {
    const flags = [
      // Chromium's sandbox does not start as root.
      process.getuid() === 0 && "--no-sandbox",
      reducedMotion && "--force-prefers-reduced-motion",
      noStorage && "--disable-local-storage",
      dark && "--blink-settings=preferredColorScheme=0",
    ];
    return { ...common, args: [...CHROMIUM_FLAGS, ...flags.filter(Boolean)] };
  }
  const extraPrefsFirefox = {
    ...FIREFOX_PREFS,
    "dom.storage.enabled": !noStorage,
    "layout.css.prefers-color-scheme.content-override": dark ? 0 : 1,
    "ui.prefersReducedMotion": reducedMotion ? 1 : 0,
    "ui.allPointerCapabilities": touch ? 1 : 6,
  };
  return { ...common, extraPrefsFirefox };
}

/** A context of a shared browser, with no storage or cookies yet. It downloads to `folder`. */
export async function newContext(kind, settings, folder) {
  const options = launchOptions(kind, settings);
  const key = JSON.stringify(options);
  if (!shared.get(key)?.connected) shared.set(key, await puppeteer.launch(options));
  return shared.get(key).createBrowserContext({ downloadBehavior: { policy: "allow", downloadPath: folder } });
}

export async function closeSharedBrowsers() {
  await Promise.all([...shared.values()].map((browser) => browser.close()));
  shared.clear();
}

/** A browser that is not shared. It keeps its profile in `folder`, and downloads there. */
export function newBrowser(kind, settings, folder) {
  const options = { ...launchOptions(kind, settings), userDataDir: join(folder, "profile") };
  if (kind === "chrome") options.downloadBehavior = { policy: "allow", downloadPath: folder };
  else Object.assign(options.extraPrefsFirefox, { "browser.download.folderList": 2, "browser.download.dir": folder });
  return puppeteer.launch(options);
}
