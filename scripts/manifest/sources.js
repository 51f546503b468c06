import { readdirSync, readFileSync } from 'node:fs';

/** The text of every hand-written module under `src/`, by path. */
export const sources = new Map(
  readdirSync('src', { recursive: true })
    .map((file) => `src/${file.replaceAll('\\', '/')}`)
    .filter((file) => file.endsWith('.ts') && !file.endsWith('.generated.ts'))
    .sort()
    .map((file) => [file, readFileSync(file, 'utf8')]),
);

/** The module that declares an exported class or type. The core's names come first. */
export function moduleDeclaring(name) {
  const declaration = new RegExp(`^export (class|interface|type) ${name}\\b`, 'm');
  const files = [...sources.keys()].filter((file) => declaration.test(sources.get(file)));
  return files.find((file) => file.startsWith('src/core/')) ?? files[0];
}
