import { expect } from '@open-wc/testing';
import { openChat } from '../support/chat.ts';
import { query, shownText } from '../support/dom.ts';
import { until } from '../support/until.ts';

function give(visitor, how, ...files) {
  const data = new DataTransfer();
  for (const file of files) data.items.add(file);
  const [picker] = visitor.all('input[type=file]');
  if (how === 'change') picker.files = data.files;
  // Not every browser lets a constructed event carry files.
  const carried = { paste: { clipboardData: data }, drop: { dataTransfer: data } }[how];
  const event = Object.assign(new Event(how, { bubbles: true, cancelable: true, composed: true }), carried);
  ({ change: picker, paste: visitor.box, drop: visitor.log })[how].dispatchEvent(event);
}

/** Red on its left half, blue on its right. */
async function picture(width, height, type) {
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d');
  ['red', 'blue'].forEach((colour, half) => {
    context.fillStyle = colour;
    context.fillRect((half * width) / 2, 0, width / 2, height);
  });
  return canvas.convertToBlob({ type });
}

/** An EXIF block whose only tag says "turn a quarter clockwise". */
const TURNED = Uint8Array.from(
  'ffe1 0022 4578 6966 0000 4d4d 002a 0000 0008 0001 0112 0003 0000 0001 0006 0000 0000 0000'.match(/\w\w/g),
  (hex) => parseInt(hex, 16),
);

const attached = (visitor) => visitor.chat.controller.getSnapshot().draft.attachments;

const pressEnter = ({ box }) => box.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));

async function sentContent(visitor) {
  await visitor.press('Send');
  return (await visitor.server.next()).json.messages[0].content;
}

