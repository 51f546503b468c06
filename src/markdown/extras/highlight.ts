import { tokenizer, type ShjGrammar, type ShjLanguageData, type ShjToken } from '@speed-highlight/core/tokenize';
import type { Highlight } from '../draw-code.js';
import { h, type Child } from '../patch.js';

type FindGrammar = (name: string) => ShjLanguageData | undefined;

/** Some rules take time that grows with the square of the text, so minified code stays plain. */
const MAX_LENGTH = 3000;
/** What can stay open over the end of a line. */
const OPENER = /^(?:\/\*|`|f?"""|f?''')/;
const OPEN_MARKUP = /<(script|style)\b[^>]*>(?![^]*<\/\1)|<!--(?![^]*-->)/;

function tokenize(source: string, grammar: ShjLanguageData, find: FindGrammar): [string, ShjToken?][] {
  const tokens: [string, ShjToken?][] = [];
  const steps = tokenizer(source, grammar, (text, type) => text && tokens.push([text, type]));
  for (let step = steps.next(); !step.done;) step = steps.next(find(step.value));
  return tokens;
}

/** The opener of the comment or string that `source` ends in. Without their inner rules, those are one token each. */
function findOpen(source: string, grammar: ShjLanguageData): string {
  const rules: ShjGrammar = 'sub' in grammar ? grammar.sub : grammar;
  const outer = rules.map((rule) => (rule.expand ? rule : { match: rule.match, type: 'str' as const }));
  const [text, type] = tokenize(source, outer, () => undefined).at(-1) ?? [];
  return (type && OPENER.exec(text!)?.[0]) || '';
}

/** `find` gives the grammar of a language by name, if it has loaded. */
export function highlighter(language: string, find: FindGrammar): Highlight | undefined {
  const grammar = find(language);
  if (!grammar) return;
  const isMarkup = language === 'html' || language === 'xml';
  return (lines, before) => {
    if (lines.length > MAX_LENGTH) return { children: [lines], open: '' };
    const source = before + lines;
    // The rules for markup match only what is closed.
    const [markup, tag] = (isMarkup && OPEN_MARKUP.exec(source)) || [];
    const closer = markup ? (tag ? `</${tag}>` : '-->') : '';
    const children: Child[] = [];
    let at = -before.length;
    for (const [token, type] of tokenize(source + closer, grammar, find)) {
      const text = lines.slice(Math.max(at, 0), Math.max((at += token.length), 0));
      // Operators keep the colour of text: they are half of all tokens, and each span costs layout and paint.
      if (text) children.push(type && type !== 'oper' ? h('span', { class: type }, [text]) : text);
    }
    return { children, open: markup ?? findOpen(source, grammar) };
  };
}
