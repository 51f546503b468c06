import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { codeOf, lexBlocks } from '../../src/markdown/lex-blocks.ts';
import { IncrementalLexer } from '../../src/markdown/incremental-lexer.ts';
import { SEED, tidyDocuments } from './documents.ts';

const meaning = (blocks) =>
  blocks
    .filter(({ type }) => type !== 'space')
    .map((block) => {
      const { type, items, loose, start, tokens, lines, text } = block;
      if (type === 'list') return { loose, start, items: items.map((item) => meaning(item.tokens)) };
      if (type === 'blockquote') return meaning(tokens);
      if (type === 'code') return { code: codeOf(block) };
      return { type: type === 'text' ? 'paragraph' : type, text: lines ?? text?.trim() };
    });

test('lexing a text in windows does not change what it means', () => {
  const property = fc.property(tidyDocuments, (text) => {
    const lexer = new IncrementalLexer();
    while (!lexer.lex(text).isComplete);
    assert.deepEqual(meaning(lexer.lex(text).blocks), meaning(lexBlocks(text).blocks));
  });
  fc.assert(property, { seed: SEED, numRuns: 300, endOnFailure: true });
});
