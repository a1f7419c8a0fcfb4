// Forces that are being built, as this browser remembers them.

import { keep, recall } from "./kept.js";

/** @typedef {{format: 1, game: string, name: string, summary: string, fields: string[][]}} Draft */

const PREFIX = "warumpire.draft.";
/** Before an invitation's id. Such a draft is secret, and is never listed. */
export const INVITED = "for-";

/** @param {string} id @returns {Draft | null} */
export function recallDraft(id) {
  return recall(`draft.${id}`);
}

/** @param {string} id @param {Draft} draft */
export function keepDraft(id, draft) {
  keep(`draft.${id}`, draft);
}

/** @param {string} id */
export function forgetDraft(id) {
  if (recallDraft(id)) localStorage.removeItem(PREFIX + id);
}

/** Ids sort by their age. */
export function newDraftId() {
  return Date.now().toString(36);
}

/** The newest comes first. */
export function draftIds() {
  try {
    const ids = Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));
    return ids.filter((id) => !id.startsWith(INVITED)).sort().reverse();
  } catch {
    return [];
  }
}

/** @param {string} id @param {string} game */
export function draftUrl(id, game) {
  return `/forces/build?${new URLSearchParams({ game, draft: id })}`;
}
