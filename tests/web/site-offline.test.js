// One visit, and then no network; and what a new release does.
import assert from "node:assert/strict";
import { test } from "node:test";
import { askPage, newPage, startBrowser, startHost } from "./harness.js";
import { openBoard, piecesOf } from "./site-probes.js";

const [host, browser] = await Promise.all([startHost(), startBrowser()]);
const { page, faults } = await newPage(browser, host, { serviceWorkers: "allow" });
const context = page.context();
context.setDefaultTimeout(120_000); // copying the site takes a while
const cacheNames = () => page.evaluate(() => caches.keys());
const offlineIs = (state) => page.locator(`html[data-offline=${state}]`).waitFor();
const { read } = host;

await test("a damaged piece is not kept, and the copy goes on when the network is back", async () => {
  const [damaged] = await piecesOf(host, "xingshen/books/standard.book");
  host.read = async (name) => (name === damaged ? (await read(name)).reverse() : read(name));
  await openBoard(page, host.url);
  await offlineIs("interrupted");
  host.read = read;
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await offlineIs("ready");
  assert.match(await page.textContent("body > footer"), /works with no network/);
});

await test("a browser that is set to save data makes no copy until it is asked", async () => {
  const thrifty = (await newPage(browser, host, { serviceWorkers: "allow" })).page;
  await thrifty.addInitScript(() =>
    Object.defineProperty(navigator, "connection", { value: { saveData: true } }),
  );
  await openBoard(thrifty, host.url);
  await thrifty.locator("footer button").waitFor();
  assert.deepEqual(await thrifty.evaluate(() => caches.keys()), []);
  await thrifty.click("footer button");
  await thrifty.locator("html[data-offline=loading]").waitFor();
  await thrifty.context().close();
});

await test("it can be installed", async () => {
  const session = await context.newCDPSession(page);
  const { url, errors } = await session.send("Page.getAppManifest");
  assert.deepEqual([url, errors], [`${host.url}manifest.json`, []]);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
});

await host.stop();

await test("the tab of the first visit has the book with no network", async () => {
  const { placements } = await askPage(page, "advise", { moves: "d6 b4", depth: 1 });
  assert.deepEqual([placements.length, placements.filter((it) => it.proven).length], [22, 22]);
});

for (const game of ["xingshen", "sanliujiu", "shuanglu"]) {
  await test(`a whole game is played in a new tab with no network: ${game}`, async () => {
    const { playWholeGame } = await import(`./${game}-driver.js`);
    const tab = await context.newPage();
    tab.on("pageerror", (error) => faults.push(error.message));
    try {
      await openBoard(tab, `${host.url}index.html?from=class`);
      await playWholeGame(tab, host.url);
      assert.equal(await tab.locator("#notices .lasting").count(), 0);
    } finally {
      await tab.close();
    }
  });
}

await test("a new release is offered, replaces the old, and fetches no piece again", async () => {
  const [old] = await cacheNames();
  host.read = async (name) => {
    const bytes = await read(name);
    if (name === "service-worker.js") return String(bytes).replace('"id":"', "$&next");
    return name === "index.html" ? String(bytes).replace("<title>", "$&Next ") : bytes;
  };
  host.requests.length = 0;
  await host.start();
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await page.locator("#notices .lasting", { hasText: "new release" }).waitFor();
  await host.stop();
  assert.deepEqual(
    host.requests.filter((name) => name.startsWith("parts/")),
    [],
  );
  await page.click("#notices .notice-action");
  await page.waitForFunction(() => document.title.startsWith("Next"));
  await offlineIs("ready");
  const names = await cacheNames();
  assert.deepEqual([names.length, names.includes(old)], [1, false]);
  assert.equal((await askPage(page, "analyse", { rules: "expert", depth: 1 })).proven, "loss");
  assert.deepEqual(faults, []);
});

await browser.close();
