import type { Pause } from '../pause.js';
import type { ChatMessage, Model } from './model.js';
import { chooseScript, type Outcome, type Step } from './scripts.js';

/**
 * A stand-in for a language model. Like one, it keeps no state and sees only the conversation:
 * each call replays a script against the tool results so far, and streams the next step.
 */
export function scriptedModel(pause: Pause): Model {
  return async function* ({ messages, signal }) {
    await pause(450, signal);
    const step = nextStep(messages);
    for (const type of ['reasoning', 'text'] as const) {
      for (const text of step[type]?.match(/[^]{1,12}/gu) ?? []) {
        yield { type, text };
        await pause(15 + Math.random() * 25, signal);
      }
    }
    if (step.tool) {
      const id = `call_${crypto.randomUUID().slice(0, 8)}`;
      const call = { name: step.tool, arguments: JSON.stringify(step.args ?? {}) };
      yield { type: 'tool_call', call: { id, type: 'function', function: call } };
    }
    yield { type: 'usage', usage: { input: countTokens(messages), output: countTokens(step) } };
  };
}

function nextStep(messages: ChatMessage[]): Step {
  const asked = messages.findLastIndex(({ role }) => role === 'user');
  const script = chooseScript(messages[asked]?.content);
  let step = script.next();
  for (const outcome of outcomesIn(messages.slice(asked + 1))) if (!step.done) step = script.next(outcome);
  return step.value;
}

function outcomesIn(messages: ChatMessage[]): Outcome[] {
  const calls = new Map(messages.flatMap(({ tool_calls = [] }) => tool_calls.map((call) => [call.id, call] as const)));
  return messages
    .filter(({ role }) => role === 'tool')
    .map(({ content, tool_call_id = '' }) => {
      const text = String(content);
      const args = JSON.parse(calls.get(tool_call_id)?.function.arguments ?? '{}');
      return { args, text, error: /^Error: (.*)/s.exec(text)?.[1] };
    });
}

/** This model's tokens are four characters of JSON each, and a picture is a flat 250. */
function countTokens(value: unknown): number {
  const json = JSON.stringify(value, (key, each) => (key === 'image_url' ? ' '.repeat(1000) : each));
  return Math.ceil(json.length / 4);
}
