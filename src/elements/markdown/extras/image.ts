import { css } from 'lit';
import type { Image } from '../../../markdown/context.js';
import { h, type Child } from '../../../markdown/patch.js';
import { remembered } from '../../base/memory.js';
import type { MarkdownView } from '../view.js';

/** Fetching an image tells its host whatever the model put in the URL, so it waits for a click. */
export function drawImage(view: MarkdownView, { url, alt, title }: Image): Child {
  const { element } = view;
  const { href, host, hostname } = URL.parse(url, document.baseURI) ?? {};
  if (!url || !href || !/^(https?:|data:image\/)/.test(href)) return alt;
  const allowed: unknown[] = (element.imageHosts ?? element.settings.imageHosts)?.toLowerCase().match(/[^\s,]+/g) ?? [];
  const asked = remembered<boolean>(element, `image ${href}`);
  if (asked.value || allowed.includes(host) || allowed.includes(hostname)) {
    // The policy comes first, since setting `src` starts the request.
    return h(
      'img',
      { referrerpolicy: 'no-referrer', src: href, alt, title, tabindex: -1, part: 'image' },
      [],
      [href, alt, title],
    );
  }
  return h('button', { class: 'image', part: 'image-placeholder', title: href.slice(0, 500) }, (button) => {
    button.onclick = async (event) => {
      // It may be inside a link.
      event.preventDefault();
      const parent = button.parentElement!;
      const place = [...parent.children].indexOf(button);
      asked.value = true;
      view.redraw();
      await element.updateComplete;
      (parent.children[place] as HTMLElement | undefined)?.focus({ preventScroll: true });
    };
    return [h('bdi', {}, [alt]), ' ', h('bdi', { class: 'muted' }, [view.labels.markdownShowImage(host!)])];
  });
}

export const styles = [
  css`
    img {
      max-inline-size: 100%;
      border-radius: calc(var(--_radius) * 0.67);
      vertical-align: middle;
    }
    button.image {
      flex-wrap: wrap;
      justify-content: start;
      gap: 0 8px;
      max-inline-size: 100%;
      border-style: dashed;
      text-align: start;
      overflow-wrap: anywhere;
    }
    bdi:empty {
      display: none;
    }
  `,
];
