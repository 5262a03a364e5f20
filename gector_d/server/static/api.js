// Asking the server. A failure is an Error whose message gives the cause in a few words.

// Far longer than a busy server needs.
const WAIT_MS = 30_000;
const WAIT_MS_A_CHARACTER = 1;

async function ask(path, { body, signal, characters = 0 } = {}) {
  const timeout = AbortSignal.timeout(WAIT_MS + WAIT_MS_A_CHARACTER * characters);
  let response, answer;
  try {
    const signals = signal ? [signal, timeout] : [timeout];
    response = await fetch(path, { method: body ? "POST" : "GET", body, signal: AbortSignal.any(signals) });
    answer = await response.json();
  } catch {
    if (timeout.aborted) throw new Error("the server took too long");
    throw new Error(response ? `the server answered ${response.status}` : "the server does not answer");
  }
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

// The edits of a text, with offsets that count as a string's indices do. The server's count code points.
export async function findEdits({ text }, syntax, signal) {
  const body = JSON.stringify({ text: text.toWellFormed(), syntax });
  const { edits } = await ask("api/correct", { body, signal, characters: text.length });
  const offsets = [0];
  for (const character of text) offsets.push(offsets.at(-1) + character.length);
  return edits.map(({ start, end, replacement, kind, explanation }) => {
    [start, end] = [offsets[start], offsets[end]];
    return { start, end, original: text.slice(start, end), replacement, kind, explanation };
  });
}

export const readFile = (file) => ask(`api/open?${new URLSearchParams({ name: file.name })}`, { body: file });

// The page must show a stored text even if the server has stopped, so it does not wait for these.
export const about = Promise.all([ask("health"), ask("api/syntaxes")]).then(
  ([{ language }, syntaxes]) => ({ language, syntaxes }),
  () => ({ syntaxes: [] }),
);
