// The present draft, with the way back and forth. It is kept in this tab's storage, which a reload leaves alone.

import { EMPTY } from "./draft.js";

const KEY = "gector-d";
const MOST_STEPS = 200;
const PAUSE_MS = 1000; // keys that come sooner are undone together

const listeners = [];
const past = [];
let future = [];
let lastTyped = -Infinity;
let stored = true;

export let draft = restored();

function restored() {
  try {
    return { ...EMPTY, ...JSON.parse(sessionStorage.getItem(KEY)) };
  } catch {
    return EMPTY;
  }
}

function keep() {
  try {
    sessionStorage.removeItem(KEY);
    if (draft.text) sessionStorage.setItem(KEY, JSON.stringify(draft));
    stored = true;
  } catch {
    stored = !draft.text; // the storage is full or forbidden
  }
}

addEventListener("beforeunload", (event) => stored || event.preventDefault());

export function watch(listener) {
  listeners.push(listener);
  listener();
}

// A change that is not the writer's, and so no step to undo.
export function amend(next) {
  draft = next;
  keep();
  for (const listener of listeners) listener();
}

export function change(next, { typed = false } = {}) {
  if (!typed || performance.now() - lastTyped > PAUSE_MS) past.push(draft);
  if (past.length > MOST_STEPS) past.shift();
  lastTyped = typed ? performance.now() : -Infinity;
  future = [];
  amend(next);
}

function step(from, to) {
  if (!from.length) return;
  to.push(draft);
  lastTyped = -Infinity;
  amend(from.pop());
}

export const undo = () => step(past, future);
export const redo = () => step(future, past);
export const canUndo = () => past.length > 0;
