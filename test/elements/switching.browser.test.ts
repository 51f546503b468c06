// What stays behind, and what goes along, when another user or another conversation takes the chat's place.
import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { memoryStore } from '../storage/memory-store.ts';
import { frames, openChat } from '../support/chat.ts';
import { controls, focused, isShown, query, shownText } from '../support/dom.ts';
import { until } from '../support/until.ts';
import { APPROVAL } from '../theme/everything.ts';

const newKey = () => `user-${Math.random()}`;
const stateOf = ({ chat }) => chat.controller.getSnapshot();
const loaded = (visitor) => until(() => visitor.chat.saved && !stateOf(visitor).isLoading);

async function turn(visitor, text, reply) {
  (await visitor.ask(text)).answer(reply);
  await visitor.idle();
}

async function changeUser(visitor) {
  visitor.chat.storageKey = newKey();
  await visitor.chat.updateComplete;
  await loaded(visitor);
  await frames();
}

/** All that any field or the draft holds, at each step of undoing and then redoing. */
async function undoAndRedo(visitor) {
  const seen = new Set();
  for (const command of [...Array(4).fill('undo'), ...Array(4).fill('redo')]) {
    // The same history as the keys reach, which not every browser's test driver can press.
    document.execCommand(command);
    await frames();
    for (const { value } of visitor.all('textarea, input:not([type=file])')) seen.add(value);
    seen.add(stateOf(visitor).draft.text);
  }
  return [...seen];
}

describe('an element that has been removed', () => {
  it('does not start saving again when a method is called', async () => {
    const visitor = await openChat({ storageKey: newKey() });
    await loaded(visitor);
    visitor.chat.remove();
    await until(() => !stateOf(visitor).isSaved);
    visitor.chat.stop();
    expect(stateOf(visitor).isSaved).to.equal(false);
  });
});

describe('a change of storage-key', () => {
  it('leaves nothing for Undo and Redo in the text box, which keeps the focus', async () => {
    const visitor = await openChat({ storageKey: newKey() });
    await visitor.say('Sent');
    await visitor.type('Secret');
    expect(await undoAndRedo(visitor)).to.have.length.above(1);
    await changeUser(visitor);
    expect(focused() === visitor.box).to.equal(true);
    expect(await undoAndRedo(visitor)).to.eql(['']);
  });

  it('leaves nothing of an edit, a note or a search', async () => {
    const visitor = await openChat({ storageKey: newKey() });
    await turn(visitor, 'One', 'Two');
    await visitor.press('Edit message');
    await sendKeys({ type: 'edit' });
    (await visitor.ask()).event('wf:approval_request', APPROVAL);
    await visitor.fill(await visitor.find('Note (optional)'), 'note');
    await visitor.press('Conversations');
    await visitor.fill(await visitor.find('Search conversations'), 'search');
    await changeUser(visitor);
    await visitor.press('Conversations');
    (await visitor.find('Search conversations')).focus();
    expect(await undoAndRedo(visitor)).to.eql(['']);
  });

  it('forgets an edit, even if the next user has a conversation with the same ids', async () => {
    const visitor = await openChat({ storageKey: newKey(), conversation: 'help' });
    const saying = (text) => [{ id: 'm', role: 'user', parts: [{ id: 'm.0', type: 'text', text }] }];
    visitor.chat.load(saying('One'));
    await visitor.press('Edit message');
    await sendKeys({ type: 'Secret' });
    Object.assign(visitor.chat, { storageKey: newKey(), conversation: 'help' });
    visitor.chat.load(saying('Other'));
    await visitor.sees('Other');
    expect(visitor.all('.editor')).to.eql([]);
  });

  it('drops the unread mark and the announcement', async () => {
    const visitor = await openChat({ storageKey: newKey(), launcher: true });
    const signs = () => [
      isShown(query(visitor.chat, '[part=unread]')),
      query(visitor.chat, '[aria-live=polite]').textContent,
    ];
    (await visitor.ask()).answer('Private');
    await until(() => `${signs()}` === 'true,Private');
    await visitor.ask();
    await changeUser(visitor);
    expect(signs()).to.eql([false, '']);
  });

  it('drops a file that is being read, and Send does not wait for it', async () => {
    const visitor = await openChat({ storageKey: newKey() });
    let finishReading;
    // A replacement character has the file's bytes read as well, which the test can hold up.
    const file = new File(['Secret \ufffd'], 'secret.txt', { type: 'text/plain' });
    const bytes = await file.arrayBuffer();
    file.arrayBuffer = () => new Promise((resolve) => (finishReading = () => resolve(bytes)));
    const clipboardData = { types: ['Files'], files: [file] };
    visitor.box.dispatchEvent(Object.assign(new Event('paste', { bubbles: true }), { clipboardData }));
    await until(() => finishReading);
    await changeUser(visitor);
    await visitor.say('Mine');
    expect((await visitor.server.next()).json.messages).to.eql([{ role: 'user', content: 'Mine' }]);
    finishReading();
    await frames(4);
    expect(stateOf(visitor).draft.attachments).to.eql([]);
  });
});

