// Plays 雙陸 on the page, by clicks alone.
import assert from "node:assert/strict";

export const inTables = (page, selector) => page.locator(`#shuanglu ${selector}`);

// The table waits for a person, or the game is over.
export const settled = (page) => inTables(page, ".race-table[aria-busy=false]").waitFor();

// White's are the only bar and tray that these tests touch.
export const place = (page, number) =>
  inTables(page, `.race-board [data-place="${number}"]:not([data-owner=black])`);

export async function step(page, from, to) {
  if ((await place(page, from).getAttribute("aria-pressed")) !== "true") {
    await place(page, from).click();
  }
  await place(page, to).click();
  await settled(page);
}

// Opens the tab with these fields in its address.
export async function visit(page, url, fields) {
  await page.goto("about:blank");
  await page.goto(`${url}#${new URLSearchParams({ view: "shuanglu", ...fields })}`);
  await (fields.page ? page.locator("#shuanglu.ready").waitFor() : settled(page));
}

export async function startGame(page, { opponent, first = "", boxes = [] }) {
  await inTables(page, "[data-act=new]").click();
  await page.selectOption("dialog.race-new [name=opponent]", opponent);
  await page.selectOption("dialog.race-new [name=first]", first);
  for (const name of boxes) await page.check(`dialog.race-new [name=${name}]`);
  const before = page.url();
  await page.click("dialog.race-new [data-act=start]");
  await page.waitForURL((url) => url.href !== before);
  await settled(page);
}

// Moves the hindmost horse that can move, until the game ends or `most` moves are made. Gives their number.
export const playOn = (page, most = Infinity) =>
  page.evaluate(async (limit) => {
    const find = (selector) => document.querySelector(`#shuanglu ${selector}`);
    const click = (node) => node.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    const table = find(".race-table");
    for (let steps = 0; ; steps += 1) {
      while (table.ariaBusy === "true") {
        await new Promise((resolve) => {
          const watcher = new MutationObserver(() => resolve(watcher.disconnect()));
          watcher.observe(table, { attributes: true });
        });
      }
      if (steps === limit || !find(".movable")) return steps;
      if (!find(".target")) click(find(".movable"));
      click(find(".target"));
    }
  }, most);

export async function playWholeGame(page, url) {
  await page.goto(`${url}#view=shuanglu&variant=riben`);
  await settled(page);
  await startGame(page, { opponent: "learned" });
  assert.ok((await playOn(page)) > 0); // with bad dice, few
  assert.match(await inTables(page, ".race-status.over").innerText(), /wins the game/);
}
