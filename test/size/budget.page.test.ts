import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { BUDGETS, listFiles, scales, total } from '../../bench/harness/weigh.js';
import { launch } from '../support/page.ts';

const browser = await launch();
after(() => browser.close());

const weigh = scales({ browser, widget: 'dist/browser' });

for (const [measure, budget] of Object.entries(BUDGETS)) {
  test(`At most ${budget.kB} kB gzipped: ${measure}`, async () => {
    const files = await weigh[measure]();
    assert.ok(total(files) > 0, 'Nothing was fetched.');
    assert.ok(total(files) <= budget.kB, `${total(files)} kB: ${listFiles(files)}`);
  });

  if ('files' in budget) {
    test(`At most ${budget.files} files: ${measure}`, async () => {
      const files = await weigh[measure]();
      assert.ok(Object.keys(files).length <= budget.files, listFiles(files));
    });
  }
}
