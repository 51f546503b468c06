import type { Plugin } from 'vite';

/** `var instance = new Marked; function marked(`: where marked's HTML-producing front end is set up. */
const FRONT_END = /var ([\w$]+)=new [\w$]+;function [\w$]+\([\w$,]+\)\{return \1\.parse\(/;

/**
 * We build DOM from marked's tokens, and so use only its Lexer and Tokenizer. Its bundle ends by hanging everything
 * else on the `marked` function, which a bundler must take for side effects: a fifth of its weight. This cuts off
 * that ending, and tree shaking does the rest. The package's own modules, in `dist/lib`, use marked as it is.
 */
export const markedLexerOnly = (): Plugin => ({
  name: 'marked-lexer-only',
  transform: {
    filter: { id: /node_modules[\\/]marked[\\/]lib[\\/]marked\.esm\.js$/ },
    handler(code) {
      const end = code.search(FRONT_END);
      const exported = code.match(/[\w$]+ as (?:Lexer|Tokenizer)\b/g);
      if (end < 0 || exported?.length !== 2) this.error('The layout of marked has changed: update this plugin.');
      // What is kept stays where it was, so the source map holds.
      return { code: `${code.slice(0, end)}export{${exported}};`, map: null };
    },
  },
});
