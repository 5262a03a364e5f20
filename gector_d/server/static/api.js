// Asking the server. A failure is an Error whose message gives the cause in a few words.

// Far longer than a busy server needs.
const WAIT_MS = 30_000;
const WAIT_MS_A_CHARACTER = 1;
const MOST_CHARACTERS = 1_000_000; // the rest of a larger file is pictures

// `size` is about how many characters the server must read. `as` is how its answer is read.
async function ask(path, { body, signal, size = 0, as = "json" } = {}) {
  const timeout = AbortSignal.timeout(WAIT_MS + WAIT_MS_A_CHARACTER * Math.min(size, MOST_CHARACTERS));
  let response, answer;
  try {
    const signals = signal ? [signal, timeout] : [timeout];
    response = await fetch(path, { method: body ? "POST" : "GET", body, signal: AbortSignal.any(signals) });
    answer = await response[response.ok ? as : "json"]();
  } catch {
    if (timeout.aborted) throw new Error("the server took too long");
    throw new Error(response ? `the server answered ${response.status}` : "the server does not answer");
  }
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

// The server's offsets count code points. These count as a string's indices do, and `given` keeps its own.
function located(text, edits) {
  const offsets = [0];
  for (const character of text) offsets.push(offsets.at(-1) + character.length);
  return edits.map(({ start, end, replacement, kind, explanation }) => {
    const given = [start, end, replacement];
    [start, end] = [offsets[start], offsets[end]];
    return { start, end, original: text.slice(start, end), replacement, kind, explanation, given };
  });
}

function askAbout(path, text, options, signal) {
  return ask(path, { body: JSON.stringify({ text: text.toWellFormed(), ...options }), signal, size: text.length });
}

export const findFields = (text, syntax, signal) => askAbout("api/fields", text, { syntax }, signal);

export async function findEdits(text, options, signal) {
  return located(text, (await askAbout("api/correct", text, options, signal)).edits);
}

// Only a Word document comes with its edits.
export async function readFile(file, learner, signal) {
  const path = `api/open?${new URLSearchParams({ name: file.name, learner })}`;
  const { text, syntax, edits } = await ask(path, { body: file, signal, size: file.size });
  return { text, syntax, edits: edits && located(text, edits) };
}

export function track(document, suggestions, learner, signal) {
  const body = JSON.stringify({ document, edits: suggestions.map((each) => each.given), learner });
  return ask("api/track", { body, signal, size: body.length, as: "blob" });
}

// The page must show a stored text even if the server has stopped, so it does not wait for these.
export const about = Promise.all([ask("health"), ask("api/syntaxes")]).then(
  ([{ language }, syntaxes]) => ({ language, syntaxes }),
  () => ({ syntaxes: [] }),
);
