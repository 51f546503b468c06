// The demo's background process: prints each change in its working folder.
import { watch } from 'node:fs';

watch('.', { recursive: true }, (_, path) => console.log(`changed ${path}`));
console.log('watching');

// The pipe closes however the server dies, so this process never outlives it.
process.stdin.on('end', () => process.exit()).resume();
