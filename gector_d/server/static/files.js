// Opening and saving. A text file comes back with its own name, line ends and byte-order mark.

import { about, readFile, track } from "./api.js";
import { element } from "./dom.js";
import { EMPTY, isWord, replaced, suggested, written } from "./draft.js";
import { originals, remember } from "./originals.js";
import { attempt, say } from "./status.js";
import { change, draft } from "./store.js";
import { syntaxOf } from "./syntax.js";

const BOM = "\ufeff";

export function open(file) {
  return attempt(`Opening ${file.name}…`, `Could not open ${file.name}`, async (signal) => {
    const { learner } = draft;
    const { text, syntax, edits } = await readFile(file, learner, signal);
    const mark = !edits && text.startsWith(BOM) ? BOM : "";
    const id = [file.name, file.size, file.lastModified].join();
    const blank = { ...EMPTY, syntax, learner, file: { name: file.name, mark, id } };
    const opened = replaced(blank, 0, 0, text.slice(mark.length));
    const wasLost = draft.file?.id === id && !originals.has(id);
    if (edits) await remember(id, file);
    change(edits ? (wasLost ? draft : suggested(opened, edits)) : opened);
  });
}

export async function save() {
  if (isWord(draft)) return saveTracked(draft);
  const syntax = (await about).syntaxes.find((each) => each.name === syntaxOf(draft));
  const ending = syntax?.endings.find((each) => each.startsWith(".")) ?? ".txt";
  const { name, mark } = draft.file ?? { name: `text${ending}`, mark: "" };
  download(name, new Blob([mark, written(draft)], { type: "application/octet-stream" }));
}

function saveTracked({ file, suggestions, learner }) {
  if (!originals.has(file.id)) {
    return say(`Open ${file.name} again to save it, as it was too large to keep. Your decisions stay.`, "failed");
  }
  const accepted = suggestions.filter((each) => each.state === "accepted");
  return attempt("Saving…", `Could not save ${file.name}`, async (signal) => {
    download(file.name, await track(originals.get(file.id), accepted, learner, signal));
    say(`Saved, with ${accepted.length || "no"} tracked change${accepted.length === 1 ? "" : "s"}.`);
  });
}

function download(name, content) {
  const href = URL.createObjectURL(content);
  Object.assign(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
