// The JSON routes, from the server or else from workers. The page knows no rule of any game: it asks.
import { askEngine } from "./site/engine.js";
import { NoAnswer } from "./site/no-answer.js";
import { language, speak, t } from "./text.js";

export { NoAnswer };

// Only the copy of the page that scripts/site writes has these.
const siteWords = document.getElementById("site-words")?.textContent;
if (siteWords) speak({ lang: language, words: JSON.parse(siteWords)[language] ?? {} });

const client = Math.random().toString(36).slice(2);
let searches = 0;

/** @type {Transport} */
async function askServer(route, lang, body, signal) {
  // Each search has its own name, so a cancellation that arrives late cannot hit the next one.
  const channel = `${client}/${++searches}`;
  signal?.addEventListener("abort", () => {
    const cancellation = { method: "POST", body: JSON.stringify({ channel }), keepalive: true };
    fetch("api/cancel", cancellation).catch(() => {}); // a server that is down has no search
  });
  const headers = new Headers(signal && { "Kiansom-Channel": channel });
  const request = { method: "POST", body, headers, signal };
  const response = await fetch(`api/${route}?lang=${lang}`, request).catch(() => null);
  // What is not JSON was cut off, or comes from a proxy.
  const answer = await response?.json().catch(() => null);
  // A server that is stopping cancels its searches.
  if (!answer || response?.status === 409) {
    throw new NoAnswer(t("The server does not answer. Is kiansom serve still running?"));
  }
  return answer;
}

/**
 * @param {string} route
 * @param {object | Blob} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function ask(route, body = {}, signal) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const answer = await (siteWords ? askEngine : askServer)(route, language, sent, signal);
  if (answer.error !== undefined) throw new Error(answer.error);
  return answer;
}

/** Searches of one kind, of which only the latest matters. */
export class Channel {
  /** @type {AbortController | null} */
  #running = null;

  /** @param {string} name */
  constructor(name) {
    this.name = name;
    addEventListener("pagehide", () => this.cancel());
  }

  /**
   * @param {string} route
   * @param {object} body
   * @returns {Promise<any>} null if it was cancelled, or a later search took its place
   */
  async search(route, body) {
    this.cancel();
    const mine = (this.#running = new AbortController());
    try {
      const answer = await ask(route, body, mine.signal);
      return mine.signal.aborted ? null : answer;
    } catch (error) {
      if (mine.signal.aborted) return null;
      throw error;
    } finally {
      if (this.#running === mine) this.#running = null;
    }
  }

  cancel() {
    this.#running?.abort();
    this.#running = null;
  }
}
