// A card for each suggestion. It keeps its place and size when it is decided, so that the next tap finds its aim.

import { $, reveal } from "./dom.js";
import { decided, neighbours } from "./draft.js";
import { highlight, onCaret } from "./editor.js";
import { change, draft, watch } from "./store.js";

const list = $("cards");
const cards = new Map();

function choose(id, { fromText }) {
  for (const [each, card] of cards) card.classList.toggle("current", each === id);
  highlight(id, { scroll: !fromText });
  if (fromText && cards.has(id)) reveal(list, cards.get(id));
}

function make({ id, kind }) {
  const card = $("card").content.firstElementChild.cloneNode(true);
  card.dataset.kind = kind;
  card.firstElementChild.id = `suggestion-${id}`;
  for (const button of card.querySelectorAll("button")) {
    button.setAttribute("aria-describedby", `suggestion-${id}`);
    button.onclick = () => {
      change(decided(draft, (each) => each.id === id, button.value));
      card.querySelector("button:not([hidden])").focus({ preventScroll: true });
    };
  }
  card.onclick = card.onkeyup = () => choose(id, { fromText: false });
  return card;
}

function show(card, suggestion) {
  const { original, replacement, state } = suggestion;
  const explanation = suggestion.explanation.replaceAll(" -", " -\u2060"); // no line ends inside "-s"
  const [before, after] = neighbours(draft.text, suggestion);
  for (const [name, text] of Object.entries({ before, original, replacement, after, explanation, state })) {
    const part = card.querySelector(`.${name}`);
    if (part.textContent !== text) part.textContent = text;
  }
  card.dataset.state = state;
  for (const button of card.querySelectorAll("button")) {
    button.hidden = (button.value === "open") === (state === "open");
  }
}

function draw() {
  const wanted = new Set(draft.suggestions.map((each) => each.id));
  for (const [id, card] of cards) {
    if (!wanted.has(id)) {
      card.remove();
      cards.delete(id);
    }
  }
  let next = list.firstElementChild;
  for (const suggestion of draft.suggestions) {
    if (!cards.has(suggestion.id)) cards.set(suggestion.id, make(suggestion));
    const card = cards.get(suggestion.id);
    show(card, suggestion);
    if (card === next) next = card.nextElementSibling;
    else list.insertBefore(card, next);
  }
}

watch(draw);
onCaret((suggestion) => choose(suggestion?.id, { fromText: true }));
