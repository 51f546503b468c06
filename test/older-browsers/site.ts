// Takes from Chromium what Safari 16.4, Chrome 111 or Firefox 115 lacks.
import { readFileSync } from 'node:fs';
import { useSites } from '../host-page/site.ts';

/** CSS cannot be deleted, so these get names that no browser knows. */
const NEWER_CSS =
  /light-dark\(|(?:color|oklch)\(from |(?<=:)(?:dir|has)\(|popover|content-visibility|contain-intrinsic|field-sizing/g;

function serveRenamed(outgoing) {
  const { pathname } = new URL(outgoing.req.url, 'http://host');
  const code = readFileSync(`.${pathname}`, 'utf8').replace(NEWER_CSS, 'unknown_$&');
  outgoing.writeHead(200, { 'content-type': 'text/javascript' }).end(code);
}

/** Runs in the page. */
function deleteNewerApis() {
  const reflectedAria = Object.keys(Element.prototype).filter((name) => /^(aria|role)/.test(name));
  const members = [
    [window, 'Highlight', 'requestIdleCallback', 'scheduler'],
    [URL, 'parse', 'canParse'],
    [AbortSignal, 'any'],
    [Promise, 'withResolvers', 'try'],
    [Object, 'groupBy'],
    [Map, 'groupBy'],
    [Array, 'fromAsync'],
    [Intl, 'Segmenter'],
    [CSS, 'highlights'],
    [String.prototype, 'isWellFormed', 'toWellFormed'],
    [Set.prototype, 'union', 'intersection', 'difference'],
    [Iterator.prototype, 'map', 'filter', 'find', 'some', 'every', 'forEach', 'take', 'drop', 'toArray'],
    [ReadableStream.prototype, Symbol.asyncIterator, 'values'],
    [ToggleEvent.prototype, 'newState', 'oldState'],
    [Element.prototype, 'checkVisibility', ...reflectedAria],
    [HTMLElement.prototype, 'popover', 'showPopover', 'hidePopover', 'togglePopover'],
  ];
  for (const [owner, ...names] of members) for (const name of names) delete owner[name];
}

/** As `useSites`, and gives its `open`. */
export function useOlderBrowser() {
  const { open } = useSites();
  return (body, options) =>
    open(body, {
      routes: [[/^\/dist\/browser\/.*\.js$/, serveRenamed]],
      prepare: (page) => page.evaluateOnNewDocument(deleteNewerApis),
      ...options,
    });
}
