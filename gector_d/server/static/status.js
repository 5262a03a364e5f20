// The bar that says what is going on. It is always on the screen.

import { $ } from "./dom.js";

// `tone` is "busy" or "failed". `action` is a button's label, and what the button does.
export function say(message, tone = "", action = null) {
  if ($("status").textContent !== message) $("status").textContent = message;
  $("bar").dataset.tone = tone;
  $("action").hidden = !action;
  [$("action").textContent, $("action").onclick] = action ?? [];
}
