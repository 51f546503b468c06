import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { checkOutRelease } from '../released/release.ts';
import { typeErrors, unknownNames } from './check-samples.ts';
import { pages, readManual, samplesIn } from './pages.ts';

const MANUALS = { 'The manual’s samples': pages, 'The samples of 0.1.0': readManual(checkOutRelease()) };

for (const [title, manual] of Object.entries(MANUALS)) {
  const samples = (...languages) => samplesIn(manual, languages);

  describe(title, () => {
    it('compile as strict TypeScript', (t) => {
      assert.equal(typeErrors(t, samples('ts', 'typescript', 'tsx', 'vue'), {}), '');
    });

    it('compile as JavaScript', (t) => {
      const asJavaScript = { allowJs: true, checkJs: true, noImplicitAny: false, strictNullChecks: false };
      assert.equal(typeErrors(t, samples('js', 'javascript', 'jsx'), asJavaScript), '');
    });

    it('use only elements and attributes that exist', () => {
      assert.deepEqual(unknownNames('<wf-chat endpoint="a b" end-point debug><wf-cat>'), [
        '<wf-chat end-point>',
        '<wf-cat>',
      ]);
      const unknown = samples('html').flatMap(({ file, line, code }) =>
        unknownNames(code).map((name) => `${file}:${line} ${name}`),
      );
      assert.deepEqual(unknown, []);
    });
  });
}
