import { z } from 'zod';
import { checkFile } from '../project/checks.js';
import type { FileChange } from '../project/workspace.js';
import { validate } from '../refusal.js';
import type { Agent } from './agent.js';

export interface Progress {
  step: number;
  total: number;
  message: string;
}

export interface ToolOutput {
  /** What the model reads, and the channel shows. */
  text: string;
  /** The same as JSON, for `wf:`. */
  data?: unknown;
  change?: FileChange;
}

interface ToolContext extends Agent {
  signal: AbortSignal;
  report(progress: Progress): void;
}

export interface Tool<Args = unknown> {
  name: string;
  description: string;
  args: z.ZodType<Args>;
  /** Why a person must agree first. A tool without one runs unasked. */
  askBecause?: string;
  run(args: Args, context: ToolContext): ToolOutput | Promise<ToolOutput>;
}

const tool = <Args>(definition: Tool<Args>): Tool => definition;
const paint = (ansi: number, text: string): string => `\x1b[${ansi}m${text}\x1b[0m`;
const [BOLD, RED, GREEN] = [1, 31, 32];
const MAX_MATCHES = 100;
const path = z.string().min(1).max(500).describe('Relative to the project’s folder');

const TOOLS = [
  tool({
    name: 'list_files',
    description: 'Lists every file in the project.',
    args: z.strictObject({}),
    run(_, { workspace }) {
      const files = workspace.list();
      return { text: files.join('\n'), data: { files } };
    },
  }),
  tool({
    name: 'read_file',
    description: 'Reads a text file.',
    args: z.strictObject({ path }),
    run: ({ path }, { workspace }) => ({ text: workspace.read(path) }),
  }),
  tool({
    name: 'search',
    description: `Finds the lines that hold some text, in any letter case. Gives the first ${MAX_MATCHES}.`,
    args: z.strictObject({ query: z.string().min(1) }),
    run({ query }, { workspace }) {
      const matches = workspace
        .list()
        .flatMap((path) =>
          workspace
            .read(path)
            .split('\n')
            .map((text, index) => ({ path, line: index + 1, text })),
        )
        .filter(({ text }) => text.toLowerCase().includes(query.toLowerCase()))
        .slice(0, MAX_MATCHES);
      const text = matches.map(({ path, line, text }) => `${path}:${line}:${text}`).join('\n');
      return { text: text || 'No matches.', data: { matches } };
    },
  }),
  tool({
    name: 'write_file',
    description: 'Makes a text file, or replaces all of one.',
    args: z.strictObject({ path, content: z.string().max(1_000_000) }),
    askBecause: 'This changes a file in the project.',
    run({ path, content }, { workspace }) {
      const change = workspace.write(path, content);
      const bytes = Buffer.byteLength(content);
      const data = { path: change.path, bytes, created: change.before === undefined };
      return { text: `Wrote ${bytes} bytes to ${change.path}.`, data, change };
    },
  }),
  tool({
    name: 'run_checks',
    description: 'Checks that every script and JSON file parses, and that every document has a title.',
    args: z.strictObject({}),
    async run(_, { workspace, pause, report, signal }) {
      const files = workspace.list();
      const lines: string[] = [];
      let failed = 0;
      for (const [index, path] of files.entries()) {
        await pause(550, signal); // Slow enough to watch.
        const problem = await checkFile(workspace, path);
        if (problem) failed++;
        lines.push(problem ? `${paint(RED, '✗')} ${path}: ${problem}` : `${paint(GREEN, '✓')} ${path}`);
        report({ step: index + 1, total: files.length, message: `Checked ${path}` });
      }
      return { text: [...lines, '', paint(BOLD, `${files.length - failed} passed, ${failed} failed`)].join('\n') };
    },
  }),
  tool({
    name: 'start_watcher',
    description: 'Starts a background process that watches the project for changes.',
    args: z.strictObject({}),
    async run(_, { processes }) {
      const { handle, pid } = await processes.startWatcher();
      return { text: `Started the watcher as process ${pid}.`, data: { handle, pid } };
    },
  }),
];

/** The tools as a model, and GET /tools, see them. */
export const toolSpecs = TOOLS.map(({ name, description, args }) => ({
  name,
  description,
  schema: z.toJSONSchema(args),
}));

/** The tool that a call names. Throws if there is none, or if `args` do not fit it. */
export function toolFor(name: string, args: unknown): Tool {
  const found = TOOLS.find((each) => each.name === name);
  if (!found) throw new Error(`There is no tool ${name}.`);
  validate(found.args, args, `arguments for ${name}`);
  return found;
}
