import type { Agent } from '../agent/agent.js';
import type { Run } from '../agent/run.js';
import type { Workflows } from '../project/workflows.js';
import { runChat } from './chat.js';
import { readFrame, type ChatFrame, type ClientFrame, type Send } from './frames.js';
import { addSession, type Session } from './session.js';

/** What the sockets and the console's routes share. */
export interface Channel {
  agent: Agent;
  workflows: Workflows;
  sessions: Map<string, Session>;
  connections: Set<Connection>;
}

/** One client's side of the channel protocol. */
export class Connection {
  session: Session;
  /** Resolves when every frame so far has been dealt with. */
  idle = Promise.resolve();
  #stopping = new AbortController();
  #answerPermission?: (result: 'yes' | 'no' | 'always') => void;

  constructor(
    private readonly channel: Channel,
    readonly send: Send,
    clientId: string,
  ) {
    // An unknown id gets a new one, which tells the client that its conversation is gone.
    this.session = channel.sessions.get(clientId) ?? addSession(channel.sessions);
    this.greet();
  }

  greet(): void {
    const { workspace, providers, settings } = this.channel.agent;
    const limits = { maxTurns: settings['agent.maxTurns'], maxContext: settings['agent.maxContext'] };
    const config = { cwd: workspace.root, ...providers.current, ...limits };
    this.send('connected', { sessionId: this.session.id, mode: this.session.mode, config });
  }

  /** `stop` and `permission` act at once. The rest wait their turn, because an `error` in a run would end it. */
  receive(text: string): void {
    try {
      const frame = readFrame(text);
      const { signal } = this.#stopping;
      if (frame?.type === 'stop') this.stop();
      else if (frame?.type === 'permission') this.#answerPermission?.(frame.result);
      else if (frame) this.#enqueue(() => this.#handle(frame, signal));
    } catch (error) {
      this.#enqueue(() => Promise.reject(error));
    }
  }

  /** Stops the run, and any that wait behind it. */
  stop(): void {
    this.#stopping.abort();
    this.#stopping = new AbortController();
  }

  switchTo(session: Session): void {
    this.session = session;
    this.send('session_switched', { sessionId: session.id, mode: session.mode });
  }

  #enqueue(job: () => Promise<void>): void {
    this.idle = this.idle.then(job).catch(({ message }: Error) => this.send('error', { message }));
  }

  async #handle(frame: ClientFrame, signal: AbortSignal): Promise<void> {
    const { agent, sessions, connections } = this.channel;
    switch (frame.type) {
      case 'chat':
        return this.#chat(frame, signal);
      case 'set_mode':
        this.session.mode = frame.mode;
        return this.switchTo(this.session);
      case 'switch_session': {
        const session = sessions.get(frame.sessionId);
        if (!session) throw new Error(`There is no session ${frame.sessionId}.`);
        if (session === this.session)
          return this.send('status', { level: 'info', message: 'Already in this session.' });
        return this.switchTo(session);
      }
      case 'rollback':
        return this.send('status', { level: 'success', message: agent.journal.rollBack(frame.toTurnId) });
      case 'switch_provider':
      case 'switch_model':
        agent.providers.choose(frame.provider, frame.model);
        return connections.forEach(({ send }) => send('model_status', agent.providers.current));
    }
  }

  async #chat(frame: ChatFrame, signal: AbortSignal): Promise<void> {
    const { session, send } = this;
    if (!frame.content.trim() && !frame.images.length) throw new Error('The message is empty.');
    if (session.running) throw new Error('This session is busy in another tab. Try again when it has finished.');
    await runChat(this.channel, { frame, session, send, signal, ask: (question) => this.#ask(session, question) });
  }

  #ask({ allowed }: Session, { call, signal }: Parameters<Run['ask']>[0]): ReturnType<Run['ask']> {
    return new Promise((decide) => {
      if (allowed.has(call.name)) return decide({ decision: 'approved' });
      this.#answerPermission = (result) => {
        this.#answerPermission = undefined;
        if (result === 'always') allowed.add(call.name);
        decide({ decision: result === 'no' ? 'rejected' : 'approved' });
      };
      signal.addEventListener('abort', () => (this.#answerPermission = undefined));
      this.send('permission', { toolName: call.name, input: call.args });
    });
  }
}
