// What the site's tests and its benchmark both look at.
import { gzipSync } from "node:zlib";

// Until a first move can be made.
export async function openBoard(page, url) {
  await page.goto(url);
  await page.locator("#play.ready #board [data-point=d6]").waitFor();
}

// The files that hold the built-in files whose paths begin so.
export async function piecesOf(host, prefix) {
  const { files } = JSON.parse(await host.read("release.json"));
  return files.filter(({ path }) => path.startsWith(prefix)).flatMap(({ pieces }) => pieces);
}

// All that has been asked of a host, if it compresses text and nothing else, as most do.
export async function bytesFor(host) {
  let total = 0;
  for (const name of new Set(host.requests)) {
    const bytes = await host.read(name);
    total += (/\.(bin|png)$/.test(name) ? bytes : gzipSync(bytes)).length;
  }
  return total;
}

// Each reads most of the standard book, with a network and a hash table.
export const hungriest = [
  { route: "repertoire", as: "white", plies: 4 },
  { route: "advise", moves: "d6 b4 a7", depth: 2 },
  { route: "review", moves: "d6 b4 a7 g1 d2 f4 c5 e3", depth: 4 },
];

// Keeps the peak of the workers' heaps together in `mostHeapBytes`. Each answer has its heap's size.
export const watchHeaps = (page) =>
  page.addInitScript(() => {
    const heaps = new Map();
    globalThis.mostHeapBytes = 0;
    globalThis.Worker = class extends Worker {
      constructor(...parts) {
        super(...parts);
        this.addEventListener("message", ({ data }) => {
          heaps.set(this, data.heapBytes ?? heaps.get(this) ?? 0);
          const total = [...heaps.values()].reduce((sum, bytes) => sum + bytes);
          globalThis.mostHeapBytes = Math.max(globalThis.mostHeapBytes, total);
        });
      }

      terminate() {
        heaps.delete(this);
        super.terminate();
      }
    };
  });
