// Written by `npm run manifest` from the elements and their JSDoc. Do not edit.
import type { WfConsole } from '../../console/console.js';
import type { Decision, Draft } from '../../core/model.js';
import type { ChatSignals } from '../../core/signals.js';
import type { WfApprovalCard } from '../../elements/approval-card/approval-card.js';
import type { WfChat } from '../../elements/chat/chat.js';
import type { WfComposer } from '../../elements/composer/composer.js';
import type { WfDiff } from '../../elements/diff/diff.js';
import type { WfMarkdown } from '../../elements/markdown/markdown.js';
import type { WfProvider } from '../../elements/provider/provider.js';
import type { WfReasoning } from '../../elements/reasoning/reasoning.js';
import type { WfStatus } from '../../elements/status/status.js';
import type { WfToolCard } from '../../elements/tool-card/tool-card.js';
import type { WfTranscript } from '../../elements/transcript/transcript.js';

export interface ElementApi {
  'wf-chat': {
    element: WfChat;
    properties: Pick<
      WfChat,
      | 'heading'
      | 'debug'
      | 'launcher'
      | 'open'
      | 'endpoint'
      | 'protocol'
      | 'approveEndpoint'
      | 'toolHistory'
      | 'omitReasoning'
      | 'maxRequestBytes'
      | 'api'
      | 'storageKey'
      | 'store'
      | 'resume'
      | 'keepAlive'
      | 'imageHosts'
      | 'theme'
      | 'credentials'
      | 'headers'
      | 'body'
      | 'fetch'
      | 'socket'
      | 'labels'
      | 'suggestions'
      | 'commands'
      | 'messageActions'
      | 'toolSchemas'
      | 'toolRenderers'
      | 'fenceRenderers'
      | 'controller'
      | 'conversation'
    >;
    events: {
      'wf-toggle': CustomEvent<{ open: boolean }>;
      'wf-send': CustomEvent<ChatSignals['send']>;
      'wf-done': CustomEvent<ChatSignals['done']>;
      'wf-error': CustomEvent<ChatSignals['error']>;
      'wf-approval': CustomEvent<ChatSignals['approval']>;
      'wf-event': CustomEvent<ChatSignals['event']>;
      'wf-conversation': CustomEvent<ChatSignals['conversation']>;
      'wf-storage-error': CustomEvent<{ error: unknown }>;
    };
    slots: 'header' | 'empty' | 'footer';
  };
  'wf-composer': {
    element: WfComposer;
    properties: Pick<WfComposer, 'busy' | 'draft'>;
    events: {
      'wf-send': CustomEvent<Draft>;
      'wf-stop': CustomEvent<null>;
    };
    slots: never;
  };
  'wf-provider': {
    element: WfProvider;
    properties: Pick<
      WfProvider,
      | 'endpoint'
      | 'protocol'
      | 'approveEndpoint'
      | 'toolHistory'
      | 'omitReasoning'
      | 'maxRequestBytes'
      | 'api'
      | 'storageKey'
      | 'store'
      | 'resume'
      | 'keepAlive'
      | 'imageHosts'
      | 'theme'
      | 'credentials'
      | 'headers'
      | 'body'
      | 'fetch'
      | 'socket'
      | 'labels'
      | 'suggestions'
      | 'commands'
      | 'messageActions'
      | 'toolSchemas'
      | 'toolRenderers'
      | 'fenceRenderers'
      | 'controller'
      | 'conversation'
    >;
    events: {
      'wf-send': CustomEvent<ChatSignals['send']>;
      'wf-done': CustomEvent<ChatSignals['done']>;
      'wf-error': CustomEvent<ChatSignals['error']>;
      'wf-approval': CustomEvent<ChatSignals['approval']>;
      'wf-event': CustomEvent<ChatSignals['event']>;
      'wf-conversation': CustomEvent<ChatSignals['conversation']>;
      'wf-storage-error': CustomEvent<{ error: unknown }>;
    };
    slots: never;
  };
  'wf-transcript': {
    element: WfTranscript;
    properties: Pick<WfTranscript, never>;
    events: object;
    slots: 'empty';
  };
  'wf-approval-card': {
    element: WfApprovalCard;
    properties: Pick<WfApprovalCard, 'call'>;
    events: {
      'wf-decision': CustomEvent<{ id: string; decision: Decision }>;
    };
    slots: never;
  };
  'wf-diff': {
    element: WfDiff;
    properties: Pick<WfDiff, 'diff' | 'layout'>;
    events: object;
    slots: never;
  };
  'wf-markdown': {
    element: WfMarkdown;
    properties: Pick<WfMarkdown, 'text' | 'streaming' | 'imageHosts'>;
    events: object;
    slots: never;
  };
  'wf-reasoning': {
    element: WfReasoning;
    properties: Pick<WfReasoning, 'text' | 'streaming' | 'duration'>;
    events: object;
    slots: never;
  };
  'wf-status': {
    element: WfStatus;
    properties: Pick<WfStatus, never>;
    events: object;
    slots: never;
  };
  'wf-tool-card': {
    element: WfToolCard;
    properties: Pick<WfToolCard, 'call'>;
    events: object;
    slots: never;
  };
  'wf-console': {
    element: WfConsole;
    properties: Pick<
      WfConsole,
      | 'protocol'
      | 'labels'
      | 'heading'
      | 'panel'
      | 'panels'
      | 'endpoint'
      | 'approveEndpoint'
      | 'toolHistory'
      | 'omitReasoning'
      | 'maxRequestBytes'
      | 'api'
      | 'storageKey'
      | 'store'
      | 'resume'
      | 'keepAlive'
      | 'imageHosts'
      | 'theme'
      | 'credentials'
      | 'headers'
      | 'body'
      | 'fetch'
      | 'socket'
      | 'suggestions'
      | 'commands'
      | 'messageActions'
      | 'toolSchemas'
      | 'toolRenderers'
      | 'fenceRenderers'
      | 'controller'
      | 'conversation'
    >;
    events: {
      'wf-panel': CustomEvent<{ panel?: string }>;
      'wf-send': CustomEvent<ChatSignals['send']>;
      'wf-done': CustomEvent<ChatSignals['done']>;
      'wf-error': CustomEvent<ChatSignals['error']>;
      'wf-approval': CustomEvent<ChatSignals['approval']>;
      'wf-event': CustomEvent<ChatSignals['event']>;
      'wf-conversation': CustomEvent<ChatSignals['conversation']>;
      'wf-storage-error': CustomEvent<{ error: unknown }>;
    };
    slots: 'header' | 'actions' | 'empty' | 'footer';
  };
}
