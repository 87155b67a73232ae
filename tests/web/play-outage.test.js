// 行參 on the page while its server stops and starts again.
import assert from "node:assert/strict";
import { test } from "node:test";
import { newPage, startBrowser, startServer } from "./harness.js";
import { driverOf } from "./xingshen-driver.js";

const [host, browser] = await Promise.all([startServer(), startBrowser()]);
const { page, faults } = await newPage(browser, host);
const { shows, hasPlies, tap, saved } = driverOf(page);

async function begin() {
  const record = '[Black "Amy"] [White "Kiansom (beginner)"] d6 a7';
  await page.goto(`${host.url}#${new URLSearchParams({ record })}`);
  await hasPlies(2);
}

const stalled = page.locator("#notices .notice-action");
const freePoint = () => page.locator("#board .playable").first();

// Starts the server again, once the page has said that it is gone.
async function restart() {
  await stalled.waitFor();
  await host.stop(); // it may still be on its way out
  await host.start();
  await page.evaluate(() => document.querySelector("#notices .notice-action")?.click());
  await stalled.waitFor({ state: "detached" });
}

// Stops the server in the middle of the page's next request for a route. A long search stands in for
// that, so that no answer can come first.
function stopAt(route) {
  const slow = { url: `${host.url}api/analyse`, postData: '{"rules": "advanced", "time": 10}' };
  const interrupt = async (request) => {
    await request.continue(slow);
    await page.waitForTimeout(200);
    await host.stop();
  };
  return page.route(`**/api/${route}?*`, interrupt, { times: 1 });
}

await test("a move, Undo and Resign wait for a stopped server", async () => {
  await begin();
  await host.stop();
  await freePoint().click();
  await page.locator("#board .unsent .stone.black").waitFor();
  await restart();
  await hasPlies(4);
  for (const [button, done] of [
    ["#undo", () => hasPlies(2)],
    ["#resign", () => shows("#status", "Black resigns")],
  ]) {
    await host.stop();
    await page.click(button);
    await restart();
    await done();
  }
  await page.click("#undo");
  await shows("#status", "Black to place");
});

await test("what is done meanwhile is done in order, and once", async () => {
  await host.stop();
  await freePoint().click();
  await page.click("#undo");
  for (const button of ["#undo", "#resign", "#resign"]) await page.dispatchEvent(button, "click");
  await restart();
  await shows("#status", "Black resigns");
  await hasPlies(2);
  await page.click("#undo");
  await shows("#status", "Black to place");
});

await test("a comment waits too, and with a move outlasts a reload", async () => {
  await host.stop();
  await page.fill("#comment", "written in the dark");
  await page.locator("#comment").blur();
  await restart();
  assert.match(await saved("#save"), /\{written in the dark\}/);

  await host.stop();
  await page.fill("#comment", "and again");
  await freePoint().click();
  await stalled.waitFor();
  const address = page.url();
  await page.goto("about:blank");
  await host.start();
  await page.goto(address);
  await hasPlies(4);
  assert.match(await saved("#save"), /\{and again\}/);
});

await test("a reply, a hint and a review come after a restart", async () => {
  await begin();
  await stopAt("reply");
  await tap("b2");
  await restart();
  await hasPlies(4);
  await stopAt("advise");
  await page.click("#hint");
  await restart();
  await shows("#caption", "Hint:");
  await stopAt("review");
  await page.click("#review");
  await restart();
  await page.locator("#save-review").waitFor();
});

await test("the page threw nothing, and asked nobody else", () => assert.deepEqual(faults, []));

await Promise.all([browser.close(), host.stop()]);
