// The bar that says what is going on. It is always on the screen.

import { $ } from "./dom.js";

// `tone` is "busy" or "failed". `action` is a button's label, and what the button does.
export function say(message, tone = "", action = null) {
  if ($("status").textContent !== message) $("status").textContent = message;
  $("bar").dataset.tone = tone;
  $("action").hidden = !action;
  [$("action").textContent, $("action").onclick] = action ?? [];
}

// Runs `work`, which takes a signal that the writer can abort, and says why if it fails.
export async function attempt(progress, failure, work) {
  const controller = new AbortController();
  say(progress, "busy", ["Cancel", () => controller.abort()]);
  try {
    await work(controller.signal);
  } catch (error) {
    if (controller.signal.aborted) say("Cancelled.");
    else say(`${failure}: ${error.message}.`, "failed");
  }
}
