// The editor's page: its buttons, and the parts that draw themselves from the draft.

import "./cards.js";
import { check } from "./checker.js";
import { $ } from "./dom.js";
import { counted, decided, EMPTY, isWord, reread } from "./draft.js";
import { copyAll } from "./editor.js";
import "./fields.js";
import { open, save } from "./files.js";
import { say } from "./status.js";
import { canUndo, change, draft, undo, watch } from "./store.js";

$("open").onclick = () => $("file").click();
$("file").onchange = ({ target }) => {
  if (target.files.length) open(target.files[0]);
  target.value = ""; // or the same file could not be opened again
};

// A browser would leave the page for a file that is dropped on it.
document.ondragover = document.ondrop = (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  if (event.type === "drop") open(event.dataTransfer.files[0]);
};

$("save").onclick = save;
$("undo").onclick = undo;
$("clear").onclick = () => change({ ...EMPTY, learner: draft.learner });
$("learner").onchange = ({ target }) => change(reread(draft, { learner: target.checked }));
$("accept-all").onclick = () => change(decided(draft, (each) => each.state === "open", "accepted"));
$("copy").onclick = async () => say((await copyAll()) ? "Copied." : "The text is selected. Press Ctrl+C to copy it.");
$("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) check();
};

watch(() => {
  for (const id of ["save", "copy", "clear"]) $(id).disabled = !draft.text;
  $("undo").disabled = !canUndo();
  $("accept-all").disabled = !counted(draft, "open");
  Object.assign($("learner"), { checked: draft.learner, disabled: isWord(draft) });
  $("tracked").hidden = !isWord(draft);
  $("name").textContent = draft.file?.name ?? "Your text";
});
