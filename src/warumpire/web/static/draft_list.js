// This browser's drafts, as cards to open, discard or put back.

import { the } from "./live.js";
import { _ } from "./words.js";

/**
 * @param {import("./drafts.js").Drafts} drafts
 * @param {(id: string, draft: Record<string, any>) => {name: string, summary: string, url: string} | null} describe
 */
export function listDrafts(drafts, describe) {
  /** A card stays where it is while the page is open, so that Undo is where Discard was. @type {Map<string, Element>} */
  const cards = new Map();

  /** @param {string} id @param {Record<string, any>} draft */
  function show(id, draft) {
    const about = describe(id, draft);
    if (!about) return;
    const card = cards.get(id) ?? document.importNode(the("#drafts template", HTMLTemplateElement).content.children[0], true);
    const [button, link] = [card.querySelector("button"), card.querySelector("a")];
    const when = draft.at ? new Date(draft.at).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" }) : "";
    card.querySelector("b")?.replaceChildren(about.name);
    card.querySelector("small")?.replaceChildren([draft.discarded ? _("Discarded") : about.summary, when].filter(Boolean).join(" · "));
    if (link) Object.assign(link, { href: about.url, hidden: Boolean(draft.discarded) });
    button?.replaceChildren(draft.discarded ? _("Undo") : _("Discard"));
    if (button) button.onclick = () => mark(id, !draft.discarded);
    if (!cards.has(id)) the(draft.discarded ? "#discarded ul" : "#unsaved ul", HTMLElement).append(card);
    cards.set(id, card);
  }

  /** @param {string} id @param {boolean} discarded */
  function mark(id, discarded) {
    drafts.mark(id, discarded);
    const draft = drafts.recall(id);
    if (draft) show(id, draft);
    else showAll();
  }

  function showAll() {
    for (const card of cards.values()) card.remove();
    cards.clear();
    for (const [id, draft] of drafts.all()) show(id, draft);
    for (const part of ["#unsaved", "#discarded"]) the(part, HTMLElement).hidden = !document.querySelector(`${part} li`);
    the("#drafts", HTMLElement).hidden = !cards.size;
  }

  showAll();
  addEventListener("pageshow", ({ persisted }) => persisted && showAll());
}
