// An operation's example: a command for the shell, and a button that sends the same request from here.

import { element } from "./dom.js";

const ENCODINGS = {
  "application/json": { option: "--json", encode: JSON.stringify },
  "application/x-www-form-urlencoded": { option: "--data", encode: (fields) => `${new URLSearchParams(fields)}` },
  "application/octet-stream": { option: "--data-binary", encode: String },
};

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

export function example(method, path, { parameters = [], requestBody }) {
  const address = new URL(`.${path}`, location.href);
  for (const each of parameters) address.searchParams.set(each.name, each.schema.examples[0]);
  const [type, content] = Object.entries(requestBody?.content ?? {})[0] ?? [];
  if (content && !content.example) return []; // it needs a file
  const body = content && ENCODINGS[type].encode(content.example);
  const command = `curl ${quoted(address.href)}${body ? ` \\\n  ${ENCODINGS[type].option} ${quoted(body)}` : ""}`;

  const answer = element("pre");
  const button = element("button", "Run it");
  answer.setAttribute("aria-live", "polite");
  button.onclick = async () => {
    try {
      const response = await fetch(address, { method, body });
      answer.textContent = JSON.stringify(await response.json(), null, 2);
    } catch {
      answer.textContent = "The server does not answer.";
    }
  };
  return [element("h3", "Example"), element("pre", command), button, answer];
}
