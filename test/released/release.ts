// Release 0.1.0, from this repository's history.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { after } from 'node:test';

const COMMIT = '2516ba4';

/** A folder with the release's source and docs. It is inside the package, so that its imports resolve: `jsonc-parser` is installed for it alone. */
export function checkOutRelease() {
  mkdirSync('dist', { recursive: true });
  const folder = mkdtempSync('dist/release-');
  after(() => rmSync(folder, { recursive: true }));
  const archive = execFileSync('git', ['archive', COMMIT, 'src', 'docs', 'README.md'], { maxBuffer: 50_000_000 });
  execFileSync('tar', ['-x', '-C', folder], { input: archive });
  return folder;
}
