// Audits a page that is driven from Node with axe-core.
import assert from 'node:assert/strict';
import axe from 'axe-core';
import { audit } from './axe-audit.ts';

/** Fails unless axe finds nothing in what `selector` matches, light and dark, left-to-right and right-to-left. */
export async function assertAccessible(page, selector) {
  if (await page.evaluate(() => !globalThis.axe)) await page.evaluate(axe.source);
  assert.deepEqual(await page.$eval(selector, audit), []);
}