describe('a first storage-key', () => {
  it('keeps the conversation, the draft and the focus, and saves them', async () => {
    const visitor = await openChat();
    await turn(visitor, 'One', 'Two');
    await visitor.type('Three');
    const { box, chat } = visitor;
    await changeUser(visitor);
    expect([visitor.text(), box.value, focused() === box]).to.eql(['One Two', 'Three', true]);
    chat.remove();
    await until(() => !chat.saved);
    const later = await openChat({ storageKey: chat.storageKey });
    await later.sees('One Two');
    await until(() => later.box.value === 'Three');
  });
});

describe('another conversation', () => {
  it('has its own draft, which Undo cannot carry over', async () => {
    const visitor = await openChat({ storageKey: newKey() });
    const open = async (title) => {
      await visitor.press('Conversations');
      await visitor.press(new RegExp(`^${title}`));
      await visitor.sees(title);
      await loaded(visitor);
    };
    await turn(visitor, 'Beta', 'B');
    await visitor.press('New chat');
    await turn(visitor, 'Alpha', 'A');
    await visitor.type('For alpha');
    await visitor.press('New chat');
    await until(() => !visitor.box.value && focused() === visitor.box);
    expect(await undoAndRedo(visitor)).to.eql(['']);
    await open('Beta');
    visitor.box.focus();
    expect(await undoAndRedo(visitor)).to.eql(['']);
    await open('Alpha');
    await until(() => visitor.box.value === 'For alpha');
  });

  it('that loads, or that the host names, leaves a composition in its text box', async () => {
    const [storageKey, store] = [newKey(), memoryStore()];
    const earlier = await openChat({ storageKey, store });
    await turn(earlier, 'One', 'Two');
    earlier.chat.remove();
    await until(() => !earlier.chat.saved);
    for (const change of [{ storageKey, store }, { conversation: 'named' }]) {
      const visitor = await openChat();
      await visitor.type('ni');
      const { box, chat } = visitor;
      const id = chat.conversation;
      box.dispatchEvent(new CompositionEvent('compositionstart'));
      Object.assign(chat, change);
      await until(() => stateOf(visitor).id !== id && !stateOf(visitor).isLoading);
      await frames(4);
      expect([box.value, focused() === box]).to.eql(['ni', true]);
    }
  });

  it('is opened by the attribute, and told of by wf-conversation', async () => {
    const visitor = await openChat({ storageKey: newKey(), conversation: 'a' });
    const { chat } = visitor;
    const ids = [];
    chat.addEventListener('wf-conversation', ({ detail }) => ids.push(detail.id));
    await turn(visitor, 'One', 'Two');
    await visitor.press('New chat');
    const fresh = chat.conversation;
    chat.setAttribute('conversation', 'a');
    await visitor.sees('One Two');
    expect(ids).to.eql([fresh, 'a']);
  });
});

describe('a run that this page is not reading', () => {
  async function twoChats() {
    const storageKey = newKey();
    const owner = await openChat({ storageKey });
    const request = await owner.ask();
    request.event('wf:token', { text: 'Booking' }).event('wf:approval_request', APPROVAL);
    await owner.find('Approve');
    await until(async () => (await owner.chat.saved.list()).length);
    owner.chat.style.display = 'none';
    const follower = await openChat({ storageKey });
    await follower.find('Approve');
    return { owner, follower, request };
  }

  it('shows as under way, and its approval goes through its owner', async () => {
    const { owner, follower, request } = await twoChats();
    expect(['Stop', 'Retry', 'Regenerate'].map(follower.has)).to.eql([true, false, false]);
    await follower.press('Approve');
    (await owner.server.next('/approve')).reply(200, {});
    request.event('wf:tool_result', { id: 'c', ok: true }).answer('Booked');
    await follower.sees('Booked');
    await follower.idle();
    expect([owner.server.to('/approve').length, follower.server.requests.length]).to.eql([1, 0]);
  });

  it('is stopped through its owner', async () => {
    const { follower, request } = await twoChats();
    await follower.press('Stop');
    await until(() => request.closed);
    await follower.sees('Stopped');
  });

  it('shows as under way while it is detached', async () => {
    const visitor = await openChat({ resume: true });
    await visitor.ask();
    visitor.chat.controller.disconnect();
    await frames(4);
    expect(stateOf(visitor).run.status).to.equal('detached');
    expect([shownText(visitor.log), visitor.has('Stop'), controls(visitor.chat, 'Retry')]).to.eql([
      'Hi Thinking…',
      true,
      [],
    ]);
  });
});
