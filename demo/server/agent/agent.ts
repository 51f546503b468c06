import type { OpenAIOptions } from '../models/openai.js';
import { Providers } from '../models/providers.js';
import { pauseAt, type Pause } from '../pause.js';
import { Journal } from '../project/journal.js';
import { Processes } from '../project/processes.js';
import { Workspace } from '../project/workspace.js';
import { defaultSettings, type Settings } from '../settings.js';

/** What the agent works with. One is shared by every conversation, on both protocols. */
export interface Agent {
  settings: Settings;
  providers: Providers;
  workspace: Workspace;
  journal: Journal;
  processes: Processes;
  pause: Pause;
}

export function createAgent(pace: number, remote?: OpenAIOptions): Agent {
  const pause = pauseAt(pace);
  const settings = defaultSettings(remote?.apiKey);
  const providers = new Providers(settings, pause, remote);
  const workspace = new Workspace();
  const journal = new Journal(workspace);
  return { settings, providers, workspace, journal, processes: new Processes(workspace.root), pause };
}
