// The scenario that is being edited: its text, its history, and the steps that wait for the server.

import { giveWayTo } from "./addresses.js";
import { OwnDraft, editorUrl, madeUpWord, scenarioDrafts } from "./drafts.js";
import { keep, recall } from "./kept.js";
import { _ } from "./words.js";

/**
 * @typedef {{do: string, of?: string, name?: string, shape?: string, points?: number[][], by?: number, typed?: string[]}} Edit
 * @typedef {{edit?: Edit, view?: string, travel?: "past" | "future"}} Step
 * @typedef {{text: string, title: string, picked: string, panel: string, layers: Record<string, string>}} Drawn
 */

const MOST_HISTORY = 400_000; // characters, as a browser keeps only a few million for a site
const RETRY_AFTER = 2000;

export class Refusal extends Error {}

/** @param {string} route @param {object | FormData} sent @returns {Promise<any>} */
export async function post(route, sent) {
  const body = sent instanceof FormData ? { body: sent } : { body: JSON.stringify(sent), headers: { "Content-Type": "application/json" } };
  const response = await fetch(`/scenarios/${route}`, { method: "POST", ...body });
  if (response.ok) return response.json();
  if (response.headers.get("content-type")?.includes("json")) throw new Refusal((await response.json()).error);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  throw new Refusal([...page.querySelectorAll(".refusal li")].map((each) => each.textContent).join("\n") || _("Warumpire failed on that."));
}

export class Draft {
  past = /** @type {string[]} */ ([]);
  future = /** @type {string[]} */ ([]);
  tab = "scenery";
  picked = "";
  /** What is half typed in a field. @type {Edit | undefined} */
  #typing;
  /** @type {Step[]} */
  #waiting = [];
  /** @type {Promise<void> | undefined} */
  #working;
  #drawn = "";
  #title = "";
  #once = madeUpWord();
  /** @type {Promise<unknown>} */
  #saving = Promise.resolve();
  #own;
  #basedOn;

  /**
   * @param {string} name what the server calls it, unless it is a new one
   * @param {string} game
   * @param {string} saved its text, as the server has it
   * @param {string} basedOn the server's fingerprint of that, unless it has been deleted
   * @param {{show: (drawn: Drawn, step: Step) => void, refuse: (why: string, step: Step) => void, lose: () => void}} page
   */
  constructor(name, game, saved, basedOn, page) {
    this.name = name;
    this.page = page;
    this.#own = new OwnDraft(scenarioDrafts, name || game, (draft) => editorUrl(this.name || game, { draft }));
    const kept = this.#own.recall();
    this.text = kept?.text ?? saved;
    this.saved = kept?.saved ?? saved;
    this.isRestored = Boolean(kept);
    this.isBehind = name.startsWith("kept:") && (this.saved !== saved || !basedOn);
    this.#basedOn = this.isBehind ? "" : basedOn;
    this.#waiting = kept?.waiting ?? [];
    this.#once = kept?.once ?? this.#once;
    this.#title = kept?.title ?? "";
    const [view, history] = [kept ?? recall(this.#key("view")), recall(this.#key("history"))];
    if (view) Object.assign(this, { tab: view.tab, picked: view.picked });
    if (history?.text === this.text) Object.assign(this, history);
  }

  /** @param {string} part */
  #key(part) {
    return `scenario.${this.#own.subject}.${part}`;
  }

  /** The history is kept apart, so that a full store loses that and not the work. */
  #keep() {
    const { text, saved, tab, picked } = this;
    const waiting = [...this.#waiting.filter((step) => step.edit), ...(this.#typing ? [{ edit: this.#typing }] : [])];
    keep(this.#key("view"), { tab, picked });
    if (text !== saved || waiting.length) return this.#own.keep({ text, saved, tab, picked, waiting, title: this.#title, once: this.#once });
    if (this.#own.id) history.replaceState(null, "", editorUrl(this.#own.subject, { draft: "" }));
    this.#own.forget();
  }

  #keepHistory() {
    const most = Math.ceil(MOST_HISTORY / this.text.length / 2);
    keep(this.#key("history"), { text: this.text, past: this.past.slice(-most), future: this.future.slice(-most) });
  }

  /** @param {Edit} edit which is made at the next step, or after a reload */
  type(edit) {
    this.#typing = edit;
    this.#keep();
  }

  /** Steps are taken in turn. With none, it only waits for those before. @param {...Step} steps */
  take(...steps) {
    this.#waiting.push(...(this.#typing ? [{ edit: this.#typing }] : []), ...steps);
    this.#typing = undefined;
    this.#keep();
    return (this.#working ??= this.#work());
  }

  async #work() {
    await Promise.resolve();
    for (let step; (step = this.#waiting[0]); ) {
      try {
        await this.#step(step);
      } catch (error) {
        if (!(error instanceof Refusal)) {
          this.page.lose();
          await new Promise((resume) => setTimeout(resume, RETRY_AFTER));
          continue;
        }
        this.page.refuse(error.message, step);
      }
      this.#waiting.shift();
      this.#keep();
    }
    this.#working = undefined;
  }

  /** @param {Step} step */
  async #step(step) {
    const text = step.travel ? this[step.travel].at(-1) : this.text;
    if (text === undefined) return;
    const edit = step.edit && { of: this.picked, ...step.edit };
    const view = step.view ?? this.picked;
    const tab = view && !view.includes(" ") ? view : this.tab;
    /** @type {Drawn} */
    const drawn = await post("draft", { text, edit, view, tab, draw: Boolean(edit) || text !== this.#drawn });
    const changed = drawn.text !== this.text;
    if (step.travel) {
      this[step.travel].pop();
      this[step.travel === "past" ? "future" : "past"].push(this.text);
    } else if (changed) {
      this.past.push(this.text);
      this.future = [];
    }
    this.text = this.#drawn = drawn.text;
    this.#title = drawn.title;
    Object.assign(this, { tab, picked: drawn.picked });
    if (changed) this.#keepHistory();
    this.page.show(drawn, step);
  }

  /** One at a time, as each is based on the last. Gives what must be said, if it was saved as a copy. */
  save() {
    const saving = this.#saving.then(() => this.#save());
    this.#saving = saving.catch(() => {});
    return saving;
  }

  /** @returns {Promise<string>} */
  async #save() {
    await this.take();
    const sent = this.text;
    const { name, text, based_on, notice } = await post("save", { text: sent, name: this.name, based_on: this.#basedOn, once: this.#once });
    await this.take();
    this.#own.forget();
    keep(this.#key("history"), null);
    Object.assign(this, { name, saved: text }, this.text === sent && { text });
    [this.#own.subject, this.#basedOn] = [name, based_on];
    history.replaceState(null, "", editorUrl(name, { draft: "" }));
    this.#keepHistory();
    await (text === sent ? this.#keep() : this.take({})); // a copy has a new title
    return notice;
  }

  /** The page opens afresh, and offers to undo this. */
  async discard() {
    await this.take();
    const { id, subject } = this.#own;
    this.#own.discard();
    giveWayTo(editorUrl(subject, { draft: "", discarded: id }));
  }
}
