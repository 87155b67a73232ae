// Runs the engine that cli/site builds, and answers each message in turn.

const pollMs = 50;
const downloadMs = 120_000;
const dayMs = 86_400_000;

/** The engine waits for these, as for a disk. @param {string} address */
function readNow(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  request.timeout = downloadMs;
  try {
    request.send();
  } catch {
    return null;
  }
  return request.status === 200 ? new Uint8Array(request.response) : null;
}

/** The engine's time. It stands still for a download, and leaps past every deadline to cancel. */
class Clock {
  #offset = 0;
  #nextPoll = 0;
  /** @type {string | undefined} */
  #token;

  /** If it cannot be read even now, the page ends this worker instead. @param {string} [token] */
  watch(token) {
    this.#token = token && readNow(token) ? token : undefined;
    this.#nextPoll = performance.now() + pollMs;
  }

  now() {
    const time = performance.now();
    if (this.#token && time >= this.#nextPoll) {
      this.watch(this.#token);
      if (!this.#token) this.#offset += dayMs;
    }
    return time + this.#offset;
  }

  /** @template T @param {() => T} wait */
  stoppedFor(wait) {
    const start = performance.now();
    const result = wait();
    this.#offset -= performance.now() - start;
    return result;
  }
}

class Runtime {
  #clock = new Clock();
  #parts;
  /** Emscripten's module. @type {any} */
  #wasm;
  /** The places in memory of the pieces that are there. @type {Set<number>} */
  #filled = new Set();
  #lacksPiece = false;

  /** @param {EngineParts} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  /** @returns {Promise<EngineReply>} */
  async start() {
    const { base, release, module, core } = this.#parts;
    const glue = await import(new URL(release.glue, base).href).catch(() => null);
    if (!glue) return { fault: "download" };
    this.#wasm = await glue.default({
      /** @type {(imports: WebAssembly.Imports, done: Function) => void} */
      instantiateWasm: (imports, done) => done(new WebAssembly.Instance(module, imports), module),
      now: () => this.#clock.now(),
      download: this.#download.bind(this),
    });
    let offset = 0;
    for (const { path, size, head } of release.files) {
      const place = this.#call("add_file", "number", path, size, head);
      this.#wasm.HEAPU8.set(new Uint8Array(core, offset, head), place);
      offset += head;
    }
    return this.#reply(this.#call("search_routes", "string"));
  }

  /** @param {EngineRequest} request @returns {EngineReply} */
  answer({ route, lang, body, token }) {
    this.#lacksPiece = false;
    this.#clock.watch(token);
    const size = this.#call("clip_body", "number", body.length);
    const json = this.#call("answer", "string", route, lang, body.subarray(0, size), size);
    return this.#lacksPiece ? { fault: "download" } : this.#reply(json);
  }

  /** @param {string} json */
  #reply(json) {
    return { json, heapBytes: this.#wasm.HEAPU8.length };
  }

  /** @param {string} name @param {string} result @param {(string | number | Uint8Array)[]} values */
  #call(name, result, ...values) {
    const types = values.map((value) => (value instanceof Uint8Array ? "array" : typeof value));
    return this.#wasm.ccall(name, result, types, values);
  }

  /** As cli/site/downloads.cpp asks. @type {(...numbers: number[]) => boolean} */
  #download(file, whole, begin, end) {
    const { size, pieces, pieceBytes } = this.#parts.release.files[file];
    for (let at = begin - (begin % pieceBytes); at < end; at += pieceBytes) {
      if (this.#filled.has(whole + at)) continue;
      const address = new URL(pieces[at / pieceBytes], this.#parts.base).href;
      const bytes = this.#clock.stoppedFor(() => readNow(address));
      if (bytes?.length !== Math.min(pieceBytes, size - at)) {
        this.#lacksPiece = true;
        return false;
      }
      this.#wasm.HEAPU8.set(bytes, whole + at);
      this.#filled.add(whole + at);
    }
    return true;
  }
}

/** @type {Runtime} */
let runtime;
let done = Promise.resolve();

onmessage = ({ data }) => {
  done = done
    .then(() => (runtime ? runtime.answer(data) : (runtime = new Runtime(data)).start()))
    .catch((error) => ({ fault: "crash", cause: String(error) }))
    .then((reply) => postMessage(reply));
};
