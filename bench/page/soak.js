// The soak's loops, which run in the page.
import { findLast, until } from './dom.js';

const openApproval = (chat) => chat.controller.getSnapshot().live?.parts.find((part) => part.approval)?.approval;

/** Sends a message, and waits until its tool card and approval card are drawn. */
async function ask(chat) {
  chat.send('Write the file.');
  await until(() => openApproval(chat) && findLast('[role=group].card', chat) && findLast('wf-tool-card', chat));
}

/** A card's buttons wait half a second, so the decision goes straight to the controller. */
async function finish(chat, type) {
  const done = new Promise((resolve) => chat.addEventListener('wf-done', resolve, { once: true }));
  chat.controller.decide(openApproval(chat).id, { type });
  const { status } = (await done).detail.message;
  if (status !== 'done') throw new Error(`A run ended as ${status}.`);
}

export async function runs(count) {
  for (let run = 0; run < count; run++) {
    await ask(window.chat);
    await finish(window.chat, run % 4 ? 'approve' : 'reject');
  }
}

/** Over HTTP and the socket in turn. Half of the chats are removed with their run open and an approval waiting. */
export async function mounts(count) {
  for (let mount = 0; mount < count; mount++) {
    const chat = Object.assign(document.createElement('wf-chat'), { endpoint: '/stream' });
    chat.protocol = mount % 2 ? 'channel' : 'wf';
    chat.style.height = '100%';
    document.getElementById('box').append(chat);
    await ask(chat);
    if (mount % 4 < 2) await finish(chat, 'approve');
    chat.remove();
  }
}
