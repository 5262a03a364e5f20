// Checks the draft whenever the writer pauses, and drops a check that the text has outrun.

import { about, findEdits } from "./api.js";
import { counted, suggested } from "./draft.js";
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
  const tally = ["accepted", "rejected"].filter((state) => counted(draft, state));
  const open = counted(draft, "open");
  const first = `${open || "No"} ${tally.length && !open ? "more " : ""}suggestion${open === 1 ? "" : "s"}`;
  const line = [first, ...tally.map((state) => `${counted(draft, state)} ${state}`)].join(", ");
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

export async function check() {
  stop();
  asked = draft;
  const { signal } = (controller = new AbortController());
  say("Checking…", "busy", ["Cancel", cancel]);
  try {
    const edits = await findEdits(draft, syntaxOf(draft), signal);
    if (!signal.aborted) amend(suggested(draft, edits));
  } catch (error) {
    if (!signal.aborted) say(`Could not check the text: ${error.message}.`, "failed", ["Try again", check]);
  }
}

watch(() => {
  if (draft.checked || !draft.text.trim()) {
    stop();
    asked = null;
    say(summary());
  } else if (asked?.text !== draft.text || asked.syntax !== draft.syntax) {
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
