// A real Chromium page, for tests of the built files.
import puppeteer from 'puppeteer-core';
import { TEST_FLAGS, findChromium } from '../../scripts/find-browser.js';
import { until } from './until.ts';

export const launch = () => puppeteer.launch({ executablePath: findChromium(), args: TEST_FLAGS });

/** A page in a profile of its own. `problems` gathers its uncaught errors, and what it logs as an error or warning. */
export async function openPage(browser, { width = 900, height = 720 } = {}) {
  const context = await browser.createBrowserContext();
  const page = Object.assign(await context.newPage(), { problems: [] });
  page.on('pageerror', (error) => page.problems.push(error.message));
  page.on('console', (message) => /error|warn/.test(message.type()) && page.problems.push(message.text()));
  await page.setViewport({ width, height });
  return page;
}

/** Finds a control by its role and accessible name, through shadow roots. */
export const named = (page, role, name) => page.locator(`::-p-aria([name="${name}"][role="${role}"])`);

export async function say(page, text) {
  await named(page, 'textbox', 'Message').click();
  await page.keyboard.type(text);
  await page.keyboard.press('Enter');
}

/** It polls, because Puppeteer's own waiting misses text that arrives inside a shadow root. */
export const sees = (page, text) => until(() => page.$(`::-p-text("${text}")`), `"${text}" to show`, 20000);

/** The first match of `selector` in a page or an element, once there is one. It polls for the same reason. */
export const found = (within, selector) => until(() => within.$(selector), selector, 20000);
