import { readdirSync, readFileSync } from 'node:fs';
import type { Workspace } from '../project/workspace.js';

interface Entry {
  id: string;
  title: string;
  tags: string[];
  content: string;
  source: string;
}

const MANUAL = new URL('../../../docs/', import.meta.url);

/** An entry for each section of the shop's docs and of wf-chat's own. Read afresh, so the agent's edits count. */
export function readEntries(workspace: Workspace): Entry[] {
  const shop = workspace.list().filter((path) => /^docs\/.*\.md$/.test(path));
  const manual = readdirSync(MANUAL).filter((name) => name.endsWith('.md'));
  return [
    ...shop.flatMap((path) => sections('teahouse', path, workspace.read(path))),
    ...manual.flatMap((name) => sections('wf-chat', `docs/${name}`, readFileSync(new URL(name, MANUAL), 'utf8'))),
  ];
}

function sections(project: string, path: string, markdown: string): Entry[] {
  const source = `${project}/${path}`;
  return markdown.split(/^(?=## )/m).map((section, index) => {
    const [heading = '', ...lines] = section.split('\n');
    const title = heading.replace(/^#+/, '').trim();
    return { id: `${source}#${index}`, title, tags: [project], content: lines.join('\n').trim(), source };
  });
}

/** The best twenty. A word scores 1 in the title and a half in the text, averaged over the query. */
export function searchEntries(entries: Entry[], query: string): { entry: Entry; score: number }[] {
  const words = query.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return entries
    .map((entry) => {
      const title = entry.title.toLowerCase();
      const content = entry.content.toLowerCase();
      const points = words.reduce(
        (sum, word) => sum + (title.includes(word) ? 1 : content.includes(word) ? 0.5 : 0),
        0,
      );
      return { entry, score: points / words.length };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, 20);
}
