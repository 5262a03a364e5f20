// Checks the draft whenever the writer pauses, and drops a check that the text has outrun.

import { about, findEdits, findFields } from "./api.js";
import { counted, isWord, suggested } from "./draft.js";
import { say } from "./status.js";
import { amend, draft, watch } from "./store.js";
import { syntaxOf } from "./syntax.js";

const PAUSE_MS = 400;

let asked = null; // the draft of the latest check
let controller = null;
let timer = null;
let caveat = "It can miss mistakes.";

function summary() {
  if (!draft.text.trim()) return "Suggestions appear as you write.";
  if (draft.columns.length && !draft.fields.length) return "Choose what to check, above the text.";
  const decided = ["accepted", "rejected"].filter((state) => counted(draft, state));
  const open = counted(draft, "open");
  const first = `${open || "No"} ${decided.length && !open ? "more " : ""}suggestion${open === 1 ? "" : "s"}`;
  const line = [first, ...decided.map((state) => `${counted(draft, state)} ${state}`)].join(", ");
  return draft.suggestions.length ? `${line}.` : `${line}. ${caveat}`;
}

function stop() {
  clearTimeout(timer);
  controller?.abort();
}

function cancel() {
  stop();
  say("The check was cancelled.", "", ["Check", check]);
}

// A table's columns, those of them to check, and their edits. A column that stands alone needs no choosing.
async function find({ text, fields: chosen, learner }, syntax, signal) {
  const isTable = (await about).syntaxes.some((each) => each.name === syntax && each.has_fields);
  const columns = isTable ? await findFields(text, syntax, signal) : [];
  if (isTable && !columns.length) throw new Error("it has no columns or keys");
  const fields = columns.length === 1 ? columns : chosen.filter((name) => columns.includes(name));
  const edits = isTable && !fields.length ? [] : await findEdits(text, { syntax, fields, learner }, signal);
  return { columns, fields, edits };
}

export async function check() {
  if (isWord(draft)) return;
  stop();
  asked = draft;
  const { signal } = (controller = new AbortController());
  say("Checking…", "busy", ["Cancel", cancel]);
  try {
    const { edits, ...table } = await find(draft, syntaxOf(draft), signal);
    if (!signal.aborted) amend(suggested({ ...draft, ...table }, edits));
  } catch (error) {
    if (!signal.aborted) say(`Could not check the text: ${error.message}.`, "failed", ["Try again", check]);
  }
}

watch(() => {
  if (draft.checked || !draft.text.trim()) {
    stop();
    asked = null;
    say(summary());
  } else if (["text", "syntax", "fields", "learner"].some((key) => asked?.[key] !== draft[key])) {
    stop();
    asked = draft;
    say("Checking…", "busy", ["Cancel", cancel]);
    timer = setTimeout(check, PAUSE_MS);
  }
});

about.then(({ language }) => {
  const name = language?.length === 2 && new Intl.DisplayNames("en", { type: "language" }).of(language);
  if (name) caveat = `It reads only ${name}, and can miss mistakes.`;
  if (draft.checked) say(summary());
});
