// The text area. Its marks are drawn on a copy of the text that lies behind it, so they are never copied or typed in.

import { $, element, reveal } from "./dom.js";
import { isWord, replaced, written } from "./draft.js";
import { change, draft, redo, undo, watch } from "./store.js";

const box = $("text");
const marks = new Map();
let shown = "";

// The stretch of `old` that gave way to a stretch of `text`. The caret tells which of two like letters is new.
function difference(old, text, caret = 0) {
  let tail = 0;
  const most = Math.min(old.length, text.length - caret);
  while (tail < most && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  let start = 0;
  while (start < Math.min(old.length, text.length) - tail && old[start] === text[start]) start++;
  return { start, end: old.length - tail, inserted: text.slice(start, text.length - tail) };
}

function draw() {
  box.readOnly = isWord(draft);
  if (shown !== draft.text) {
    const { start, end, inserted } = difference(shown, draft.text);
    box.setRangeText(inserted, start, end, document.activeElement === box ? "end" : "preserve");
    shown = draft.text;
  }
  const copy = document.createDocumentFragment();
  let done = 0;
  marks.clear();
  for (const { id, start, end, state, kind } of draft.suggestions) {
    const mark = element("mark", draft.text.slice(start, end));
    Object.assign(mark.dataset, { state, kind, gap: start === end });
    marks.set(id, mark);
    copy.append(draft.text.slice(done, start), mark);
    done = end;
  }
  copy.append(draft.text.slice(done), "\n");
  $("marks").replaceChildren(copy);
  box.scrollTop = 0; // The copy has made room for all of the text.
}

box.oninput = (event) => {
  const { start, end, inserted } = difference(shown, box.value, box.selectionEnd);
  shown = box.value;
  change(replaced(draft, start, end, inserted), { typed: event.inputType !== "insertFromDrop" });
};

// A text area would change the line ends of what is pasted into it or copied from it.
box.onpaste = (event) => {
  const pasted = event.clipboardData.getData("text/plain");
  if (box.readOnly || !pasted) return;
  event.preventDefault();
  const rest = shown.length - box.selectionEnd;
  change(replaced(draft, box.selectionStart, box.selectionEnd, pasted));
  box.setSelectionRange(shown.length - rest, shown.length - rest);
};

box.oncopy = box.oncut = (event) => {
  const { selectionStart: start, selectionEnd: end } = box;
  if (start === end) return;
  event.preventDefault();
  event.clipboardData.setData("text/plain", written(draft, start, end));
  if (event.type === "cut" && !box.readOnly) change(replaced(draft, start, end, ""));
};

// The browser's own history knows nothing of decisions.
box.onbeforeinput = (event) => {
  const action = { historyUndo: undo, historyRedo: redo }[event.inputType];
  if (action) event.preventDefault();
  action?.();
};

addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  const action = { z: event.shiftKey ? redo : undo, y: redo }[event.key.toLowerCase()];
  if (action) event.preventDefault();
  action?.();
});

watch(draw);

// Calls `listener` with the suggestion at the caret, if there is one, when the writer has moved it.
export function onCaret(listener) {
  box.onclick = box.onkeyup = () => {
    const at = box.selectionStart;
    listener(draft.suggestions.find(({ start, end }) => start - (start === end) <= at && at <= end + (start === end)));
  };
}

export function highlight(id, { scroll }) {
  for (const [each, mark] of marks) mark.classList.toggle("current", each === id);
  if (scroll && marks.has(id)) reveal($("sheet"), marks.get(id));
}

// Whether the whole text has reached the clipboard. If not, it is left selected.
export async function copyAll() {
  try {
    await navigator.clipboard.writeText(written(draft));
    return true;
  } catch {
    // Only localhost and HTTPS pages have that clipboard.
    box.focus({ preventScroll: true });
    box.select();
    return document.execCommand("copy");
  }
}
