// Audits with axe-core, in a browser test. `axe-page.ts` does the same for a page driven from Node.
import { expect } from '@open-wc/testing';
import 'axe-core/axe.min.js';
import { audit } from './axe-audit.ts';

/** Fails unless axe finds nothing in `element`, light and dark, left-to-right and right-to-left. */
export async function expectAccessible(element) {
  expect((await audit(element)).join('\n')).to.equal('');
}
