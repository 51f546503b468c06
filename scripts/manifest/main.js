// Writes `custom-elements.json` and all that comes from it. With --check, it only fails if any of that is stale.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { analyze } from './analyze.js';
import { apiPage } from './api-page.js';
import { typedModules } from './typed-modules.js';

const manifest = analyze();
const elements = manifest.modules.flatMap(({ declarations }) => declarations);
const files = { 'custom-elements.json': `${JSON.stringify(manifest, null, 2)}\n`, 'docs/api.md': apiPage(elements) };
for (const [filepath, text] of Object.entries(typedModules(elements))) {
  files[filepath] = await format(text, { ...(await resolveConfig(filepath)), filepath });
}

const stale = Object.keys(files).filter((file) => !existsSync(file) || readFileSync(file, 'utf8') !== files[file]);
if (!process.argv.includes('--check')) {
  for (const file of stale) writeFileSync(file, files[file]);
} else if (stale.length) {
  console.error(`Out of date: ${stale.join(', ')}. Run \`npm run manifest\`.`);
  process.exitCode = 1;
}
