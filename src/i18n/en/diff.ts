export const diffLabels = {
  diffOf: (path: string): string => `Changes to ${path}`,
  diffCounts: (added: string, removed: string): string => `Lines added: ${added}. Lines removed: ${removed}.`,
  diffUnified: 'Unified',
  diffSplit: 'Side by side',
  diffUnchanged: (count: string): string => `${count} unchanged lines`,
  diffTruncated: 'This diff is truncated: the server sent only its start, so there may be more changes.',
  diffEmpty: 'No changes',
};
