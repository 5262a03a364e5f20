// The columns or keys of a table, among which the writer chooses those that hold prose.

import { $, element } from "./dom.js";
import { reread } from "./draft.js";
import { change, draft, watch } from "./store.js";

const list = $("fields");
const boxes = () => [...list.querySelectorAll("input")];

list.onchange = () => {
  const fields = boxes().filter((each) => each.checked);
  change(reread(draft, { fields: fields.map((each) => each.value) }));
};

watch(() => {
  list.hidden = !draft.columns.length;
  if (JSON.stringify(boxes().map((each) => each.value)) !== JSON.stringify(draft.columns)) {
    const box = (value) => Object.assign(element("input"), { type: "checkbox", value });
    list.replaceChildren("Check:", ...draft.columns.map((name) => element("label", box(name), name)));
  }
  for (const each of boxes()) each.checked = draft.fields.includes(each.value);
});
