// The user's text reaches the page only as text nodes, never as HTML.

const $ = (id) => document.getElementById(id);

// The checked text in order: strings that stay, and a Suggestion for each edit.
let parts = [];
let suggestions = [];

class Suggestion {
  state = "open";

  constructor(edit, number) {
    this.edit = edit;
    this.mark = document.createElement("mark");
    this.mark.title = edit.explanation;
    this.mark.onclick = () => this.card.focus();

    this.card = $("suggestion").content.firstElementChild.cloneNode(true);
    this.card.querySelector("del").textContent = edit.original.trim();
    this.card.querySelector("ins").textContent = edit.replacement.trim();
    const explanation = this.card.querySelector(".explanation");
    explanation.textContent = edit.explanation;
    explanation.id = `explanation-${number}`;
    for (const each of [this.card, ...this.card.querySelectorAll("button")]) {
      each.setAttribute("aria-describedby", explanation.id);
    }
    for (const button of this.card.querySelectorAll("button")) {
      button.onclick = () => {
        this.decide(button.value === this.state ? "open" : button.value);
        report();
      };
    }
    this.card.addEventListener("focusin", () => {
      this.mark.classList.add("current");
      this.mark.scrollIntoView({ block: "nearest" });
    });
    this.card.addEventListener("focusout", () => this.mark.classList.remove("current"));
    this.card.onkeydown = (event) => this.press(event, number);
    this.decide("open");
  }

  toString() {
    return this.state === "accepted" ? this.edit.replacement : this.edit.original;
  }

  decide(state) {
    this.state = this.mark.dataset.state = this.card.dataset.state = state;
    const { original, replacement } = this.edit;
    const shown = state === "open" ? [element("del", original), element("ins", replacement)] : [`${this}`];
    this.mark.replaceChildren(...shown);
    for (const button of this.card.querySelectorAll("button")) {
      button.setAttribute("aria-pressed", button.value === state);
    }
  }

  press(event, number) {
    const state = { a: "accepted", r: "rejected" }[event.key.toLowerCase()];
    const step = state ? 1 : { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (state) {
      this.decide(state);
      report();
    }
    (suggestions[number + step]?.card ?? (state ? $("copy") : this.card)).focus();
  }
}

function element(name, text) {
  return Object.assign(document.createElement(name), { textContent: text });
}

function say(message, failed = false) {
  $("status").textContent = message;
  $("status").classList.toggle("failed", failed);
}

function count(state) {
  return suggestions.filter((each) => each.state === state).length;
}

function report() {
  const tally = `${count("open")} to decide, ${count("accepted")} accepted, ${count("rejected")} rejected`;
  say(suggestions.length ? tally : "No mistakes found.");
}

function show(text, edits) {
  const characters = Array.from(text); // Offsets count code points, which a string's indices do not.
  const result = document.createDocumentFragment();
  const cards = document.createDocumentFragment();
  suggestions = edits.map((edit, number) => new Suggestion(edit, number));
  parts = [];
  let done = 0;
  for (const suggestion of suggestions) {
    parts.push(characters.slice(done, suggestion.edit.start).join(""), suggestion);
    cards.append(suggestion.card);
    done = suggestion.edit.end;
  }
  parts.push(characters.slice(done).join(""));
  for (const part of parts) result.append(part.mark ?? part);
  $("result").replaceChildren(result);
  $("edits").replaceChildren(cards);
  $("accept-all").hidden = $("keys").hidden = !edits.length;
  reviewing(true);
  report();
  (suggestions[0]?.card ?? $("back")).focus();
}

function reviewing(on) {
  $("write").hidden = on;
  $("review").hidden = !on;
}

async function check(text) {
  const response = await fetch("api/correct", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ text, markdown: $("markdown").checked }),
  }).catch(() => {
    throw new Error("the server does not answer");
  });
  const answer = await response.json().catch(() => ({}));
  if (!answer.edits) throw new Error(answer.detail ?? response.statusText);
  return answer.edits;
}

$("write").onsubmit = async (event) => {
  event.preventDefault();
  const box = $("text");
  if (box.readOnly) return;
  box.readOnly = true; // What is typed during a check would be lost.
  say("Checking…");
  try {
    show(box.value, await check(box.value));
  } catch (error) {
    say(`Could not check the text: ${error.message}.`, true);
  } finally {
    box.readOnly = false;
  }
};

$("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) $("write").requestSubmit();
};

$("accept-all").onclick = () => {
  for (const each of suggestions) if (each.state === "open") each.decide("accepted");
  report();
};

$("back").onclick = () => {
  $("text").value = parts.join("");
  $("edits").replaceChildren();
  $("keys").hidden = true;
  say("Check again when you are ready.");
  reviewing(false);
  $("text").focus();
};

$("copy").onclick = async () => {
  try {
    await navigator.clipboard.writeText(parts.join(""));
    say(`Copied, with ${count("accepted")} of ${suggestions.length} suggestions accepted.`);
  } catch {
    // Only localhost and HTTPS pages may write to the clipboard.
    $("back").click();
    $("text").select();
    say("The result is selected. Press Ctrl+C to copy it.");
  }
};
