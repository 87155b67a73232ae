// The routes with no server. One worker answers the quick ones, and others the searches.
import { t } from "../text.js";
import { Helper, notDownloaded } from "./helper.js";
import { keepOffline } from "./offline.js";

// Two of the largest heaps that cli/site allows, and the quick routes' small one, fit in 256 MB.
const mostSearches = 2;
// A heap never shrinks, and keeps each book and network that it has read.
const keptHeapBytes = 96 << 20;
const roomyHeapBytes = 48 << 20;
// How long a cancelled search has to notice, before its worker is ended.
const stoppingMs = 2000;

/** @param {string} address */
async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw notDownloaded();
  return response;
}

/** We compress these, because not every host would. @param {string} address */
async function unzipped(address) {
  const { body } = await download(address);
  return new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** @returns {Promise<EngineParts>} */
async function downloadParts() {
  try {
    /** @type {Release} */
    const release = await (await download("release.json")).json();
    const [wasm, core] = await Promise.all([release.wasm, release.core].map(unzipped));
    return { base: document.baseURI, release, core, module: await WebAssembly.compile(wasm) };
  } catch (error) {
    const isTooOld =
      !globalThis.DecompressionStream ||
      !globalThis.WebAssembly ||
      error instanceof WebAssembly.CompileError;
    if (!isTooOld) throw notDownloaded();
    throw new Error(t("This browser is too old to run the games. Please update it."));
  }
}

class Engine {
  #parts;
  #quick;
  /** @type {Helper[]} */
  #idle = [];
  #searching = 0;
  /** Searches that wait their turn. @type {(() => void)[]} */
  #waiting = [];
  /** @type {string[]} */
  #searchRoutes = [];

  static async create() {
    const parts = await downloadParts();
    const engine = new Engine(parts);
    engine.#searchRoutes = await engine.#quick.started;
    keepOffline(parts.release);
    return engine;
  }

  /** @param {EngineParts} parts */
  constructor(parts) {
    this.#parts = parts;
    this.#quick = new Helper(parts);
  }

  /** @param {EngineRequest} request @param {AbortSignal} [signal] */
  async ask(request, signal) {
    if (!this.#searchRoutes.includes(request.route)) {
      if (this.#quick.hasEnded) this.#quick = new Helper(this.#parts);
      return this.#quick.ask(request);
    }
    while (this.#searching === mostSearches) {
      await new Promise((wake) => this.#waiting.push(() => wake(undefined)));
    }
    signal?.throwIfAborted();
    this.#searching += 1;
    try {
      this.#idle = this.#idle.filter((it) => !it.hasEnded);
      const used = this.#idle.pop();
      const isCrowded = used && used.heapBytes > roomyHeapBytes;
      const answer = await this.#search(used ?? new Helper(this.#parts), request, signal);
      if (!answer.error || !isCrowded || signal?.aborted) return answer;
      // It may have lacked only the memory that earlier searches hold.
      used.end();
      return await this.#search(new Helper(this.#parts), request, signal);
    } finally {
      this.#searching -= 1;
      for (const wake of this.#waiting.splice(0)) wake();
    }
  }

  /** @param {Helper} helper @param {EngineRequest} request @param {AbortSignal} [signal] */
  async #search(helper, request, signal) {
    // A busy worker hears no message, but it can see that an object URL is gone.
    const token = URL.createObjectURL(new Blob());
    let lastResort;
    const stop = () => {
      URL.revokeObjectURL(token);
      lastResort = setTimeout(() => helper.end(signal?.reason), stoppingMs);
    };
    signal?.addEventListener("abort", stop);
    try {
      return await helper.ask({ ...request, token: signal && token });
    } finally {
      signal?.removeEventListener("abort", stop);
      clearTimeout(lastResort);
      URL.revokeObjectURL(token);
      if (helper.heapBytes > keptHeapBytes) helper.end();
      this.#idle.push(helper);
    }
  }
}

/** @type {Promise<Engine> | undefined} */
let engine;

/** @type {Transport} */
export async function askEngine(route, lang, body, signal) {
  engine ??= Engine.create().catch((error) => {
    engine = undefined;
    throw error;
  });
  const started = await engine;
  const bytes =
    body instanceof Blob
      ? new Uint8Array(await body.arrayBuffer())
      : new TextEncoder().encode(body);
  return started.ask({ route, lang, body: bytes }, signal);
}
