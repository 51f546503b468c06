// Installs what `npm start` and `npm test` need, and does nothing when it is all there.
import { spawnSync } from 'node:child_process';
import { statSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { DOWNLOADED, findChromium, findFirefox, onPath } from './find-browser.js';

const run = (command) => spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0;
const modified = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function fail(message) {
  console.error(message);
  process.exit(1);
}

function installWithApt(packages) {
  if (!onPath('apt-get')) return false;
  const asRoot = process.getuid() === 0 ? '' : 'sudo -n ';
  const apt = `${asRoot}env DEBIAN_FRONTEND=noninteractive apt-get -qq`;
  return run(`${apt} update && ${apt} install -y ${packages}`);
}

async function downloadChrome() {
  const { Browser, detectBrowserPlatform, install, resolveBuildId } = await import('@puppeteer/browsers');
  const browser = Browser.CHROME;
  const buildId = await resolveBuildId(browser, detectBrowserPlatform(), 'stable');
  const { executablePath } = await install({ browser, buildId, cacheDir: dirname(DOWNLOADED) + '/download' });
  symlinkSync(executablePath, DOWNLOADED);
}

// Every caller builds next, so the `prepare` script need not.
if (modified('node_modules/.package-lock.json') < modified('package-lock.json') && !run('npm ci --ignore-scripts')) {
  fail('Installing the dependencies failed: see the message from npm above.');
}

if (process.argv.includes('--browser') && !findChromium() && !(installWithApt('chromium') && findChromium())) {
  await downloadChrome().catch((error) =>
    fail(
      `The tests need Chrome or Chromium, and none could be installed (${error.message}).\n` +
        'Install one (Debian: apt-get install chromium; macOS: brew install --cask google-chrome), ' +
        'or set CHROME_PATH to its executable.',
    ),
  );
}

if (process.argv.includes('--all-browsers') && !(findFirefox() && onPath('WebKitWebDriver') && onPath('xvfb-run'))) {
  const packages = 'firefox-esr webkit2gtk-driver xvfb xauth fonts-noto-cjk fonts-noto-color-emoji';
  if (!installWithApt(packages)) {
    fail(`The full run needs Firefox and WebKitGTK. On Debian: apt-get install ${packages}`);
  }
}
