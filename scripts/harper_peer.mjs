// The half of benchmark.py that runs Harper: node harper_peer.mjs FOLDER INPUT OUTPUT
// FOLDER is where harper.js was installed. The text gets the first suggestion of each lint.

import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, input, output] = process.argv.slice(2);
const load = (name) => import(pathToFileURL(resolve(folder, "node_modules/harper.js/dist", name)));
const [{ LocalLinter, SuggestionKind }, { binary }] = await Promise.all([load("index.js"), load("binary.js")]);
const linter = new LocalLinter({ binary });

const PAGE = 100; // lines that are checked as one Markdown document

const lines = readFileSync(input, "utf8").split(/(?<=\n)/);
let corrected = "";
for (let first = 0; first < lines.length; first += PAGE) {
  let page = lines.slice(first, first + PAGE).join("");
  const lints = await linter.lint(page);
  for (const lint of lints.sort((one, other) => other.span().start - one.span().start)) {
    const [suggestion] = lint.suggestions();
    const { start, end } = lint.span();
    if (!suggestion || page.slice(start, end).includes("\n")) continue;
    const kept = suggestion.kind() === SuggestionKind.InsertAfter ? end : start;
    page = page.slice(0, kept) + suggestion.get_replacement_text() + page.slice(end);
  }
  corrected += page;
}
writeFileSync(output, corrected);
