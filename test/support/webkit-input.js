// Puppeteer's keyboard and mouse, as far as `sendKeys` and `sendMouse` use them, in WebDriver actions.

/** WebDriver's code points for the keys that type no character. */
const KEYS = {
  Backspace: '\uE003',
  Tab: '\uE004',
  Enter: '\uE006',
  Shift: '\uE008',
  Control: '\uE009',
  Alt: '\uE00A',
  Escape: '\uE00C',
  Space: ' ',
  PageUp: '\uE00E',
  PageDown: '\uE00F',
  End: '\uE010',
  Home: '\uE011',
  ArrowLeft: '\uE012',
  ArrowUp: '\uE013',
  ArrowRight: '\uE014',
  ArrowDown: '\uE015',
  Delete: '\uE017',
  Meta: '\uE03D',
  '\n': '\uE006',
};

const BUTTONS = { left: 0, middle: 1, right: 2 };

const valueOf = (key) => KEYS[key] ?? key.replace(/^(Key|Digit)(.)$/, (_, __, character) => character.toLowerCase());
const keyDown = (key) => ({ type: 'keyDown', value: valueOf(key) });
const keyUp = (key) => ({ type: 'keyUp', value: valueOf(key) });
const moveTo = (x, y) => ({ type: 'pointerMove', x, y, duration: 0 });
const button = (type, { button = 'left' } = {}) => ({ type, button: BUTTONS[button] });

/** `command(method, path, body)` speaks to one WebDriver session. */
export function inputDevices(command) {
  const keys = (...actions) => command('POST', '/actions', { actions: [{ type: 'key', id: 'keys', actions }] });
  const pointer = (...actions) => command('POST', '/actions', { actions: [{ type: 'pointer', id: 'mouse', actions }] });
  return {
    keyboard: {
      type: (text) => keys(...[...text].flatMap((character) => [keyDown(character), keyUp(character)])),
      press: (key) => keys(keyDown(key), keyUp(key)),
      down: (key) => keys(keyDown(key)),
      up: (key) => keys(keyUp(key)),
    },
    mouse: {
      move: (x, y) => pointer(moveTo(x, y)),
      click: (x, y, options) => pointer(moveTo(x, y), button('pointerDown', options), button('pointerUp', options)),
      down: (options) => pointer(button('pointerDown', options)),
      up: (options) => pointer(button('pointerUp', options)),
      reset: () => command('DELETE', '/actions'),
    },
  };
}
