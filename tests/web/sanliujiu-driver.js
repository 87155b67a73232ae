// Plays 三六九 through the page.
import assert from "node:assert/strict";
import { newPage } from "./harness.js";

// A phone whose throws are seeded.
export async function newPhone(browser, host, options = {}) {
  const viewport = { width: 390, height: 844 };
  const phone = await newPage(browser, host, { viewport, hasTouch: true, ...options });
  await phone.page.addInitScript(() => {
    let seed = 0;
    crypto.getRandomValues = (numbers) => numbers.fill(++seed);
  });
  return phone;
}

export const idle = (page) => page.locator("#sanliujiu .race-table[aria-busy=false]").waitFor();

export async function press(page, selector) {
  await page.click(`#sanliujiu ${selector}`);
  await idle(page);
}

// Presses one answer after another, in the page itself, since a game may take hundreds of throws.
export const playOn = (page, most = Infinity) =>
  page.evaluate(async (limit) => {
    const table = document.querySelector("#sanliujiu .race-table");
    for (let turn = 0; turn < limit && !table.hasAttribute("data-over"); turn += 1) {
      const buttons = document.querySelectorAll("#sanliujiu .race-prompt button");
      buttons[(turn + (turn >> 2)) % buttons.length].click();
      await new Promise((resolve) => {
        const watch = new MutationObserver(() => {
          if (table.ariaBusy === "false") resolve(watch.disconnect());
        });
        watch.observe(table, { attributeFilter: ["aria-busy"] });
      });
    }
  }, most);

export async function playWholeGame(page, url) {
  await page.goto(`${url}#view=sanliujiu&variant=genji`);
  await idle(page);
  await playOn(page);
  assert.ok(await page.locator("#sanliujiu .race-status.over").isVisible());
  assert.ok((await page.locator("#sanliujiu .race-log li").count()) >= 5);
}
