// The page's end of one worker.
import { t } from "../text.js";
import { NoAnswer } from "./no-answer.js";

export const notDownloaded = () =>
  new NoAnswer(t("A part of the program could not be downloaded. Is the network on?"));

export class Helper {
  hasEnded = false;
  heapBytes = 0;
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {{resolve: (answer: any) => void, reject: (error: unknown) => void}[]} */
  #asked = [];

  /** @param {EngineParts} parts */
  constructor(parts) {
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.end(notDownloaded());
    };
    /** The routes that search. @type {Promise<string[]>} */
    this.started = this.ask(parts);
    this.started.catch((error) => this.end(error));
  }

  /** @param {EngineParts | EngineRequest} message @returns {Promise<any>} */
  ask(message) {
    this.#worker.postMessage(message);
    return new Promise((resolve, reject) => this.#asked.push({ resolve, reject }));
  }

  /** @param {unknown} [error] for whatever is still unanswered */
  end(error) {
    this.hasEnded = true;
    this.#worker.terminate();
    for (const { reject } of this.#asked.splice(0)) reject(error);
  }

  /** @param {EngineReply} reply */
  #hear(reply) {
    const asker = this.#asked.shift();
    if ("json" in reply) {
      this.heapBytes = reply.heapBytes;
      asker?.resolve(JSON.parse(reply.json));
    } else if (reply.fault === "download") {
      asker?.reject(notDownloaded());
    } else {
      // The same question would fail again, but those behind it need not.
      const words = t("The program failed: {cause}", { cause: reply.cause });
      asker?.reject(new Error(words));
      this.end(new NoAnswer(words));
    }
  }
}
