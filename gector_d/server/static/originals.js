// The Word documents that have been opened, in Base64. Saving one means sending it to the server again.

import { draft, watch } from "./store.js";

const KEY = "gector-d: original";
const MOST_CHARACTERS = 3_000_000; // of the five million that a tab may store

export const originals = new Map();
let kept = null;

export async function remember(id, file) {
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    reader.onload = resolve;
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
  originals.set(id, reader.result.slice(reader.result.lastIndexOf(",") + 1));
}

// Only the present draft's document outlives a reload.
watch(() => {
  const id = draft.file?.id;
  if (id === kept) return;
  try {
    const stored = sessionStorage.getItem(KEY);
    if (kept === null && id && stored) originals.set(id, stored);
    sessionStorage.removeItem(KEY);
    if (originals.get(id)?.length <= MOST_CHARACTERS) sessionStorage.setItem(KEY, originals.get(id));
  } catch {
    // The storage is full or forbidden. Saving will ask for the file again.
  }
  kept = id;
});
