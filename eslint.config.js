import js from '@eslint/js';
import { configs as lit } from 'eslint-plugin-lit';
import { configs as wc } from 'eslint-plugin-wc';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';
import { apiRule } from './scripts/lint/api-rule.js';
import { cssRule } from './scripts/lint/css-rule.js';

/**
 * CSS that a browser may ignore at no cost to the visitor. Other newer CSS goes in an `@supports` block, and a guarded
 * use of a newer API takes an `eslint-disable-next-line` comment with the reason.
 */
const HARMLESS_CSS = [
  // They only save work.
  'content-visibility',
  'contain-intrinsic-block-size',
  // Phones have no cursor or resize handle.
  'cursor',
  'resize',
  // Each stands beside a prefixed twin, or another engine's.
  'user-select',
  '::-webkit-progress-bar',
  '::-webkit-progress-value',
  '::-moz-progress-bar',
  // Without the property there is no scroll anchoring to turn off.
  'overflow-anchor',
  // Finishing touches.
  'field-sizing',
  'font-family: math',
  'scrollbar-width',
  'text-align: match-parent',
];

const READABILITY = {
  'no-cond-assign': ['error', 'always'],
  'no-multi-assign': 'error',
  'no-nested-ternary': 'error',
  'no-return-assign': ['error', 'always'],
  'no-sequences': ['error', { allowInParentheses: false }],
  'no-void': ['error', { allowAsStatement: true }],
  '@typescript-eslint/no-unused-expressions': ['error', { allowShortCircuit: false, allowTernary: false }],
};

/** Each layer of `src/`, and the layers that it may import. */
const RESTS_ON = {
  core: [],
  platform: [],
  transports: ['core', 'platform'],
  storage: ['core', 'platform'],
  binding: ['core', 'platform', 'transports', 'storage'],
  markdown: ['platform'],
  i18n: [],
  theme: [],
  elements: ['core', 'platform', 'transports', 'storage', 'binding', 'markdown', 'i18n', 'theme'],
  console: ['core', 'platform', 'transports', 'storage', 'binding', 'markdown', 'i18n', 'theme', 'elements'],
  integrations: [
    'core',
    'platform',
    'transports',
    'storage',
    'binding',
    'markdown',
    'i18n',
    'theme',
    'elements',
    'console',
  ],
};

function layerRules([layer, allowed]) {
  const forbidden = Object.keys(RESTS_ON).filter((other) => other !== layer && !allowed.includes(other));
  // A sibling folder may share a layer's name (elements/markdown), so only layers out of reach are matched.
  const path = `^(\\.\\.\\u002F)+(${forbidden.join('|')})\\u002F`;
  const message = `src/${layer} rests on ${allowed.join(', ') || 'nothing'}.`;
  const importing = ':matches(ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration)';
  return {
    files: [`src/${layer}/**`],
    rules: { 'no-restricted-syntax': ['error', { selector: `${importing}[source.value=/${path}/]`, message }] },
  };
}

export default defineConfig(
  { ignores: ['**/dist', '**/node_modules'] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node, ...globals.mocha } } },
  {
    files: ['src/**/*.ts', 'demo/server/**/*.ts'],
    extends: [lit['flat/recommended'], wc['flat/recommended']],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/consistent-type-imports': ['error', { disallowTypeAnnotations: false }],
      eqeqeq: ['error', 'smart'],
    },
  },
  {
    files: ['src/**/*.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { browsers: { rules: { api: apiRule, css: cssRule } } },
    rules: { 'browsers/api': 'error', 'browsers/css': ['error', { allow: HARMLESS_CSS }], ...READABILITY },
  },
  Object.entries(RESTS_ON).map(layerRules),
  {
    files: ['src/{core,transports}/**'],
    rules: {
      'no-restricted-globals': ['error', 'window', 'document', 'HTMLElement', 'requestAnimationFrame'],
      'no-restricted-imports': ['error', { patterns: ['lit', 'lit/*', '@lit/*'] }],
    },
  },
  // Chai asserts through getters: `expect(x).to.exist`.
  { files: ['test/**'], rules: { '@typescript-eslint/no-unused-expressions': 'off' } },
);
