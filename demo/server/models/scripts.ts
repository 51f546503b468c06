import { readFileSync } from 'node:fs';
import { describeAttachments } from './attachments.js';
import { code, fence } from './markdown.js';
import { ModelError, type ChatMessage } from './model.js';

/** One message from the scripted model. */
export interface Step {
  reasoning?: string;
  text?: string;
  tool?: string;
  args?: object;
}

/** How a tool call went, with the arguments that it really ran with. */
export interface Outcome {
  args: Record<string, string>;
  text: string;
  error?: string;
}

/** Yields tool calls, is handed their outcomes, and returns its answer. */
type Script = Generator<Step, Step, Outcome>;

const answer = (name: string): string => readFileSync(new URL(`answers/${name}.md`, import.meta.url), 'utf8').trim();

const RATE = /(?<=TAX_RATE = )[\d.]+/;
const percent = (fraction: string): string => `${Number((Number(fraction) * 100).toFixed(4))}%`;

// eslint-disable-next-line require-yield -- a script with no tool calls
function* say(text: string, reasoning?: string): Script {
  return { text, reasoning };
}

function* findRate(): Script {
  const found = yield {
    reasoning: 'A rate like this is usually a constant, so I will search for its name and read around it.',
    text: 'I’ll look for where it is defined.',
    tool: 'search',
    args: { query: 'TAX_RATE' },
  };
  const [, path, line] = /^(.+?):(\d+):.*TAX_RATE = /m.exec(found.text) ?? [];
  if (!path) return { text: 'I found no `TAX_RATE` constant in the project.' };
  const file = yield { tool: 'read_file', args: { path } };
  const rate = RATE.exec(file.text)?.[0];
  if (!rate) return { text: `I could not read a rate from ${code(path)}. ${file.error ?? ''}` };
  const source = fence(file.text.split('\n')[Number(line) - 1] ?? '', 'js');
  return { text: `The tax rate is **${percent(rate)}**. It is set in ${code(path)}, on line ${line}:\n\n${source}` };
}

function* changeRate(prompt: string): Script {
  const wanted = /(\d{1,3}(?:[.,]\d{1,4})?) ?(?:%|percent)/.exec(prompt.split(/\bto\b/).at(-1)!)?.[1];
  const path = 'src/tax.js';
  const file = yield { text: 'I’ll read the file first.', tool: 'read_file', args: { path } };
  const old = RATE.exec(file.text)?.[0];
  if (!old) return { text: `I found no rate to change in ${code(path)}. ${file.error ?? ''}` };
  const step = /\blower\b/i.test(prompt) ? -0.01 : 0.01;
  const share = wanted ? Number(wanted.replace(',', '.')) / 100 : Math.max(0, Number(old) + step);
  const rate = String(Number(share.toFixed(6)));
  if (old === rate) return { text: `The tax rate is already **${percent(rate)}**, so I changed nothing.` };
  const content = file.text.replace(RATE, rate).replaceAll(percent(old), percent(rate));
  const text = `The rate is ${percent(old)} now. I’ll change the constant, and the words that quote it.`;
  const written = yield { text, tool: 'write_file', args: { path, content } };
  if (written.error) return { text: `The rate is still ${percent(old)}. ${written.error}` };
  const now = RATE.exec(written.args.content!)?.[0];
  const where = code(written.args.path!);
  return { text: now ? `Done. The tax rate in ${where} is now **${percent(now)}**.` : `${where} now sets no rate.` };
}

function* writeNote(prompt: string): Script {
  const path = prompt.split(/\s+/).find((word) => /^[\w/-]+\.(md|txt)$/.test(word)) ?? 'notes.md';
  const content = '# Notes\n\n- Order more sencha before Friday.\n';
  const { args, error } = yield { text: 'I’ll write it once you agree.', tool: 'write_file', args: { path, content } };
  if (error) return { text: `I wrote nothing. ${error}` };
  return { text: `I saved ${code(args.path!)}. It now reads:\n\n${fence(args.content!, 'md')}` };
}

function* runChecks(): Script {
  const { text, error } = yield { text: 'I’ll check each file in turn.', tool: 'run_checks' };
  if (error) return { text: `The checks did not finish. ${error}` };
  const lines = text.split('\n');
  const failures = lines.filter((line) => line.startsWith('✗'));
  const verdict = failures.length ? `These need a look:\n\n${fence(failures.join('\n'))}` : 'Everything is in order.';
  return { text: `**${lines.at(-1)}.** ${verdict}` };
}

function* startWatcher(): Script {
  const { text, error } = yield { tool: 'start_watcher' };
  return { text: error ?? `${text} It runs in the background until you kill it in the console or stop the server.` };
}

function* listFiles(): Script {
  const { text, error } = yield { tool: 'list_files' };
  return { text: error ?? `The project has these files:\n\n${text.replace(/^.+/gm, (path) => `- ${code(path)}`)}` };
}

function fail(): never {
  throw new ModelError('provider_error', 'The scripted model failed on purpose, as you asked.');
}

const FORMAT_PLAN = 'They want to see the range. One small example of each kind will say more than a list of features.';

/** The first match wins. */
const SCRIPTS: [RegExp, (prompt: string) => Script][] = [
  [/\b(raise|lower|change|set|increase|update)\b.{0,40}\b(tax|rate|vat)\b/i, changeRate],
  [/\b(search|tax|vat)\b/i, findRate],
  [/\bnotes?\b/i, writeNote],
  [/\b(checks?|tests?|lint)\b/i, runChecks],
  [/\bwatch/i, startWatcher],
  [/\b(error|fail)/i, fail],
  [/\blong\b/i, () => say(answer('long'))],
  [/\b(format|markdown)/i, () => say(answer('tour'), FORMAT_PLAN)],
  [/\b(list|files)\b/i, listFiles],
];

export function chooseScript(content: ChatMessage['content']): Script {
  const parts = Array.isArray(content) ? content : [{ type: 'text', text: content ?? '' } as const];
  const prompt = parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n\n');
  const images = parts.flatMap((part) => (part.type === 'image_url' ? part.image_url.url : []));
  const received = describeAttachments(prompt, images);
  if (received) return say(received);
  const [, script] = SCRIPTS.find(([keywords]) => keywords.test(prompt)) ?? [];
  return script?.(prompt) ?? say(answer('help'));
}
