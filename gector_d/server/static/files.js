// Opening and saving. A text file comes back with its own name, line ends and byte-order mark.

import { readFile } from "./api.js";
import { element } from "./dom.js";
import { EMPTY, replaced, written } from "./draft.js";
import { say } from "./status.js";
import { change, draft } from "./store.js";
import { syntaxOf } from "./syntax.js";

const BOM = "\ufeff";
const ENDINGS = { text: "txt", markdown: "md", latex: "tex" };

export async function open(file) {
  say(`Opening ${file.name}…`, "busy");
  try {
    const { text, syntax } = await readFile(file);
    const mark = text.startsWith(BOM) ? BOM : "";
    change({ ...replaced(EMPTY, 0, 0, text.slice(mark.length)), syntax, file: { name: file.name, mark } });
  } catch (error) {
    say(`Could not open the file: ${error.message}.`, "failed");
  }
}

export function save() {
  const syntax = syntaxOf(draft);
  const { name, mark } = draft.file ?? { name: `text.${ENDINGS[syntax] ?? syntax}`, mark: "" };
  const href = URL.createObjectURL(new Blob([mark, written(draft)], { type: "application/octet-stream" }));
  Object.assign(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
