export const queueLabels = {
  queued: 'Queued',
  held: 'Not sent',
  sendNow: 'Send now',
  takeBack: 'Take back',
};
