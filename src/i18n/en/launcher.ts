export const launcherLabels = {
  openChat: 'Open chat',
  closeChat: 'Close chat',
  unread: 'New message',
  chatUnavailable: 'The chat could not load. Reload the page.',
};
