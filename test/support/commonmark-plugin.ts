import spec from 'commonmark-spec';

/** The specification's package reads a file, so the browser gets its examples from here. It writes a tab as `→`. */
export const commonMarkPlugin = () => ({
  name: 'commonmark-examples',
  serve: ({ path }) =>
    path === '/commonmark-examples.js'
      ? `export default ${JSON.stringify(spec.tests).replaceAll('→', '\\t')}`
      : undefined,
});
