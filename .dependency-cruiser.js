// Part of `npm run lint`. ESLint's rules for cycles pass over imports of types, which tie files together just as much.
export default {
  forbidden: [{ name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } }],
  options: { includeOnly: '^src/', tsPreCompilationDeps: true },
};
