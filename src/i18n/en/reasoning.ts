export const reasoningLabels = {
  reasoning: 'Reasoning',
  reasoningNow: 'Reasoning…',
  reasonedFor: (duration: string): string => `Reasoned for ${duration}`,
};
