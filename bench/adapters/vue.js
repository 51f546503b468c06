import { createApp } from 'vue';
import { WfChat } from '../../dist/lib/integrations/vue/index.js';

export const mount = (box, { endpoint }) =>
  createApp(WfChat, { endpoint, style: 'width:100%;height:100%', onWfDone() {} }).mount(box).$el;
