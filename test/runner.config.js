// Runs `*.browser.test.ts` in a real browser. FILES, a glob, narrows the run. ENGINE picks the browser.
import { esbuildPlugin } from '@web/dev-server-esbuild';
import { defaultReporter } from '@web/test-runner';
import { chromeLauncher } from '@web/test-runner-chrome';
import { sendKeysPlugin, sendMousePlugin } from '@web/test-runner-commands/plugins';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { register } from 'tsx/esm/api';
import { TEST_FLAGS, findChromium, findFirefox } from '../scripts/find-browser.js';

register();

/** Each `support/*-plugin.ts` exports plugins that give browser tests something from Node, such as a server. */
const pluginFiles = readdirSync('test/support').filter((file) => file.endsWith('-plugin.ts'));
const pluginModules = await Promise.all(pluginFiles.map((file) => import(`./support/${file}`)));

const LAUNCHERS = {
  chromium: () => chromeLauncher({ launchOptions: { executablePath: findChromium(), args: TEST_FLAGS } }),
  firefox: () => {
    const launcher = chromeLauncher({ launchOptions: { browser: 'firefox', executablePath: findFirefox() } });
    return Object.assign(launcher, { name: 'Firefox' });
  },
  webkit: async () => new (await import('./support/webkit-launcher.js')).WebKitLauncher(),
};
const engine = process.env.ENGINE || 'chromium';
if (!LAUNCHERS[engine]) throw new Error(`ENGINE=${engine} is not one of ${Object.keys(LAUNCHERS).join(', ')}.`);

const countTests = (suite) => [...suite.tests, ...suite.suites.flatMap(countTests)];

const summary = {
  stop({ sessions }) {
    const tests = sessions.flatMap(({ testResults }) => (testResults ? countTests(testResults) : []));
    const passed = tests.filter((test) => test.passed).length;
    const failed = tests.filter((test) => !test.passed && !test.skipped).length;
    console.log(`${passed} passed, ${failed + sessions.filter(({ errors }) => errors.length).length} failed`);
  },
};

export default {
  rootDir: join(import.meta.dirname, '..'),
  files: process.env.FILES ?? 'test/**/*.browser.test.ts',
  hostname: '127.0.0.1',
  nodeResolve: { exportConditions: ['browser', 'production'] },
  // Key presses go to the page that has focus.
  concurrency: 1,
  browsers: [await LAUNCHERS[engine]()],
  testFramework: { config: { timeout: 30000 } },
  testsFinishTimeout: 300000,
  browserStartTimeout: 120000,
  testsStartTimeout: 60000,
  reporters: [defaultReporter({ reportTestProgress: false }), summary],
  plugins: [
    esbuildPlugin({ ts: true, json: true, target: 'es2023', tsconfig: 'tsconfig.json' }),
    sendKeysPlugin(),
    sendMousePlugin(),
    ...pluginModules.flatMap((module) => Object.values(module).map((plugin) => plugin())),
  ],
};
