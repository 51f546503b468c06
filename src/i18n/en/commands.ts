export const commandLabels = {
  commands: 'Commands',
  helpCommand: 'Show commands and shortcuts',
  clearCommand: 'Start a new chat',
  preciseCommand: 'Switch precise mode on or off',
  closeHelp: 'Close help',
  sendKey: 'Send the message',
  newLineKey: 'Start a new line',
  scrollKeys: 'In the conversation, go to its start or end',
  commandFailed: (name: string): string => `${name} failed.`,
};
