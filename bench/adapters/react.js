import { createElement } from 'react';
import { createRoot } from 'react-dom/client';
import { WfChat } from '../../dist/lib/integrations/react/index.js';

export const mount = (box, { endpoint }) =>
  new Promise((resolve) => {
    const props = { endpoint, style: { width: '100%', height: '100%' }, ref: resolve, onWfDone() {} };
    createRoot(box).render(createElement(WfChat, props));
  });
