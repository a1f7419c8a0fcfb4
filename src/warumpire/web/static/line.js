// The line between a seat and the server, which mends itself after sleep, bad Wi-Fi or a restart.

import { claim, keep, recall } from "./kept.js";
import { _ } from "./words.js";

/** @typedef {{regions?: Record<string, string>, seat?: string, title?: string, yourMove?: boolean, byPost?: boolean, latest?: number, shown?: string}} News */

const SILENCE = 25_000; // two heartbeats and a half
const ECHO = 1500;
const RETRY = 1000;
const PATIENCE = 8000;
export const THINKING = 30_000; // the expert may be on an old phone
const BUFFERED = 3000;
const A_DAY = 86_400_000;
const MOST_TRIES = 20;

export class Refusal extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Line {
  /** What every request says of this page: its language, its unit, and who holds a shared phone. */
  query = { lang: document.documentElement.lang, unit: "", as: "" };
  /** @type {AbortController | undefined} */
  #stream;
  #watchdog = 0;
  #heard = 0;
  #token = "";
  /** A proxy holds streams back, so each has to end as soon as it has something to say. */
  #polls = Date.now() - recall("buffered") < A_DAY;

  /**
   * @param {string} game
   * @param {string} link the token in the seat's link
   * @param {{news: (news: News) => void, trouble: (message: string) => void, shut: (why: Refusal) => void}} on
   */
  constructor(game, link, on) {
    this.game = game;
    this.link = link;
    this.on = on;
    // A browser has six connections for a host, so a hidden page gives its own up.
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#hangUp() : this.connect()));
    addEventListener("online", () => this.connect());
    addEventListener("offline", () => this.connect());
    addEventListener("pageshow", ({ persisted }) => persisted && this.connect());
  }

  #hangUp() {
    this.#stream?.abort();
    clearTimeout(this.#watchdog);
  }

  /** @param {number} within */
  #expectNews(within) {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.connect(), within);
  }

  /** Only a proxy can have brought HTTPS to a server. */
  #suspectBuffering() {
    const mayBe = !this.#polls && !this.#heard && location.protocol === "https:" && !document.documentElement.dataset.site;
    return setTimeout(() => {
      if (!mayBe || this.#heard) return;
      this.#polls = true;
      keep("buffered", Date.now());
      this.connect();
    }, BUFFERED);
  }

  /** Each connection begins with the whole view, unless that is already `shown`. */
  async connect(shown = "") {
    this.#hangUp();
    const { signal } = (this.#stream = new AbortController());
    this.#expectNews(shown ? SILENCE : PATIENCE);
    let suspicion = 0;
    try {
      this.#token ||= await this.#claim();
      suspicion = this.#suspectBuffering();
      const response = await this.#fetch(`/play/${this.game}/stream`, this.#polls ? { shown } : {}, { signal });
      const last = await this.#listen(response, signal);
      if (last?.shown && !signal.aborted) return void this.connect(last.shown);
    } catch (error) {
      clearTimeout(suspicion);
      if (error instanceof Refusal && error.status < 500 && error.status !== 429) {
        this.#hangUp();
        return this.on.shut(error);
      }
      if (!signal.aborted) this.on.trouble(error instanceof Refusal && error.status === 429 ? error.message : _("No connection. Trying again…"));
    }
    if (!signal.aborted) this.#expectNews(RETRY);
  }

  /** A full disk cannot bind the link, which then has to do as it is. */
  async #claim() {
    const { token, error, status } = await claim(this.game, this.link);
    if (error && status !== 503) throw new Refusal(error, status);
    return token ?? this.link;
  }

  /** Gives the last news. @param {Response} response @param {AbortSignal} signal @returns {Promise<News | undefined>} */
  async #listen(response, signal) {
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    for (let unread = "", last; reader; ) {
      const { done, value } = await reader.read();
      if (done || signal.aborted) return last;
      const events = (unread + value).split("\n\n");
      unread = events.pop() ?? "";
      this.#heard = performance.now();
      this.#expectNews(SILENCE);
      for (const event of events) this.on.news((last = JSON.parse(event.slice("data: ".length))));
    }
  }

  /** @param {string} path @param {Record<string, string>} query @param {RequestInit} request */
  async #fetch(path, query, request) {
    const headers = { Authorization: `Bearer ${this.#token}`, "Content-Type": "application/json", Prefer: "return=minimal" };
    const response = await fetch(`${path}?${new URLSearchParams({ ...this.query, ...query })}`, { ...request, headers });
    if (response.ok) return response;
    const { error } = await response.json().catch(() => ({ error: _("Warumpire failed on that.") }));
    throw new Refusal(error, response.status);
  }

  /** A part of the page that is drawn on demand. @param {string} part @param {Record<string, string>} query */
  async read(part, query = {}, patience = PATIENCE) {
    return (await this.#fetch(`/play/${this.game}/${part}`, query, { signal: AbortSignal.timeout(patience) })).text();
  }

  /** Ask about an answer without giving it. @param {string} part @param {string} question @param {object} tried */
  tryOut(part, question, tried) {
    const request = { method: "POST", body: JSON.stringify(tried), signal: AbortSignal.timeout(PATIENCE) };
    return this.#fetch(`/play/${this.game}/${part}`, { question }, request);
  }

  /** @param {string} route @param {object} [body] */
  post(route, body) {
    const request = { method: "POST", body: JSON.stringify(body ?? {}), signal: AbortSignal.timeout(PATIENCE) };
    return this.#fetch(`/api/games/${this.game}/${route}`, {}, request);
  }

  /** Post until the server replies, which is safe as it does each thing once. @param {string} route @param {object} body */
  async send(route, body) {
    const [sent, { as }] = [performance.now(), this.query];
    for (let tries = 1; ; tries++) {
      try {
        await this.post(route, body);
        break;
      } catch (error) {
        if (error instanceof Refusal && error.status === 409) this.connect();
        if (error instanceof Refusal || tries === MOST_TRIES || as !== this.query.as) throw error;
        this.on.trouble(_("No connection. That will be sent as soon as there is one…"));
        await pause(RETRY);
      }
    }
    this.on.trouble("");
    if (this.#heard < sent) this.#expectNews(ECHO);
  }
}
