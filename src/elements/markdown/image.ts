import type { Image } from '../../markdown/context.js';
import { shape, type Child, type Shape } from '../../markdown/patch.js';
import { parseUrl } from '../../platform/url.js';

const LOADABLE_URL = /^(?:https?:|data:image\/)/;
const HOST_IN_LIST = /[^\s,]+/g;
/** A `data:` URL can be megabytes long. */
const MAX_TOOLTIP_LENGTH = 500;

export interface ImagePolicy {
  /** Hosts whose images load unasked, separated by spaces or commas. */
  readonly allowedHosts: string;
  buttonLabel(host: string): string;
  /** Whether the visitor has asked for this image. */
  isAllowed(url: string): boolean;
  /** Resolves once the image has taken its button's place. */
  allow(url: string): Promise<void>;
}

/** Fetching an image tells its host whatever the model put in the URL, so it waits for a click. */
export function drawImage(image: Image, policy: ImagePolicy): Child {
  const { alt, title } = image;
  const url = image.url ? parseUrl(image.url, document.baseURI) : undefined;
  if (!url || !LOADABLE_URL.test(url.href)) return alt;
  if (!policy.isAllowed(url.href) && !isOnListedHost(url, policy.allowedHosts)) return drawButton(url, alt, policy);
  // The referrer policy comes first, since setting `src` starts the request.
  const attributes = { referrerpolicy: 'no-referrer', src: url.href, alt, title, tabindex: -1, part: 'image' };
  return shape('img', attributes, [], [url.href, alt, title]);
}

/** A host that is listed without a port matches every port. */
function isOnListedHost(url: URL, list: string): boolean {
  const hosts: string[] = list.toLowerCase().match(HOST_IN_LIST) ?? [];
  return hosts.includes(url.host) || hosts.includes(url.hostname);
}

function drawButton(url: URL, alt: string, policy: ImagePolicy): Shape {
  const attributes = { class: 'image', part: 'image-placeholder', title: url.href.slice(0, MAX_TOOLTIP_LENGTH) };
  return shape('button', attributes, (button) => {
    button.onclick = async (event) => {
      // It may be inside a link.
      event.preventDefault();
      const siblings = button.parentElement!.children;
      const index = [...siblings].indexOf(button);
      await policy.allow(url.href);
      const image = siblings[index] as HTMLElement | undefined;
      image?.focus({ preventScroll: true });
    };
    return [shape('bdi', {}, [alt]), ' ', shape('bdi', { class: 'muted' }, [policy.buttonLabel(url.host)])];
  });
}
