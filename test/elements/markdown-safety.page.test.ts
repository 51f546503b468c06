// The built element on a page of its own, beside a second server that stands for everyone else's.
import fc from 'fast-check';
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { after, before, test } from 'node:test';
import puppeteer from 'puppeteer-core';
import { TEST_FLAGS, findChromium } from '../../scripts/find-browser.js';
import { SEED } from '../markdown/documents.ts';
import { listen } from '../support/server.ts';
import { until } from '../support/until.ts';

const STRICT =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; require-trusted-types-for 'script'";
const PAGE = '<!doctype html><script type="module" src="/browser/wf-chat.js"></script><wf-markdown></wf-markdown>';

const requests = [];
const other = createServer(({ url, headers }, response) => {
  requests.push({ url, referer: headers.referer });
  response.end();
});
const own = createServer(async ({ url }, response) => {
  const script = url.startsWith('/browser/') && (await readFile(`dist${url}`));
  const policy = url === '/strict' && { 'content-security-policy': STRICT };
  response.writeHead(200, { 'content-type': script ? 'text/javascript' : 'text/html', ...policy }).end(script || PAGE);
});
let browser, ownUrl, otherUrl;

before(async () => {
  [ownUrl, otherUrl] = [await listen(own), await listen(other)];
  browser = await puppeteer.launch({ executablePath: findChromium(), args: TEST_FLAGS });
});

after(async () => {
  await browser.close();
  own.close();
  other.close();
});

async function open(path, blocked = undefined) {
  const page = await browser.newPage();
  requests.length = 0;
  if (blocked) {
    await page.setRequestInterception(true);
    page.on('request', (request) => (blocked.test(request.url()) ? request.abort() : request.continue()));
  }
  await page.goto(ownUrl + path);
  await page.evaluate(() => customElements.whenDefined('wf-markdown').then(() => {}));
  await page.evaluate(`
    window.problems = [];
    addEventListener('securitypolicyviolation', (event) => problems.push(event.violatedDirective));
    addEventListener('error', (event) => problems.push(event.message));
    addEventListener('unhandledrejection', (event) => problems.push(String(event.reason)));
    window.element = document.querySelector('wf-markdown');
    window.all = (selector) => [...element.shadowRoot.querySelectorAll(selector)];
    window.show = (text, streaming = false) => Object.assign(element, { text, streaming }).updateComplete;`);
  return page;
}

test('for any Markdown, no script runs and no request leaves the page', async () => {
  const urls = [
    `${otherUrl}/x`,
    otherUrl.slice(5),
    'javascript:problems.push(1)',
    'JaVa&#9;script&colon;problems.push(1)',
  ];
  const url = fc.constantFrom(...urls, 'data:text/html,x', 'vbscript:x');
  const forms = [
    ...['[a](URL)', '![a](URL)', '<URL>', '[a]: URL\n', '[![a](URL)](URL)', '[a](/ "\\" onclick=URL")'],
    ...[
      '<img src=URL onerror=problems.push(1)>',
      '<a href="URL">a</a>',
      '<script src=URL></script>',
      '<iframe src=URL>',
    ],
    ...[
      '<style>@import "URL";</style>',
      '<form action=URL>',
      '<svg onload=problems.push(1)>',
      '<kbd style="background:url(URL)">',
    ],
    ...[
      '<details open ontoggle=problems.push(1)>',
      '<details><summary><img src=URL></summary>',
      '\n```"><img src=URL>\n',
    ],
    ...[
      '$\\href{URL}{a}$',
      '$\\includegraphics{URL}$',
      '$\\style{background:url(URL)}{a}$',
      '$\\colorbox{url(URL)}{a}$',
      '$\\ref{URL}$',
    ],
  ];
  const attack = fc.tuple(fc.constantFrom(...forms), url).map(([form, target]) => form.replaceAll('URL', target));
  const glue = fc.constantFrom(' ', '\n', '\n\n', '\n- ', '\n> ', '**', '`', '[a]', '![a]', '|\n|-|\n|', '&lt;', '\\');
  const texts = fc.sample(fc.array(fc.oneof(attack, attack, glue), { minLength: 3, maxLength: 12 }), {
    seed: SEED,
    numRuns: 200,
  });

  const page = await open('/');
  const found = await page.evaluate(async (texts) => {
    const active =
      'img, script, style, iframe, form, link, [src], [onclick], [onerror], [onload], [ontoggle], [style*=url]';
    for (const text of texts.map((parts) => parts.join(''))) {
      for (let end = 0; end < text.length + 40; end += 40) {
        await window.show(text.slice(0, end), end < text.length);
        const links = window
          .all('[href]')
          .filter(
            ({ protocol, target, rel }) => protocol !== 'http:' || target !== '_blank' || rel !== 'noopener noreferrer',
          );
        window.problems.push(...[...window.all(active), ...links].map((node) => `${text} gave ${node.outerHTML}`));
      }
    }
    return window.problems;
  }, texts);
  await page.evaluate((url) => fetch(url, { mode: 'no-cors' }).then(() => {}), `${otherUrl}/last`);
  assert.deepEqual(found, []);
  assert.deepEqual(
    requests.map(({ url }) => url),
    ['/last'],
  );
});

test('an image waits for a click on a button that names its host, and then loads alone, with no referrer', async () => {
  const page = await open('/');
  await page.evaluate(`show('![chart](${otherUrl}/c.png?n=secret) ![next][n]\\n\\n[n]: ${otherUrl}/n.png')`);
  assert.equal(await page.evaluate('all("button")[0].textContent'), `chart Show image from ${new URL(otherUrl).host}`);
  await page.click('wf-markdown >>> button');
  await until(() => requests.length);
  assert.deepEqual(requests, [{ url: '/c.png?n=secret', referer: undefined }]);
  assert.deepEqual(await page.evaluate('all("img").map(({ alt }) => alt)'), ['chart']);
});

test('only the very hosts in image-hosts load unasked, and never from half a URL', async () => {
  const page = await open('/');
  const text = `![a](http://cdn.test.evil.test/) ![b](http://cdn.test@evil.test/) ![c](http://sub.cdn.test/) ![d](${otherUrl}/d.png)`;
  await page.evaluate(`element.setAttribute('image-hosts', 'cdn.test, ${new URL(otherUrl).host}')`);
  await page.evaluate(async (text) => {
    for (let end = 0; end <= text.length; end++) await window.show(text.slice(0, end), true);
  }, text);
  await until(() => requests.length);
  assert.deepEqual(
    requests.map(({ url }) => url),
    ['/d.png'],
  );
  assert.equal(await page.evaluate('all("button").length'), 3);
});

const RICH = `&copy; **期限：**七 $\\boxed{\\color{red}x}$[^1]\n\n~~~js\nlet a\n~~~\n\n| a |\n|:-:|\n${'| b |\n'.repeat(50)}\n[^1]: Note`;

test('everything draws under a strict content security policy', async () => {
  const page = await open('/strict');
  await page.evaluate((text) => window.show(text), RICH);
  for (const selector of ['strong', 'math', '.kwd', 'table[style]', '.footnotes']) {
    assert.equal(await page.evaluate(`all('${selector}').length`), 1, selector);
  }
  assert.match(await page.evaluate('all("p")[0].textContent'), /^©/);
  assert.deepEqual(await page.evaluate('problems'), []);
});

test('what fails to load leaves its text', async () => {
  const page = await open('/', /chunks\/(math|highlight|entities)-/);
  await page.evaluate((text) => window.show(text), RICH);
  assert.match(await page.evaluate('element.shadowRoot.textContent'), /&copy;.*\$\\boxed.*let a/s);
});
