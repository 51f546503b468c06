import { css } from 'lit';
import type { Highlight } from '../../../markdown/draw-code.js';
import { grammarName, GRAMMARS, type Grammar } from '../../../markdown/extras/grammars.js';
import { highlighter } from '../../../markdown/extras/highlight.js';
import { Lazy } from '../../../platform/lazy.js';
import type { MarkdownView } from '../view.js';

const grammars = new Map(Object.entries(GRAMMARS).map(([name, importer]) => [name, new Lazy(importer)]));

export const highlighterFor = (view: MarkdownView, language: string): Highlight | undefined =>
  highlighter(grammarName(language), (name) => {
    const grammar = grammars.get(grammarName(name));
    return grammar && (view.use(grammar)?.default as Grammar | undefined);
  });

export const styles = [
  css`
    .kwd,
    .section {
      color: var(--wf-syntax-keyword, light-dark(#a21caf, #e9a1f5));
    }
    .str,
    .esc {
      color: var(--wf-syntax-string, light-dark(#166534, #8fdca4));
    }
    .num,
    .bool,
    .var {
      color: var(--wf-syntax-constant, light-dark(#9a3412, #fdba74));
    }
    .func {
      color: var(--wf-syntax-function, light-dark(#1d4ed8, #93c5fd));
    }
    .class,
    .type {
      color: var(--wf-syntax-type, light-dark(#0e6377, #67e0ef));
    }
    .cmnt {
      color: var(--wf-syntax-comment, var(--_muted));
    }
    .insert {
      color: var(--_success);
    }
    .deleted,
    .err {
      color: var(--_danger);
    }
  `,
];