describe('attachments', () => {
  for (const how of ['change', 'paste', 'drop']) {
    it(`come by ${how}, show a preview, and are sent`, async () => {
      const visitor = await openChat();
      give(visitor, how, new File([await picture(8, 8, 'image/png')], 'dot.png', { type: 'image/png' }));
      const preview = await until(() => visitor.all('img[alt="dot.png"]')[0]);
      expect(await sentContent(visitor)).to.deep.equal([{ type: 'image_url', image_url: { url: preview.src } }]);
      await until(() => query(visitor.log, 'img'));
    });
  }

  it('can be removed', async () => {
    const visitor = await openChat();
    give(visitor, 'change', new File(['a'], 'a.txt'), new File(['b'], 'b.txt'));
    await visitor.find('Remove b.txt');
    await visitor.press('Remove a.txt');
    expect(await sentContent(visitor)).to.equal('b.txt:\n```\nb\n```');
  });

  it('scale a large photo down and keep it upright', async () => {
    const visitor = await openChat();
    const jpeg = await picture(3200, 1600, 'image/jpeg');
    // Firefox cannot decode a file made of slices.
    const bytes = await new Blob([jpeg.slice(0, 2), TURNED, jpeg.slice(2)]).arrayBuffer();
    give(visitor, 'change', new File([bytes], 'photo.jpg', { type: 'image/jpeg' }));
    const { url } = await until(() => attached(visitor)[0]);
    const bitmap = await createImageBitmap(await (await fetch(url)).blob());
    const context = new OffscreenCanvas(1, 1).getContext('2d');
    context.drawImage(bitmap, -700, -100);
    const [red, , blue] = context.getImageData(0, 0, 1, 1).data;
    expect([bitmap.width, bitmap.height, red > 200, blue < 50]).to.deep.equal([784, 1568, true, true]);
  });

  const TEXT = 'Grüße\n茶';
  const utf16 = (text) => Uint16Array.from(`\ufeff${text}`, (character) => character.charCodeAt(0));
  for (const [name, bytes] of Object.entries({
    'UTF-8': TEXT,
    'a BOM and CRLF': `\ufeff${TEXT.replace('\n', '\r\n')}`,
    'UTF-16': utf16(TEXT),
  })) {
    it(`read a text file saved with ${name}`, async () => {
      const visitor = await openChat();
      give(visitor, 'change', new File([bytes], 'note.csv', { type: 'application/vnd.ms-excel' }));
      expect((await until(() => attached(visitor)[0])).text).to.equal(TEXT);
    });
  }

  for (const [words, files, kept = 0] of [
    ['it is empty', [new File([], 'a.txt')]],
    ['is empty', [new File(['\ufeff'], 'a.txt')]],
    ['only images and text files', [new File([Uint8Array.of(80, 75, 3, 4, 0, 0)], 'a.zip')]],
    ['save it as UTF-8', [new File([Uint8Array.of(71, 114, 252, 223, 101)], 'a.txt')]],
    ['cannot read it', [new File(['not a picture'], 'a.heic', { type: 'image/heic' })]],
    ['over the limit of 20 MB', [new File([new Uint8Array(20_000_001)], 'a.png', { type: 'image/png' })]],
    ['can carry up to 8 MB', [new File(['x'.repeat(8_000_001)], 'a.log')]],
    ['up to 10 files', Array.from({ length: 11 }, () => new File(['x'], 'a.txt')), 10],
  ]) {
    it(`are refused before Send with "${words}"`, async () => {
      const visitor = await openChat();
      give(visitor, 'change', ...files);
      const alert = await until(() => visitor.all('[role=alert]')[0]);
      expect(shownText(alert)).to.include(files[0].name).and.include(words);
      expect(attached(visitor)).to.have.length(kept);
    });
  }

  it('keep a replacement character that the file really holds', async () => {
    const visitor = await openChat();
    give(visitor, 'change', new File(['bad byte: \ufffd'], 'a.log'));
    expect((await until(() => attached(visitor)[0])).text).to.equal('bad byte: \ufffd');
  });

  it('stay out of a conversation that was opened while they were read', async () => {
    const visitor = await openChat();
    give(visitor, 'change', new File(['a'], 'a.txt'), new File(['b'], 'b.txt'));
    visitor.chat.controller.open({});
    give(visitor, 'change', new File(['c'], 'c.txt'));
    await visitor.find('Remove c.txt');
    expect(attached(visitor).map(({ name }) => name)).to.deep.equal(['c.txt']);
  });

  it('are not named in the next conversation once refused', async () => {
    const visitor = await openChat();
    give(visitor, 'change', new File([], 'private.txt'));
    await until(() => visitor.all('[role=alert]').length);
    visitor.chat.controller.open({});
    await until(() => !visitor.all('[role=alert]').length);
  });

  it('make an early Send wait for them', async () => {
    const visitor = await openChat();
    await visitor.type('Look');
    give(visitor, 'paste', new File(['a'], 'a.txt'));
    pressEnter(visitor);
    expect((await visitor.server.next()).json.messages[0].content).to.equal('a.txt:\n```\na\n```\n\nLook');
  });

  it('call off an early Send when one is refused', async () => {
    const visitor = await openChat();
    await visitor.type('Look');
    give(visitor, 'paste', new File([Uint8Array.of(0)], 'a.bin'));
    pressEnter(visitor);
    await until(() => visitor.all('[role=alert]').length);
    expect([visitor.heard('wf-send'), visitor.box.value]).to.deep.equal([[], 'Look']);
  });

  it("never let an early Send take another conversation's draft", async () => {
    const visitor = await openChat();
    give(visitor, 'change', new File(['a'], 'a.txt'));
    await visitor.find('Remove a.txt');
    give(visitor, 'paste', new File(['b'], 'b.txt'));
    pressEnter(visitor);
    visitor.chat.controller.open({ draft: { text: 'Not yet', attachments: [] } });
    give(visitor, 'change', new File(['c'], 'c.txt'));
    await visitor.find('Remove c.txt');
    expect(visitor.heard('wf-send')).to.deep.equal([]);
  });

  it('leave the text box in view when a whole folder is refused', async () => {
    const visitor = await openChat();
    give(visitor, 'change', ...Array.from({ length: 300 }, () => new File([], 'a.txt')));
    await until(() => visitor.all('[role=alert]').length);
    expect(visitor.box.getBoundingClientRect().bottom).to.be.below(visitor.chat.getBoundingClientRect().bottom);
  });

  it("never fetch a loaded message's remote image", async () => {
    const visitor = await openChat();
    const url = `${visitor.server.url}/secret.png`;
    visitor.chat.load([{ role: 'assistant', content: [{ type: 'image_url', image_url: { url } }] }]);
    await until(() => visitor.all('a').length);
    expect([visitor.all('img'), visitor.server.requests]).to.deep.equal([[], []]);
  });
});
