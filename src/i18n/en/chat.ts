/** What the first view needs. The other tables load with the elements that use them. */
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
  reject: 'Reject',
};
