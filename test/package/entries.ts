import { readFileSync } from 'node:fs';

export const manifest = JSON.parse(readFileSync('package.json', 'utf8'));

/** Every module that the package offers, as a user would import it. */
export const ENTRIES = Object.entries(manifest.exports)
  .filter(([, file]) => file.endsWith('.js'))
  .map(([path]) => manifest.name + path.slice(1));
