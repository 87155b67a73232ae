// The plainest of web hosts: files under a path that is not the root, with no header but the type.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const PATH = "/some/class/";
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
};

// `requests` lists the files that were asked for. A test may replace `read`.
export async function startStaticHost(folder) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, host.url);
    const name = pathname.slice(PATH.length) || "index.html";
    // As some hosts do.
    if (pathname.endsWith("/index.html")) return response.writeHead(308, { Location: PATH }).end();
    host.requests.push(name);
    const body = pathname.startsWith(PATH) && (await host.read(name).catch(() => null));
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "Content-Type": type }).end(body || "");
  });
  const host = {
    requests: [],
    read: (name) => readFile(join(folder, name)),
    async start() {
      await once(server.listen(host.url ? new URL(host.url).port : 0, "127.0.0.1"), "listening");
      host.url = `http://127.0.0.1:${server.address().port}${PATH}`;
    },
    async stop() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
      return 0;
    },
  };
  await host.start();
  return host;
}
