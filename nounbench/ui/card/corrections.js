// Corrections that are begun but not submitted. Each is kept, through a reload too, until it is saved or given up.

import { inBrowser } from "./storage.js";

// Also in memory, since the browser may refuse to store them.
const drafts = new Map();
const nameOf = (entry) => `correction:${entry.card.card}`;

const contentOf = ({ answers, paraphrases, comment }) =>
  JSON.stringify([Object.entries(answers ?? {}).sort(), paraphrases.map((text) => text?.trim()).filter(Boolean), comment?.trim() ?? ""]);

/** The changes made to an entry of the recent list, or null. */
export function correctionOf(entry) {
  const name = nameOf(entry);
  if (!drafts.has(name)) drafts.set(name, inBrowser.get(name));
  return drafts.get(name);
}

/** Null, or a draft that changes nothing, ends the correction. */
export function keepCorrection(entry, draft) {
  const changed = draft && contentOf(draft) !== contentOf(entry.given) ? draft : null;
  drafts.set(nameOf(entry), changed);
  inBrowser.set(nameOf(entry), changed);
}
