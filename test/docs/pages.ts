import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { marked } from 'marked';

function read(file) {
  const text = readFileSync(file, 'utf8');
  const tokens = [];
  marked.walkTokens(marked.lexer(text), (token) => void tokens.push(token));
  return { file, text, tokens };
}

/** Each page of the manual, with all its Markdown tokens. */
export const pages = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync('docs', { recursive: true }).map((file) => `docs/${file}`),
]
  .filter((file) => file.endsWith('.md') && existsSync(file))
  .map(read);

/** The code samples in these languages, each with the line of its opening fence. */
export function samples(...languages) {
  return pages.flatMap(({ file, text, tokens }) => {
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
