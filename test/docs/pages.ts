import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { marked } from 'marked';

function read(file) {
  const text = readFileSync(file, 'utf8');
  const tokens = [];
  marked.walkTokens(marked.lexer(text), (token) => void tokens.push(token));
  return { file, text, tokens };
}

/** Each page of the manual under `root`, with all its Markdown tokens. */
export const readManual = (root) =>
  ['README.md', 'CHANGELOG.md', ...readdirSync(join(root, 'docs'), { recursive: true }).map((file) => `docs/${file}`)]
    .map((file) => join(root, file))
    .filter((file) => file.endsWith('.md') && existsSync(file))
    .map(read);

export const pages = readManual('.');

/** The code samples in these languages, each with the line of its opening fence. */
export function samplesIn(manual, languages) {
  return manual.flatMap(({ file, text, tokens }) => {
    let from = 0;
    return tokens
      .filter(({ type, lang }) => type === 'code' && lang)
      .map(({ lang, text: code }) => {
        from = text.indexOf('```' + lang, from) + 1;
        return { file, line: text.slice(0, from).split('\n').length, language: lang.split(' ')[0], code };
      })
      .filter(({ language }) => languages.includes(language));
  });
}
