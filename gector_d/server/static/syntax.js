// The menu that says how the text is to be read.

import { about } from "./api.js";
import { $ } from "./dom.js";
import { isWord, reread } from "./draft.js";
import { change, draft, watch } from "./store.js";

// Marks that plain prose does not have. Indented lines are code only under a sentence that is not.
const SIGNS = {
  html: /^\s*<(!doctype html|html)\b/i,
  notebook: /^\s*\{\s*"cells":/,
  latex: /^ *\\(documentclass|begin|chapter|(sub)*section)\b/m,
  rst: /^\.\. [\w-]+::|::\n\n +\S/m,
  markdown: /`|^ *(~~~|#+ |\|.*\|$|---$)|\]\(|\]: |\*\*|<\/?[a-z!]|^\S.*[.:]\n\n( {4}|\t)/m,
};

const menu = $("syntax");
const titles = new Map();

export function syntaxOf({ syntax, text }) {
  return syntax || (Object.keys(SIGNS).find((name) => SIGNS[name].test(text)) ?? "text");
}

function draw() {
  const guess = titles.get(syntaxOf({ ...draft, syntax: "" }));
  menu.options[0].text = guess && !draft.syntax ? `${guess} (automatic)` : "Automatic";
  menu.value = draft.syntax;
  menu.hidden = isWord(draft);
}

menu.onchange = () => change(reread(draft, { syntax: menu.value, columns: [] }));

watch(draw);
about.then(({ syntaxes }) => {
  for (const { name, title } of syntaxes) {
    titles.set(name, title);
    menu.add(new Option(title, name));
  }
  draw();
});
