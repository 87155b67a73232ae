import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { command, scratch, startServer } from "./harness.js";

const server = await startServer("--max-time", "60", "--no-book");

function post(route, body, headers = {}, { url } = server) {
  return new Promise((resolve, reject) => {
    const sent = request(`${url}api/${route}`, { method: "POST", headers }, async (response) => {
      resolve({
        ...JSON.parse(Buffer.concat(await response.toArray())),
        status: response.statusCode,
      });
    });
    sent
      .on("error", reject)
      .end(typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body));
  });
}

// A connection that has been sent these bytes.
function open(bytes, { url } = server) {
  const { hostname, port } = new URL(url);
  const client = connect({ port: Number(port), host: hostname });
  client.write(bytes);
  return client;
}

const head = (line, ...headers) =>
  [`${line} HTTP/1.1`, "Host: localhost", ...headers, "", ""].join("\r\n");
const search = (body, ...headers) =>
  head("POST /api/analyse", `Content-Length: ${body.length}`, ...headers) + body;

// A connection on which the server has taken up a search of a minute.
async function longSearch() {
  const client = open(search('{"time": 60}', "Expect: 100-continue"));
  await once(client, "readable");
  await post("game", {});
  return client;
}

// All that the server says to a client that sends these bytes and then no more.
const exchange = async (bytes) => String(Buffer.concat(await open(bytes).end().toArray()));

await test("a record may be UTF-16 with CRLF", async () => {
  const state = await post(
    "record",
    Buffer.from('\ufeff[Black "阿明"]\r\n1. d6 {好}\r\n', "utf16le"),
  );
  assert.deepEqual([state.tags.Black, state.history[0].comment], ["阿明", "好"]);
});

await test("a body may be compressed, and its limit holds when it is unpacked", async () => {
  const body = '{"moves": "d6 a7"}'.padEnd(256 * 1024);
  const plain = await post("game", body);
  assert.equal(plain.history.length, 2);
  assert.deepEqual(await post("game", body, { "Content-Encoding": "utf-8" }), plain);
  const packers = { gzip: gzipSync, deflate: deflateSync, br: brotliCompressSync };
  for (const [coding, pack] of Object.entries(packers)) {
    const send = (bytes) => post("game", bytes, { "Content-Encoding": coding });
    assert.deepEqual(await send(pack(body)), plain);
    assert.equal((await send(pack(`${body} `))).status, 413);
    assert.equal((await send(pack(body.repeat(4)))).status, 413);
    assert.equal((await send(pack(body).subarray(0, -3))).status, 400);
  }
});

await test("other hosts and origins are refused", async () => {
  assert.match(server.url, /^http:\/\/127\.0\.0\.1:/);
  assert.equal((await post("game", {}, { Origin: server.url.slice(0, -1) })).status, 200);
  for (const headers of [
    { Host: "example.test" },
    { Origin: "http://example.test" },
    { Origin: "null" },
  ]) {
    assert.equal((await post("game", "", headers)).status, 403);
  }
});

await test("no route reads a file that a client names", async () => {
  const file = join(scratch, "house.toml");
  writeFileSync(file, command("rules", "expert").toml);
  for (const [route, body, error] of [
    ["game", { rules: file }, /no rules are called/],
    ["game", { record: `[Rules "${file}"]` }, /no rules are called/],
    ["sanliujiu/show", { variant: file }, /no .*game|unknown/],
    ["shuanglu/show", { variant: file }, /unknown game/],
    ["shuanglu/odds", { variant: "ping", strategy: `learned:${file}` }, /no strategy/],
  ]) {
    assert.match((await post(route, body)).error, error);
  }
});

await test("a bad request is told why", async () => {
  for (const [body, error] of [
    ["{", /JSON object/],
    ["[".repeat(100_000), /nested/],
    [{ tiem: 1 }, /did you mean 'time'/],
    [{ time: 61 }, /from 0 to 60/],
    [{ moves: 7 }, /must be a text/],
    [{ moves: "d6 d6" }, /illegal move/],
  ]) {
    const answer = await post("analyse", body);
    assert.equal(answer.status, 400);
    assert.match(answer.error, error);
  }
  assert.equal((await post("absent", "")).status, 404);
  for (const headers of [{}, { "Transfer-Encoding": "chunked" }]) {
    assert.equal((await post("game", " ".repeat(256 * 1024 + 1), headers)).status, 413);
  }
});

await test("headers and bodies far past their limits are refused with the cause", async () => {
  const many = Object.fromEntries(Array.from({ length: 900 }, (_, i) => [`a${i}`, "b".repeat(90)]));
  for (const headers of [many, { Cookie: "a".repeat(1 << 22) }]) {
    const answer = await post("game", "", headers);
    assert.equal(answer.status, 431);
    assert.match(answer.error, /limit of 65536 bytes/);
  }
  assert.equal((await post("record", Buffer.alloc(1 << 23))).status, 413);
  assert.equal((await post("game", "", { Cookie: "a".repeat(8000) })).status, 200);
});

