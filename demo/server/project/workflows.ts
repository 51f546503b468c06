import type { Agent } from '../agent/agent.js';
import { Refusal } from '../refusal.js';
import { checkFile } from './checks.js';

interface Workflow {
  name: string;
  description: string;
  steps(agent: Agent): { name: string; run(): unknown }[];
}

interface WorkflowStatus {
  active: boolean;
  name: string | null;
  /** The step under way, and then how the workflow ended. */
  phase: string | null;
  steps: { name: string; status: 'pending' | 'running' | 'completed' | 'failed'; error?: string }[];
}

const priceList: Workflow = {
  name: 'price-list',
  description: 'Checks the catalogue, then writes docs/price-list.md from it.',
  steps({ workspace, journal }) {
    const catalogue = 'data/products.json';
    let lines: string[];
    return [
      {
        name: 'Check the catalogue',
        async run() {
          const problem = await checkFile(workspace, catalogue);
          if (problem) throw new Error(`${catalogue}: ${problem}`);
        },
      },
      {
        name: 'Work out the prices',
        run() {
          const products: { name: string; cents: number }[] = JSON.parse(workspace.read(catalogue));
          lines = products.map(({ name, cents }) => `- ${name}: €${(cents / 100).toFixed(2)}\n`);
        },
      },
      {
        name: 'Write the price list',
        run: () => journal.startTurn()(workspace.write('docs/price-list.md', `# Price list\n\n${lines.join('')}`)),
      },
    ];
  },
};

export const WORKFLOWS = [priceList];

/** Runs one workflow at a time, in the background. */
export class Workflows {
  status: WorkflowStatus = { active: false, name: null, phase: null, steps: [] };
  #stopping?: AbortController;

  constructor(private readonly agent: Agent) {}

  start(name: string): void {
    const workflow = WORKFLOWS.find((each) => each.name === name);
    if (!workflow) throw new Refusal(`There is no workflow ${name}.`, 404);
    if (this.status.active) throw new Refusal(`${this.status.name} is still running.`, 409);
    this.#stopping = new AbortController();
    void this.#run(workflow, this.#stopping.signal);
  }

  stop(): void {
    this.#stopping?.abort();
    this.status = { active: false, name: null, phase: null, steps: [] };
  }

  async #run({ name, steps }: Workflow, signal: AbortSignal): Promise<void> {
    const work = steps(this.agent);
    const status: WorkflowStatus = {
      active: true,
      name,
      phase: null,
      steps: work.map(({ name }) => ({ name, status: 'pending' })),
    };
    this.status = status;
    for (const [index, step] of status.steps.entries()) {
      status.phase = step.name;
      step.status = 'running';
      try {
        await this.agent.pause(2500, signal); // Slow enough to watch.
        await work[index]!.run();
        step.status = 'completed';
      } catch (error) {
        step.status = 'failed';
        step.error = (error as Error).message;
        break;
      }
    }
    status.active = false;
    status.phase = status.steps.some(({ error }) => error) ? 'failed' : 'completed';
  }
}
