import { stripVTControlCharacters } from 'node:util';
import type { ChatMessage, ToolCall } from '../models/model.js';
import type { Agent } from './agent.js';
import { callTool, readCall } from './call-tool.js';
import type { Run } from './run.js';
import { SKILLS } from './skills.js';
import { toolSpecs } from './tools.js';

/**
 * The agent: ask the model, run the tools that it calls, and go round until it calls none.
 * Throws when the model fails or the run is stopped, and leaves `run.messages` fit to carry on from.
 */
export async function runAgent(agent: Agent, run: Run): Promise<'answered' | 'out_of_turns'> {
  const record = agent.journal.startTurn();
  for (let round = 0; round < agent.settings['agent.maxTurns']; round++) {
    run.emit({ type: 'round_start' });
    const toolCalls = await askModel(agent, run);
    for (const toolCall of toolCalls) {
      const call = readCall(toolCall);
      run.emit({ type: 'tool_start', call });
      const { result, editedArgs } = await callTool(agent, run, call);
      if (result.ok && result.change) record(result.change);
      run.emit({ type: 'tool_result', call, result });

      // The model must learn what really ran, or it would report what it had asked for.
      let content = result.ok ? stripVTControlCharacters(result.text) : `Error: ${result.text}`;
      if (editedArgs) {
        toolCall.function.arguments = JSON.stringify(editedArgs);
        content += ' (The user edited the arguments first.)';
      }
      run.messages.push({ role: 'tool', tool_call_id: call.id, content });
    }
    run.signal.throwIfAborted();
    run.emit({ type: 'round_end' });
    if (!toolCalls.length) return 'answered';
  }
  return 'out_of_turns';
}

async function askModel({ providers, settings }: Agent, run: Run): Promise<ToolCall[]> {
  const { messages, signal, emit, instructions = '' } = run;
  const prompt = [settings['agent.systemPrompt'], ...SKILLS.map(({ description }) => description), instructions];
  const system: ChatMessage = { role: 'system', content: prompt.join('\n').trim() };
  const model = providers.open();
  const said = { text: '', reasoning: '' };
  const calls: ToolCall[] = [];
  try {
    for await (const event of model({ messages: [system, ...messages], tools: toolSpecs, signal })) {
      if (event.type === 'tool_call') {
        calls.push(event.call);
        emit({ type: 'tool_call', call: readCall(event.call) });
      } else {
        if (event.type !== 'usage') said[event.type] += event.text;
        emit(event);
      }
    }
  } finally {
    // Half a reply is still what the person read.
    if (said.text || calls.length) {
      messages.push({
        role: 'assistant',
        content: said.text,
        reasoning_content: said.reasoning || undefined,
        tool_calls: calls.length ? calls : undefined,
      });
    }
  }
  return calls;
}
