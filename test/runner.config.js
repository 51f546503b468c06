// Runs `*.browser.test.ts` in a real browser. FILES, a glob, narrows the run.
import { esbuildPlugin } from '@web/dev-server-esbuild';
import { defaultReporter } from '@web/test-runner';
import { chromeLauncher } from '@web/test-runner-chrome';
import { sendKeysPlugin, sendMousePlugin } from '@web/test-runner-commands/plugins';
import { readdirSync } from 'node:fs';
import { register } from 'tsx/esm/api';
import { CHROMIUM_FLAGS, findChromium } from '../scripts/find-browser.js';

register();

/** Each `support/*-plugin.ts` exports plugins that give browser tests something from Node, such as a server. */
const pluginFiles = readdirSync('test/support').filter((file) => file.endsWith('-plugin.ts'));
const pluginModules = await Promise.all(pluginFiles.map((file) => import(`./support/${file}`)));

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
  rootDir: '..',
  files: process.env.FILES ?? 'test/**/*.browser.test.ts',
  hostname: '127.0.0.1',
  nodeResolve: { exportConditions: ['browser', 'production'] },
  // Key presses go to the page that has focus.
  concurrency: 1,
  browsers: [chromeLauncher({ launchOptions: { executablePath: findChromium(), args: CHROMIUM_FLAGS } })],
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
