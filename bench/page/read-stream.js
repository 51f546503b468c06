/** Asks a `wf:` endpoint and calls `onToken` for each token. Every peer reads through this, the cheapest way there is. */
export async function readStream(endpoint, onToken) {
  const reader = (await fetch(endpoint, { method: 'POST', body: '{"message":"hi"}' })).body.getReader();
  const decoder = new TextDecoder();
  let rest = '';
  for (let chunk; !(chunk = await reader.read()).done;) {
    const events = (rest + decoder.decode(chunk.value, { stream: true })).split('\n\n');
    rest = events.pop();
    for (const event of events) {
      const data = JSON.parse(event.slice(event.indexOf('\ndata: ') + 7));
      if (event.startsWith('event: wf:token')) onToken(data.text);
    }
  }
}
