import { pauseAt, type Pause } from '../pause.js';
import { Refusal } from '../refusal.js';
import type { Settings } from '../settings.js';
import type { Model } from './model.js';
import { openAIModel, type OpenAIOptions } from './openai.js';
import { scriptedModel } from './scripted.js';

interface Provider {
  name: string;
  description: string;
  /** The first is the default. */
  models: string[];
  takesAnyModel?: boolean;
  open(model: string): Model;
}

/** The providers on offer, and the one in use. */
export class Providers {
  readonly all: Provider[] = [];
  current!: { provider: string; model: string };

  constructor(settings: Settings, pause: Pause, remote?: OpenAIOptions) {
    if (remote) {
      this.all.push({
        name: 'openai',
        description: `The OpenAI-compatible API at ${new URL(remote.baseURL).host}`,
        models: [remote.name],
        takesAnyModel: true,
        open: (name) => openAIModel({ ...remote, name, apiKey: settings['provider.apiKey'] }),
      });
    }
    this.all.push({
      name: 'scripted',
      description: 'A built-in script that drives the real tools',
      models: ['demo', 'demo-instant'],
      open: (name) => scriptedModel(name === 'demo' ? pause : pauseAt(0)),
    });
    this.choose(this.all[0]!.name);
  }

  choose(provider = this.current.provider, model?: string): void {
    const { models, takesAnyModel } = this.#find(provider);
    if (model && !takesAnyModel && !models.includes(model)) {
      throw new Refusal(`${provider} has no model ${model}. It has ${models.join(' and ')}.`);
    }
    this.current = { provider, model: model || models[0]! };
  }

  open(): Model {
    return this.#find(this.current.provider).open(this.current.model);
  }

  #find(name: string): Provider {
    const provider = this.all.find((each) => each.name === name);
    if (!provider) throw new Refusal(`There is no provider ${name}.`);
    return provider;
  }
}
