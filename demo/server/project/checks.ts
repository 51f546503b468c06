import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import type { Workspace } from './workspace.js';

/** Says what is wrong with a file, if anything. Code is parsed and never run: the model can write it. */
export async function checkFile(workspace: Workspace, path: string): Promise<string | undefined> {
  const source = workspace.read(path);
  if (path.endsWith('.js')) return checkScript(source);
  if (path.endsWith('.json')) return checkJson(source);
  if (path.endsWith('.md') && !source.startsWith('# ')) return 'does not start with a title';
}

async function checkScript(source: string): Promise<string | undefined> {
  const parser = spawn(process.execPath, ['--check', '--input-type=module'], { env: {} });
  parser.stdin.end(source);
  const [complaint, [code]] = await Promise.all([text(parser.stderr), once(parser, 'close')]);
  if (code !== 0) return /^SyntaxError: .*/m.exec(complaint)?.[0] ?? 'could not be parsed';
}

function checkJson(source: string): string | undefined {
  try {
    JSON.parse(source);
  } catch (error) {
    return String(error);
  }
}
