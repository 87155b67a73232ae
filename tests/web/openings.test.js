import assert from "node:assert/strict";
import { test } from "node:test";
import { startBrowser, startServer } from "./harness.js";

const [server, browser] = await Promise.all([startServer(), startBrowser()]);
const page = await browser.newPage({ locale: "en", reducedMotion: "reduce" });
const faults = [];
page.on("pageerror", (error) => faults.push(error.message));
const shows = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const place = (board, name) => page.click(`${board} [data-point=${name}].playable`);
await page.goto(server.url);

await test("a swap exchanges the seats, survives a reload, and can be undone", async () => {
  await page.click("#new-game");
  await page.selectOption("#new-side", "white");
  await page.selectOption("#new-opening", "a7 b6 c5");
  await page.check("#new-swap");
  await page.click("#new-start");
  await page.click("#swap");
  await shows("#seats .seat:first-child", "Player");
  await page.reload();
  await page.locator("#history button").nth(3).waitFor();
  await shows("#seats .seat:first-child", "Player");
  await page.click("#undo");
  await shows("#status", "Choose your colour");
  await shows("#seats .seat:last-child", "Player");
});

await test("the program chooses its colour after a person's opening", async () => {
  await page.click("#new-game");
  await page.selectOption("#new-side", "black");
  await page.selectOption("#new-opening", "");
  await page.check("#new-swap");
  await page.click("#new-start");
  await shows("#caption", "3 more stones");
  for (const name of ["a7", "d7", "g7"]) await place("#board", name);
  await shows("#caption", "swaps, and plays Black");
});

await test("a drill brings a missed line back, and takes another win for no slip", async () => {
  await page.click("[data-view=repertoire]");
  await page.selectOption("#repertoire-turns", "1");
  await shows("#repertoire-summary", "1 line,");
  const due = await page.textContent("#repertoire-lines button");
  await page.click("#drill-start");
  await page.click("#drill-hint");
  await place("#repertoire-board", due);
  await shows("#drill-task", "will come back");
  await page.click("#drill-next");
  await shows("#drill-task", "A line that you missed");
  await place("#repertoire-board", "a7");
  await shows("#drill-task", "a7 is proven to win too");
  await place("#repertoire-board", due);
  await shows("#drill-task", "every line without a slip");
  assert.deepEqual(faults, []);
});

await browser.close();
await server.stop();
