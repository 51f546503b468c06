// Each HTTP protocol's frames, with its transport and its rules for a request.
import { agUiTransport, aiSdkTransport, openAiTransport, wfTransport } from '../../../src/headless.ts';
import * as frames from './frames.ts';
import { checkAgUi, checkAiSdk, checkChatMessages } from './histories.ts';

export { chunk, DONE, typed } from './frames.ts';

const withTools = (options) => wfTransport({ toolHistory: true, ...options });

export const wf = { ...frames.wf, transport: withTools, check: checkChatMessages };
export const agUi = { ...frames.agUi, transport: agUiTransport, check: checkAgUi };
export const aiSdk = { ...frames.aiSdk, transport: aiSdkTransport, check: checkAiSdk };
export const openAi = { ...frames.openAi, transport: openAiTransport, check: checkChatMessages };

export const DIALECTS = { wf, 'ag-ui': agUi, 'ai-sdk': aiSdk, openai: openAi };
