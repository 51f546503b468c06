import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export const onPath = (...names) =>
  names
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find((file) => existsSync(file));

/** Where `npm test` links a browser that it downloaded. */
export const DOWNLOADED = join(import.meta.dirname, '../node_modules/.cache/browser/chrome');

const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
  DOWNLOADED,
];

export const findChromium = () =>
  process.env.CHROME_PATH ??
  onPath('chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable') ??
  USUAL_PLACES.find((file) => existsSync(file));

/** Flags for a browser that talks to this machine only. Chromium refuses to sandbox itself as root. */
export const CHROMIUM_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  '--no-proxy-server',
  '--host-resolver-rules=MAP plain.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

export const findFirefox = () => process.env.FIREFOX_PATH ?? onPath('firefox-esr', 'firefox');

/** Tests open hundreds of windows. Emulating a GPU, and drawing the browser's own menus, would be most of their cost. */
export const TEST_FLAGS = [
  ...CHROMIUM_FLAGS,
  '--disable-gpu',
  '--disable-features=PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,SpareRendererForSitePerProcess',
];
