import type { Part, ToolPart } from '../../core/model.js';

/** A call can go back only if it was whole. */
export const isWholeCall = (part: Part): part is ToolPart =>
  part.type === 'tool' && !!part.name && part.args !== undefined;

/** Splits a reply where the model was called again. */
export function stepsOf(parts: readonly Part[]): Part[][] {
  const steps: Part[][] = [];
  let calls: ToolPart[] = [];
  for (const part of parts) {
    const previous = steps.at(-1)?.at(-1);
    if (!previous || startsStep(part, previous, calls)) {
      steps.push([]);
      calls = [];
    }
    if (isWholeCall(part)) calls.push(part);
    steps.at(-1)!.push(part);
  }
  return steps;
}

/** `calls` are those of the step so far. */
function startsStep(part: Part, previous: Part, calls: readonly ToolPart[]): boolean {
  // No provider takes one call id twice in a step.
  if (isWholeCall(part) && calls.some(({ callId }) => callId === part.callId)) return true;
  if (part.step !== undefined) return part.step !== previous.step;
  // With no step marked, words after a call are taken for the model's answer to its result.
  if (part.type === 'text' || part.type === 'reasoning') return calls.length > 0;
  return isWholeCall(part) && calls.some((call) => savedStepOf(call) !== savedStepOf(part));
}

/** Version 0.1.0 saved the step of an AI SDK call in its `wire`. */
const savedStepOf = ({ wire }: ToolPart): unknown => Object(wire).step;
