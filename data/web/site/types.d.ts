type Transport = (
  route: string,
  lang: string,
  body: string | Blob,
  signal?: AbortSignal,
) => Promise<{ error?: string }>;

/** A file of data/, which cli/site/pack.js has cut up. */
interface PackedFile {
  path: string;
  size: number;
  /** How many of its bytes are in the core, after those of the file before. */
  head: number;
  /** The addresses of a large file's pieces, each of `pieceBytes`. */
  pieces: string[];
  pieceBytes: number;
}

/** release.json. Its addresses are relative to the page, and change with their contents. */
interface Release {
  glue: string;
  wasm: string;
  core: string;
  files: PackedFile[];
}

/** A worker's first message. */
interface EngineParts {
  base: string;
  release: Release;
  module: WebAssembly.Module;
  core: ArrayBuffer;
}

interface EngineRequest {
  route: string;
  lang: string;
  body: Uint8Array;
  /** An object URL, which is revoked to stop the search. */
  token?: string;
}

/** One for each message. That to the first lists the routes that search. */
type EngineReply =
  { json: string; heapBytes: number } | { fault: "download" } | { fault: "crash"; cause: string };

interface Navigator {
  connection?: { saveData?: boolean };
}
