// The line between a seat and the server, which mends itself after sleep, bad Wi-Fi or a restart.

import { claim } from "./kept.js";

const SILENCE = 25_000; // two heartbeats and a half
const ECHO = 1500;
const RETRY = 1000;
const PATIENCE = 8000;
export const THINKING = 30_000; // the expert may be on an old phone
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
  /** What every request says of this page: its unit, and who holds a shared phone. */
  query = { unit: "", as: "" };
  /** @type {AbortController | undefined} */
  #stream;
  #watchdog = 0;
  #heard = 0;
  #token = "";

  /**
   * @param {string} game
   * @param {string} link the token in the seat's link
   * @param {{news: (news: any) => void, trouble: (message: string) => void, shut: (why: Refusal) => void}} on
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

  /** Each connection begins with the whole view. */
  async connect() {
    this.#hangUp();
    const { signal } = (this.#stream = new AbortController());
    this.#expectNews(PATIENCE);
    try {
      this.#token ||= await this.#claim();
      const response = await this.#fetch(`/play/${this.game}/stream`, {}, { signal });
      await this.#listen(response, signal);
    } catch (error) {
      if (error instanceof Refusal && error.status < 500) {
        this.#hangUp();
        return this.on.shut(error);
      }
      if (!signal.aborted) this.on.trouble("No connection. Trying again…");
    }
    if (!signal.aborted) this.#expectNews(RETRY);
  }

  /** A full disk cannot bind the link, which then has to do as it is. */
  async #claim() {
    const { token, error, status } = await claim(this.game, this.link);
    if (error && status !== 503) throw new Refusal(error, status);
    return token ?? this.link;
  }

  /** @param {Response} response @param {AbortSignal} signal */
  async #listen(response, signal) {
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    for (let unread = ""; reader; ) {
      const { done, value } = await reader.read();
      if (done || signal.aborted) return;
      const events = (unread + value).split("\n\n");
      unread = events.pop() ?? "";
      this.#heard = performance.now();
      this.#expectNews(SILENCE);
      for (const event of events) this.on.news(JSON.parse(event.slice("data: ".length)));
    }
  }

  /** @param {string} path @param {Record<string, string>} query @param {RequestInit} request */
  async #fetch(path, query, request) {
    const headers = { Authorization: `Bearer ${this.#token}`, "Content-Type": "application/json", Prefer: "return=minimal" };
    const response = await fetch(`${path}?${new URLSearchParams({ ...this.query, ...query })}`, { ...request, headers });
    if (response.ok) return response;
    const { error } = await response.json().catch(() => ({ error: "Warumpire failed on that." }));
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
        this.on.trouble("No connection. That will be sent as soon as there is one…");
        await pause(RETRY);
      }
    }
    this.on.trouble("");
    if (this.#heard < sent) this.#expectNews(ECHO);
  }
}
