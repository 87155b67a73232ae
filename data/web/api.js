// The server's JSON routes. The page knows no rule of any game: it asks.
import { language, t } from "./text.js";

const client = Math.random().toString(36).slice(2);

/**
 * @param {string} route
 * @param {object | Blob} [body]
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
export async function ask(route, body = {}, options = {}) {
  const response = await fetch(`api/${route}?lang=${language}`, {
    method: "POST",
    body: body instanceof Blob ? body : JSON.stringify(body),
    ...options,
  }).catch((error) => {
    throw options.signal?.aborted
      ? error
      : new Error(t("The server does not answer. Is kiansom serve still running?"));
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** Searches of one kind, of which only the latest matters. */
export class Channel {
  #name;
  /** @type {AbortController | null} */
  #running = null;
  #searches = 0;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
    addEventListener("pagehide", () => this.cancel());
  }

  // Each search has its own name, so a cancellation that arrives late cannot hit the next one.
  get #current() {
    return `${client}/${this.#name}/${this.#searches}`;
  }

  /**
   * @param {string} route
   * @param {object} body
   * @returns {Promise<any>} null if it was cancelled, or a later search took its place
   */
  async search(route, body) {
    this.cancel();
    this.#searches += 1;
    const mine = (this.#running = new AbortController());
    try {
      const answer = await ask(route, body, {
        signal: mine.signal,
        headers: { "Kiansom-Channel": this.#current },
      });
      return mine.signal.aborted ? null : answer;
    } catch (error) {
      if (mine.signal.aborted) return null;
      throw error;
    } finally {
      if (this.#running === mine) this.#running = null;
    }
  }

  cancel() {
    if (!this.#running) return;
    this.#running.abort();
    this.#running = null;
    ask("cancel", { channel: this.#current }, { keepalive: true }).catch(() => {});
  }
}
