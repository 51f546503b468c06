import { expect } from '@open-wc/testing';
import { openChat } from '../../support/chat.ts';

describe('protocol="openai"', () => {
  it('names its model in the body attribute', async () => {
    const { chat, ask } = await openChat({ protocol: 'openai' });
    chat.setAttribute('body', '{"model": "llama3.2"}');
    expect((await ask()).json).to.include({ model: 'llama3.2', stream: true });
  });
});
