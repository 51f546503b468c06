/** What the first bundle needs. The other tables load with the elements that use them. */
export const chatLabels = {
  title: 'Assistant',
  transcript: 'Conversation',
  greeting: 'How can I help?',
  newChat: 'New chat',
  message: 'Message',
  placeholder: 'Ask anything',
  send: 'Send',
  stop: 'Stop',
  attach: 'Attach a file',
  you: 'You',
  thinking: 'Thinking…',
  loadFailed: 'Part of this chat could not load. Reload the page to go on. What you wrote will be kept.',
  loadOffline: 'You are offline. The chat will go on when you are back online.',
  reload: 'Reload',
};
