/** Standing instructions that follow the system prompt. */
export const SKILLS = [
  { name: 'cite-sources', description: 'Name the file and line behind each fact about the project.' },
  { name: 'careful-edits', description: 'Read a file before replacing it, and change only what was asked for.' },
];
