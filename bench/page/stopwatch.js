// Notes when a first visit reaches each of its moments, in epoch ms. It runs ahead of the page's own scripts and is
// not fetched, so it takes nothing from a slow network.
import { FIRST_WORD, QUESTION } from '../agent-workloads.js';
import { backwards } from './dom.js';

/** React mirrors a draft in its text box's children, and a draft is not a message. */
const NOT_SHOWN = 'style, script, textarea';

const nameOf = (element) => element.ariaLabel ?? element.textContent.trim();

function findVisible(selector, name) {
  for (const node of backwards(document)) {
    if (node.matches?.(selector) && nameOf(node) === name && node.checkVisibility()) return node;
  }
}

function showsText(text) {
  for (const node of backwards(document, NOT_SHOWN)) {
    if (node.data?.includes(text) && node.parentElement?.checkVisibility()) return true;
  }
  return false;
}

/** Resolves with the time of the first frame in which `check` holds. */
async function when(check) {
  while (!check()) await new Promise(requestAnimationFrame);
  return Date.now();
}

const findTextBox = () => findVisible('textarea', 'Message');

const moments = {};
const problems = [];

addEventListener('error', (event) => problems.push(event.message));
addEventListener('unhandledrejection', (event) => problems.push(String(event.reason)));

async function note(name, check) {
  moments[name] = await when(check);
}

function onKeyDown({ key }) {
  if (key !== 'Enter') return;
  moments.send = Date.now();
  note('ownMessage', () => showsText(QUESTION));
  note('firstWord', () => findVisible('strong', FIRST_WORD));
  note('approval', () => findVisible('button', 'Approve'));
}

addEventListener('keydown', onKeyDown, { capture: true });
note('textBox', findTextBox);

/** Everything that has been fetched in full, the page included. */
function fetches() {
  const entries = [...performance.getEntriesByType('navigation'), ...performance.getEntriesByType('resource')];
  return entries.map(({ name, requestStart, responseEnd, encodedBodySize }) => ({
    path: new URL(name).pathname,
    start: performance.timeOrigin + requestStart,
    end: performance.timeOrigin + responseEnd,
    bytes: encodedBodySize,
  }));
}

window.stopwatch = {
  has: (...names) => names.every((name) => name in moments),

  focus() {
    moments.focus = Date.now();
    findTextBox().focus();
  },

  read: () => ({ moments: { load: performance.timeOrigin, ...moments }, fetches: fetches(), problems }),
};