await test("a long address or header, and what is not HTTP, are refused in JSON", async () => {
  for (const [bytes, status] of [
    [head(`GET /${"a".repeat(9000)}`), 414],
    [head(`GET /${"a".repeat(90_000)}`), 414],
    [head("GET /", `Cookie: ${"a".repeat(9000)}`), 431],
    [head("GET /", ...Array(9).fill(`Cookie: ${"a".repeat(7300)}`)), 431],
    [head("POST /api/game", "Content-Length: -1"), 400],
    [head("POST /api/game", "Content-Length: 9"), 400],
    [`${head("POST /api/game", "Transfer-Encoding: chunked")}z\r\n`, 400],
    [head("POST /api/game", "Content-Type: multipart/form-data"), 415],
    ["hello\r\n\r\n", 400],
  ]) {
    const [lines, body] = (await exchange(bytes)).split("\r\n\r\n");
    assert.match(lines, new RegExp(`^HTTP/1.1 ${status} `));
    assert.ok(JSON.parse(body).error);
  }
});

await test("a range is ignored, and HEAD gets the length alone", async () => {
  for (const path of ["/", "/api/about", "/api/sanliujiu%2Flist?lang=zh%2DHant"]) {
    const whole = await exchange(head(`GET ${path}`));
    assert.match(whole, /^HTTP\/1.1 200 /);
    for (const range of ["0-9", "999999-", "nonsense"]) {
      assert.equal(await exchange(head(`GET ${path}`, `Range: bytes=${range}`)), whole);
    }
    assert.equal(await exchange(head(`HEAD ${path}`)), `${whole.split("\r\n\r\n")[0]}\r\n\r\n`);
  }
});

await test("a wrong method is told the right ones", async () => {
  for (const [line, allowed] of [
    ["POST /", "GET, HEAD"],
    ["GET /api/game", "POST"],
    ["BREW /api/about", "GET, HEAD, POST"],
  ]) {
    assert.match(
      await exchange(head(line)),
      new RegExp(`^HTTP/1.1 405 .*Allow: ${allowed}\r`, "s"),
    );
  }
});

await test("one connection carries many requests, and no body is taken for one", async () => {
  const inner = head("GET /api/about");
  const said = await exchange(
    head("POST /absent", `Content-Length: ${inner.length}`) +
      inner +
      search('{"depth": 4}', "Expect: 100-continue") +
      head("GET /api/game", "Connection: close") +
      inner,
  );
  assert.deepEqual(said.match(/(?<=HTTP\/1.1 )\d+/g), ["404", "100", "200", "405"]);
});

// With every slot taken for a minute, the last search would pass the test's time limit.
await test("a search ends when its client leaves", { timeout: 30_000 }, async () => {
  const clients = await Promise.all(Array.from({ length: 10 }, longSearch));
  for (const client of clients) client.destroy();
  assert.equal((await post("analyse", { depth: 1 })).status, 200);
});

await test("a stale search is cancelled", async () => {
  const channel = { "Kiansom-Channel": "one" };
  let stale;
  post("analyse", { time: 60 }, channel).then((answer) => (stale = answer));
  while (!stale) {
    await pause(50);
    await post("analyse", { depth: 1 }, channel);
  }
  assert.equal(stale.status, 409);
});

await test("a search ends at the server's limit", async () => {
  const hasty = await startServer("--max-time", "0.1", "--no-book");
  assert.ok((await post("analyse", { depth: 100 }, {}, hasty)).depth < 100);
  assert.ok(
    (await post("sanliujiu/odds", { variant: "fengguan", games: 1e7 }, {}, hasty)).interrupted,
  );
  await hasty.stop();
});

await test("slow clients hold up nobody, and are dropped", { timeout: 30_000 }, async () => {
  const beginnings = ["", "POST /api", search("{}").slice(0, -1)];
  const dripping = Array.from({ length: 100 }, () => open("GET / HTTP/1.1\r\nSlow: "));
  const clients = [...beginnings.map((bytes) => open(bytes)), ...dripping];
  const dropped = clients.map((client) => client.toArray().catch(() => {}));
  const drip = setInterval(() => dripping.forEach((it) => it.writable && it.write("a")), 200);
  assert.equal((await post("game", {})).status, 200);
  assert.ok(clients.every((client) => !client.destroyed));
  await Promise.all(dropped);
  clearInterval(drip);
});

await test("20 clients at once get their own answers, in bounded memory", async (context) => {
  const { moves } = await post("moves", {});
  await Promise.all(
    moves.slice(0, 20).map(async (first) => {
      let state = await post("game", { moves: first });
      for (let turn = 0; turn < 5; turn += 1) {
        const analysis = await post("analyse", { record: state.record, nodes: 20_000 });
        assert.equal(analysis.position, state.position);
        state = await post("game", { record: state.record, moves: analysis.best });
      }
      assert.deepEqual([state.history[0].move, state.history.length], [first, 6]);
    }),
  );
  if (process.platform !== "linux") return;
  const peak = readFileSync(`/proc/${server.pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1] / 1024;
  context.diagnostic(`peak memory ${peak.toFixed(0)} MB`);
  // A sanitizer keeps freed memory.
  const sanitized = /lib[at]san/.test(readFileSync(`/proc/${server.pid}/maps`, "utf8"));
  assert.ok(sanitized || peak < 256);
});

await test("Ctrl-C stops the server, even while it searches and reads", async () => {
  const slow = open("GET / HTTP/1.1\r\n").on("error", () => {});
  const searching = (await longSearch()).toArray();
  assert.equal(await server.stop(), 0);
  assert.match(String(Buffer.concat(await searching)), /HTTP\/1.1 409 /);
  slow.destroy();
});
