import js from '@eslint/js';
import { configs as lit } from 'eslint-plugin-lit';
import { configs as wc } from 'eslint-plugin-wc';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

/** Each layer of `src/`, and the layers that it may import. */
const RESTS_ON = {
  core: [],
  platform: [],
  transports: ['core', 'platform'],
  storage: ['core', 'platform'],
  markdown: ['platform'],
  i18n: [],
  theme: [],
  elements: ['core', 'platform', 'transports', 'storage', 'markdown', 'i18n', 'theme'],
  console: ['core', 'platform', 'transports', 'storage', 'markdown', 'i18n', 'theme', 'elements'],
  integrations: ['core', 'platform', 'transports', 'storage', 'markdown', 'i18n', 'theme', 'elements', 'console'],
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
