// A draft is a text with its suggestions. It is plain data, and each function here makes a new one.

const LINE_END = /\r\n?|\n/g;
const CONTEXT = 24;

export const EMPTY = {
  text: "", // with "\n" for every line end, as a text area has it
  ends: [], // what each of those stands for
  syntax: "", // to be guessed
  file: null,
  columns: [], // if it is a table
  fields: [], // the columns to check
  learner: false, // whether style is suggested as readily as errors
  checked: true,
  suggestions: [], // in order; each is "open", "accepted" or "rejected", and covers its words as they now stand
  dismissed: [], // the keys of rejected suggestions whose place was lost
};

const lineCount = (text) => text.split("\n").length - 1;
const moved = (each, by) => ({ ...each, start: each.start + by, end: each.end + by });
const wording = (each) => (each.state === "accepted" ? each.replacement : each.original);

// Its text is only a view of the document, so it cannot be typed in or checked again.
export const isWord = (draft) => draft.syntax === "word";

export const counted = (draft, state) => draft.suggestions.filter((each) => each.state === state).length;

// The words on each side of a suggestion, within its line.
export function neighbours(text, { start, end }) {
  const before = text.slice(Math.max(start - CONTEXT, 0), start).match(/\S* ?\S*$/u)[0];
  const after = text.slice(end, end + CONTEXT).match(/^\S* ?\S*/u)[0];
  return [before, after];
}

function keyOf(text, each) {
  return JSON.stringify([...neighbours(text, each), each.original, each.replacement]);
}

function dismissing(draft, lost) {
  const keys = lost.filter((each) => each.state === "rejected").map((each) => keyOf(draft.text, each));
  return [...new Set([...draft.dismissed, ...keys])];
}

// The text from `start` to `end`, with its own line ends.
export function written({ text, ends }, start = 0, end = text.length) {
  let line = lineCount(text.slice(0, start));
  return text.slice(start, end).replaceAll("\n", () => ends[line++] ?? "\n");
}

// The writer has put `inserted` in place of a stretch. Its lines end as those round it do, if there are any.
export function replaced(draft, start, end, inserted) {
  const first = lineCount(draft.text.slice(0, start));
  const above = draft.ends.slice(0, first);
  const below = draft.ends.slice(first + lineCount(draft.text.slice(start, end)));
  const added = (inserted.match(LINE_END) ?? []).map((own) => above.at(-1) ?? below[0] ?? own);
  const plain = inserted.replace(LINE_END, "\n");
  // A suggestion is stale once its word is typed on to. A decision stands until its own words change.
  const touched = (each) =>
    each.state === "open" ? each.start <= end && each.end >= start : each.start < end && each.end > start;
  return {
    ...draft,
    text: draft.text.slice(0, start) + plain + draft.text.slice(end),
    ends: [...above, ...added, ...below],
    checked: false,
    suggestions: draft.suggestions
      .filter((each) => !touched(each))
      .map((each) => (each.end <= start ? each : moved(each, plain.length - (end - start)))),
    dismissed: dismissing(draft, draft.suggestions.filter(touched)),
  };
}

// The text is to be read in another way, so only the decisions still stand.
export function reread(draft, changes) {
  const suggestions = draft.suggestions.filter((each) => each.state !== "open");
  return { ...draft, ...changes, suggestions, checked: false };
}

// The suggestions that `chosen` picks are given `state`, and the text follows.
export function decided(draft, chosen, state) {
  let text = "";
  let done = 0;
  const suggestions = draft.suggestions.map((old) => {
    const each = chosen(old) ? { ...old, state } : old;
    text += draft.text.slice(done, old.start);
    const start = text.length;
    text += wording(each);
    done = old.end;
    return { ...each, start, end: text.length };
  });
  const reopened = draft.suggestions.filter(chosen).map((each) => keyOf(draft.text, each));
  const dismissed = draft.dismissed.filter((key) => !reopened.includes(key));
  return { ...draft, text: text + draft.text.slice(done), suggestions, dismissed };
}

// The server has found `edits`. Earlier decisions stay, but for those that a new suggestion covers.
export function suggested(draft, edits) {
  const place = (each) => JSON.stringify([each.start, each.end, each.replacement]);
  const known = new Map(draft.suggestions.map((each) => [place(each), each]));
  const found = edits.map((edit) => {
    const old = known.get(place(edit));
    if (old && old.state !== "accepted") return old;
    const state = draft.dismissed.includes(keyOf(draft.text, edit)) ? "rejected" : "open";
    return { ...edit, id: Math.random().toString(36), state };
  });
  const covered = (old) => found.some((each) => each === old || (each.start < old.end && old.start < each.end));
  const decisions = draft.suggestions.filter((each) => each.state !== "open");
  const suggestions = [...found, ...decisions.filter((each) => !covered(each))];
  suggestions.sort((a, b) => a.start - b.start || a.end - b.end);
  const dismissed = dismissing(draft, decisions.filter((each) => !suggestions.includes(each)));
  return { ...draft, checked: true, suggestions, dismissed };
}
