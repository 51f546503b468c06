// The half of the harness that lives in the page: it drives an adapter and reads what that drew.
import { backwards, findAll, findLast, frame, lastText } from './dom.js';
import * as saved from './saved.js';
import * as soak from './soak.js';

const box = document.getElementById('box');
const problems = new Set();
addEventListener('error', (event) => problems.add(event.message));
addEventListener('unhandledrejection', (event) => problems.add(String(event.reason)));

let adapter;
let history;
const updates = [];

/** Work that starts inside a DevTools command is not billed as a task, so it starts in a task of its own. */
const inTask = (work) => new Promise((resolve) => setTimeout(resolve)).then(work);

window.probe = {
  saved,
  soak,

  async load(name) {
    adapter = await import(`/dist/${name}.js`);
    history = await (await fetch('/history')).json();
  },

  async mount(options) {
    window.chat = await inTask(() => adapter.mount(box, { ...options, history }));
    history = [];
  },

  send: () => void inTask(() => window.chat.send('hi')),
  clear: () => window.chat.clear(),
  shows: (marker) => lastText(box, 2000).includes(marker),
  painted: () => frame().then(frame),
  problems: () => [...problems],
  holds: (marker) => lastText(box).includes(marker),
  scroll: (selector, top) => inTask(() => findLast(selector).scrollTo({ top })),
  click: (selector) => inTask(() => findLast(selector).click()),
  focus: (selector) => findLast(selector).focus(),
  count: (selector) => findAll(selector).length,
  countNodes: () => [...backwards(box)].length,

  /** The first of `words` that is not in the DOM in its turn. */
  firstMissing(words) {
    const text = lastText(box);
    let at = 0;
    return words.find((word) => {
      const index = text.indexOf(word, at);
      at = index + word.length;
      return index < 0;
    });
  },

  /** Whether the last text that holds the end of `marker` is on the screen. */
  inView(marker) {
    for (const node of backwards(box)) {
      if (!node.data?.includes(marker.slice(-2)) || !node.parentElement?.textContent.includes(marker)) continue;
      const { bottom } = node.parentElement.getBoundingClientRect();
      return bottom > 0 && bottom <= innerHeight;
    }
    return false;
  },

  /** How often `keyword` stands in a code block in a colour of its own. */
  countColoured(keyword) {
    const colour = (element) => getComputedStyle(element).color;
    const isColoured = (span) => span.textContent === keyword && colour(span) !== colour(span.closest('pre'));
    return findAll('pre span:not(:has(*))').filter(isColoured).length;
  },

  /** Notes the end of the reply at each frame that changes it. This costs CPU, so a timed run never calls it. */
  async watchUpdates() {
    for (;;) {
      await new Promise(requestAnimationFrame);
      // Once the frame is drawn, and before any other task can change the page.
      const tail = await scheduler.postTask(readTail, { priority: 'user-blocking' });
      if (tail !== (updates.at(-1)?.tail ?? '')) updates.push({ at: Date.now(), tail });
    }
  },
  updates: () => updates,
};

function readTail() {
  const reply = findLast('wf-chat') ? findLast('wf-markdown') : box;
  return reply ? lastText(reply, 120, 'style, [part~=code-header]').slice(-120) : '';
}
