// Searches and downloads on the page with no server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { askPage, newPage, startBrowser, startHost } from "./harness.js";
import { bytesFor, hungriest, openBoard, piecesOf, watchHeaps } from "./site-probes.js";

const [host, browser] = await Promise.all([startHost(), startBrowser()]);
const { page, faults } = await newPage(browser, host);
await watchHeaps(page);
await openBoard(page, host.url);

const sliding = "BW.WB.B./.BW.WB.W/W.BW.B.B b slide";
const outcomeOf = (route, body) =>
  page.evaluate(
    async ([name, fields]) => {
      const { ask, NoAnswer } = await import("./api.js");
      return ask(name, fields).then(
        () => "answered",
        (error) => (error instanceof NoAnswer ? "no answer" : error.message),
      );
    },
    [route, body],
  );

await test("under 3 MB comes before the first move, and none of it is a book or a network", async () => {
  assert.ok((await bytesFor(host)) < 3e6);
  const pieces = await piecesOf(host, "");
  assert.deepEqual(
    host.requests.filter((name) => pieces.includes(name)),
    [],
  );
});

await test("a download that fails or is cut short is no answer, and may be tried again", async () => {
  const request = { variant: "ping", strategy: "learned", games: 1 };
  const { read } = host;
  await host.stop();
  assert.equal(await outcomeOf("shuanglu/odds", request), "no answer"); // no worker to be had
  await host.start();
  const network = await piecesOf(host, "shuanglu/weights/ping.weights");
  host.read = async (name) => (await read(name)).subarray(network.includes(name) ? 1 : 0);
  assert.equal(await outcomeOf("shuanglu/odds", request), "no answer");
  host.read = read;
  assert.equal(await outcomeOf("shuanglu/odds", request), "answered");
  const networks = await piecesOf(host, "shuanglu/");
  assert.deepEqual(new Set(host.requests.filter((it) => networks.includes(it))), new Set(network));
});

await test("a first proof reads only a part of the book", async () => {
  assert.equal((await askPage(page, "analyse", { depth: 1 })).proven, "win");
  const book = await piecesOf(host, "xingshen/books/standard.book");
  const read = book.filter((name) => host.requests.includes(name)).length;
  assert.ok(read > 0 && read < book.length / 2, `${read} of ${book.length}`);
});

await test("a long search holds up neither a move nor a reply", async () => {
  const first = await page.evaluate(async (position) => {
    const { ask, Channel } = await import("./api.js");
    const channel = new Channel("one");
    const long = channel.search("analyse", { position, time: 10 });
    const turn = ask("game", { moves: "d6" }).then(() =>
      ask("reply", { moves: "d6", level: "club" }),
    );
    const winner = await Promise.race([turn, long]);
    channel.cancel();
    await long;
    return winner;
  }, sliding);
  assert.match(first.move, /^[a-g][1-7]$/);
});

await test("the hungriest searches, under every rule set, stay within 256 MB", async () => {
  const { rules } = await askPage(page, "about");
  await Promise.all([
    ...hungriest.map(({ route, ...fields }) => askPage(page, route, fields)),
    ...rules.map(({ name }) => askPage(page, "analyse", { rules: name, depth: 2 })),
  ]);
  const bytes = await page.evaluate(() => globalThis.mostHeapBytes);
  assert.ok(bytes > 0 && bytes < 256e6, String(bytes));
});

await test("a cancelled search stops by itself, with no shared memory", async () => {
  const [isShared, result, ended] = await page.evaluate(async (position) => {
    const { Channel } = await import("./api.js");
    const channel = new Channel("one");
    await channel.search("analyse", { position, depth: 1 });
    let ends = 0;
    Worker.prototype.terminate = () => (ends += 1);
    const long = channel.search("analyse", { position, time: 10 });
    setTimeout(() => channel.cancel(), 200);
    return [crossOriginIsolated, await long, ends];
  }, sliding);
  assert.deepEqual([isShared, result, ended], [false, null, 0]);
  const { depth } = await askPage(page, "analyse", { position: sliding, depth: 5 });
  assert.equal(depth, 5);
});

await test("a page whose engine did not arrive says so in Chinese, and starts when it does", async () => {
  const { read } = host;
  host.read = (name) => read(name.startsWith("parts/") ? "missing" : name);
  await page.evaluate(() => localStorage.setItem("lang", "zh-Hans"));
  await page.reload();
  await page.locator("#notices .lasting", { hasText: "下载" }).waitFor();
  assert.doesNotMatch(await page.innerText("#notices"), /[a-z]/);
  host.read = read;
  await page.locator("#board [data-point=d6]").waitFor();
  assert.deepEqual(faults, []);
});

await browser.close();
await host.stop();
