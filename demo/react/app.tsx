import { createContext, useContext, useState } from 'react';
import { textOf } from 'wf-chat/core';
import { useChat, WfChat, type ToolRendererProps } from 'wf-chat/react';

interface Match {
  path: string;
  line: number;
}

const Pins = createContext({ pins: [] as string[], toggle: (() => {}) as (place: string) => void });

/** Draws the `search` tool. It is part of this app, so the app's context and CSS reach it. */
function Matches({ call }: ToolRendererProps) {
  const { pins, toggle } = useContext(Pins);
  const { matches = [] } = (call.output ?? {}) as { matches?: Match[] };
  return (
    <div className="matches">
      {matches
        .map(({ path, line }) => `${path}:${line}`)
        .map((place) => (
          <button key={place} aria-pressed={pins.includes(place)} onClick={() => toggle(place)}>
            Pin {place}
          </button>
        ))}
    </div>
  );
}

/** A UI of the app's own, on a conversation of its own. */
function QuickQuestion() {
  const { messages, state, send } = useChat({ endpoint: '/api/chat' });
  const reply = messages.findLast(({ role }) => role === 'assistant');
  return (
    <section>
      <h2>A UI of your own</h2>
      <button disabled={!!state.live} onClick={() => send('List the files')}>
        List the files
      </button>
      <pre>{reply && textOf(reply.parts)}</pre>
    </section>
  );
}

export function App() {
  const [replies, setReplies] = useState(0);
  const [pins, setPins] = useState<string[]>([]);
  const toggle = (place: string) =>
    setPins(pins.includes(place) ? pins.filter((pin) => pin !== place) : [...pins, place]);
  return (
    <Pins value={{ pins, toggle }}>
      <WfChat
        endpoint="/api/chat"
        suggestions={['Where is the tax rate set?', 'Show me some Markdown']}
        toolRenderers={{ search: Matches }}
        onWfDone={() => setReplies((count) => count + 1)}
      >
        <b slot="header">Tea shop, in React</b>
      </WfChat>
      <aside>
        <section>
          <h2>The app’s state</h2>
          <p>{`Replies: ${replies}`}</p>
          <p>{`Pinned: ${pins.join(', ') || 'nothing yet'}`}</p>
        </section>
        <QuickQuestion />
      </aside>
    </Pins>
  );
}
