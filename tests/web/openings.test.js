// The swap rule and level openings.
import assert from "node:assert/strict";
import { test } from "node:test";
import { newPage, startBrowser, startHost } from "./harness.js";

const [host, browser] = await Promise.all([startHost(), startBrowser()]);
const { page, faults } = await newPage(browser, host);
const shows = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
await page.goto(host.url);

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
  for (const name of ["a7", "d7", "g7"]) await page.click(`#board [data-point=${name}].playable`);
  await shows("#caption", "swaps, and plays Black");
  assert.deepEqual(faults, []);
});

await browser.close();
await host.stop();
