// The odds and the rules of 雙陸, on a phone.
import assert from "node:assert/strict";
import { test } from "node:test";
import { command, newPage, site, startBrowser, startHost } from "./harness.js";
import { inTables, settled, visit } from "./shuanglu-driver.js";

const [host, browser] = await Promise.all([startHost(), startBrowser()]);
const { page, faults } = await newPage(browser, host, { viewport: { width: 390, height: 844 } });
const ids = command("shuanglu", "list").variants.map(({ id }) => id);

const shows = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const choose = (name, value) => page.selectOption(`#shuanglu [name=${name}]`, value);
const text = () => page.innerText("#shuanglu");
const steady = () => page.locator("#shuanglu:not(.changing)").waitFor();

// The shares of wins, losses and voids, once they are final.
async function shares() {
  await steady();
  await inTables(page, ".odds[aria-busy=false] .chart").waitFor();
  return inTables(page, ".chart b").allInnerTexts();
}
const sharesOf = ({ win, loss, void_share }) =>
  [win, loss, void_share].map((share) => `${(100 * share).toFixed(1)}%`);

await test("the odds of all 15 games are those of duel", async () => {
  await visit(page, host.url, { page: "odds" });
  for (const id of ids) {
    await choose("variant", id);
    await steady();
    await choose("games", "100");
    const duel = command("shuanglu", "duel", id, "builder", "hitter", "--games", "100");
    assert.deepEqual(await shares(), sharesOf(duel), id);
  }
});

await test("the first move is not counted as strategy, unless it is asked for", async () => {
  await visit(page, host.url, { variant: "buda", page: "odds", games: 1000 });
  assert.deepEqual(await shares(), ["50.0%", "50.0%", "0.0%"]);
  assert.match(await text(), /Stakes a game for Builder: 0\.00/);
  await choose("first", "strategy");
  const words = "odds buda --strategy builder --opponent hitter --games 1000".split(" ");
  assert.deepEqual(await shares(), sharesOf(command("shuanglu", ...words)));
  assert.match(await text(), /Builder always starts/);
});

await test("both strategies and all three outcomes are named", async () => {
  await visit(page, host.url, {
    variant: "qiliang",
    page: "odds",
    opponent: "builder",
    games: 1000,
  });
  const [win, loss, voids] = await shares();
  assert.equal(win, loss);
  assert.ok(parseFloat(voids) > 15);
  assert.match(await text(), /Builder 1 wins.*Builder 2 wins.*Void/s);
});

await test(
  "no odds stand under another game's name, though the server goes",
  { skip: site },
  async () => {
    await visit(page, host.url, { variant: "qiliang", page: "odds", games: 100 });
    await shares();
    await host.stop();
    await choose("variant", "buda");
    await shows("#notices .lasting", "What you did is kept");
    assert.equal(await inTables(page, ".chart").isVisible(), false);
    await host.start();
    await page.evaluate(() => document.querySelector("#notices .notice-action")?.click());
    assert.deepEqual(await shares(), ["50.0%", "50.0%", "0.0%"]);
  },
);

await test("the address holds the page, the options and the strategies", async () => {
  await visit(page, host.url, { variant: "七梁", options: "jietou" });
  await inTables(page, "[data-page=odds]").click();
  await choose("games", "100");
  await choose("strategy", "runner");
  const before = await shares();
  await page.reload();
  assert.deepEqual(await shares(), before);
  const ticked = inTables(page, "[name=option]:checked");
  assert.deepEqual(await ticked.evaluateAll((all) => all.map((it) => it.value)), [
    "pushuang",
    "jietou",
  ]);
  await page.goBack();
  await settled(page);
  for (const [link, cause] of [
    ["variant=chess", "chess"],
    ["variant=ping&options=jietou", "jietou"],
    ["variant=ping&page=odds&games=100&strategy=oracle", "oracle"],
  ]) {
    await page.goto(`${host.url}#view=shuanglu&${link}`);
    await shows("#notices .lasting", cause);
  }
});

await test("the rules are the game's own, and change with its options", async () => {
  await visit(page, host.url, { variant: "qiliang", page: "rules" });
  const rules = () => inTables(page, ".stage, #shuanglu .panel > .race-side").allInnerTexts();
  assert.doesNotMatch(String(await rules()), /may be hit|bears off|15 horses/);
  assert.match(String(await rules()), /14 horses.*closes its point/s);
  await inTables(page, ".race-options summary").click();
  for (const option of ["shared-points", "no-extra-throw"]) {
    await inTables(page, `[name=option][value=${option}]`).click();
    await page.waitForURL(new RegExp(option));
  }
  await steady();
  assert.doesNotMatch(String(await rules()), /closes its point|another throw/);
  assert.match(String(await rules()), /nothing is blocked.*no extra throw/s);
});

for (const lang of ["zh-Hant", "zh-Hans"]) {
  await test(`every game reads in ${lang}, with no ids and with legible labels`, async () => {
    await visit(page, host.url, { page: "rules" });
    await page.selectOption("#language", lang);
    await shows("#shuanglu [data-page=rules]", lang === "zh-Hant" ? "規則" : "规则");
    const assertChinese = async () => {
      const said = (await page.textContent("#shuanglu")).replace(
        /Kiansom|GNU Backgammon|（(back)?gammon）/g,
        "",
      );
      assert.equal(said.match(/[A-Za-z]{2,}.*/)?.[0], undefined);
      assert.doesNotMatch(said, lang === "zh-Hant" ? /[马陆规]/ : /[馬陸規]/);
    };
    for (const id of ids) {
      await choose("variant", id);
      await steady();
      await assertChinese();
    }
    await inTables(page, "[data-page=odds]").click();
    await choose("games", "100");
    await shares();
    await assertChinese();
    await inTables(page, "[data-page=play]").click();
    await settled(page);
    await inTables(page, "[data-act=hint]").click();
    await inTables(page, ".tables-hint").first().waitFor();
    await assertChinese();
    const labels = await inTables(page, ".label").evaluateAll((all) =>
      all.map((it) => it.getBoundingClientRect().toJSON()),
    );
    assert.equal(
      labels.filter((it) => it.height >= 12 && it.left >= 0 && it.right <= 390).length,
      24,
    );
    await page.goto(`${host.url}#view=shuanglu&variant=chess`);
    await shows("#notices .lasting", /玩法/);
  });
}

await test("nothing failed unseen", () => assert.deepEqual(faults, []));
await browser.close();
await host.stop();
