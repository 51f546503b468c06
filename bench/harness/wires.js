// A plain text reply in each protocol: what comes before the tokens, one token, and what comes after.
const data = (json) => `data: ${JSON.stringify(json)}\n\n`;
export const wfEvent = (name, json) => `event: wf:${name}\n${data(json)}`;

export const WIRES = {
  wf: {
    start: () => [wfEvent('message_start', {})],
    token: (text) => wfEvent('token', { text }),
    end: (content) => [wfEvent('done', { content })],
  },
};
