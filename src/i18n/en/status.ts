export const statusLabels = {
  connecting: 'Connecting…',
  connected: 'Connected',
  reconnecting: 'Connection lost. Reconnecting…',
  reconnect: 'Reconnect',
  preciseMode: 'Precise',
  turn: (turn: string): string => `Turn ${turn}`,
  turnOf: (turn: string, limit: string): string => `Turn ${turn} of ${limit}`,
  contextUsed: (share: string): string => `Context ${share}`,
};
