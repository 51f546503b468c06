export const markdownLabels = {
  copy: 'Copy',
  copied: 'Copied',
  copyFailed: 'Could not copy',
  markdownCode: 'Code',
  markdownTable: 'Table',
  markdownDetails: 'Details',
  markdownTask: 'Task',
  markdownFootnotes: 'Footnotes',
  markdownShowImage: (host: string): string => (host ? `Show image from ${host}` : 'Show image'),
};
