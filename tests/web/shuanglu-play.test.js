// Playing 雙陸 on a phone.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { command, newPage, scratch, site, startBrowser, startHost } from "./harness.js";
import { inTables, place, playOn, settled, startGame, step, visit } from "./shuanglu-driver.js";

const [host, browser] = await Promise.all([startHost(), startBrowser()]);
// What a browser's own bars leave of a phone's screen.
const phone = { viewport: { width: 390, height: 664 }, hasTouch: true };
const { page, faults } = await newPage(browser, host, phone);

const shows = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const horsesOn = async (point) =>
  (await place(page, point).getAttribute("aria-label")).split(": ")[1];
const log = (on = page) => inTables(on, ".race-log li").allTextContents();
const board = (on = page) =>
  inTables(on, ".race-board [data-place]").evaluateAll((all) => all.map((it) => it.ariaLabel));

async function press(act) {
  await inTables(page, `[data-act=${act}]`).tap();
  await settled(page);
}

// As the terminal writes one. White starts.
const recordOf = (game, position, keys = "") =>
  `version = 2\ngame = "${game}"\nseed = "7"\n${keys}\n[[games]]\nfirst = "white"\nturns = []\n` +
  (position ? `position = "${position}"\n` : "");

// By a link, which the page follows without a reload and then spells out.
async function sitAt(record, notes = {}) {
  const fields = {
    view: "shuanglu",
    "game.record": `${record}# kiansom: ${JSON.stringify(notes)}\n`,
  };
  await page.goto(`${host.url}#${new URLSearchParams(fields)}`);
  await page.waitForFunction(() => location.hash.includes("variant="));
  await settled(page);
}

const blot = recordOf("ping", "13:2,6:2 / 17:1,6:2");
const twoPeople = { opponent: "human", real_dice: true, dice: "5-2" };

const giveFile = (input, name, text) =>
  inTables(page, `[name=${input}]`).setInputFiles({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  });

await test("each of the 15 games is played against the program", async () => {
  const { variants } = command("shuanglu", "list");
  assert.equal(variants.length, 15);
  for (const { id } of variants) {
    await sitAt(recordOf(id).replace("white", "black"));
    assert.equal(await playOn(page, 1), 1, id);
    assert.match((await log()).at(-1), /^Black/, id);
  }
});

await test("a horse goes by one die or by both, hits, and is taken back", async () => {
  await sitAt(blot, twoPeople);
  const before = await board();
  await place(page, 13).tap();
  await place(page, 9).tap({ force: true });
  await shows(".tables-instruction", "Not there");
  assert.equal(await inTables(page, ".landing.hit").count(), 1);
  await step(page, 13, 8);
  assert.equal(await horsesOn(8), "1 white, 0 black");
  await shows("#shuanglu .edge", "1 on the bar");
  await press("undo");
  assert.deepEqual(await board(), before);
  await step(page, 13, 6);
  assert.deepEqual(await log(), ["White 5-2: 13→11, 11→6"]);
});

await test("the keyboard alone moves a horse", async () => {
  await sitAt(blot, twoPeople);
  await inTables(page, "[data-page=rules]").focus();
  for (const key of ["Tab", "Enter", "Tab", "Enter"]) await page.keyboard.press(key);
  await settled(page);
  assert.equal(await horsesOn(11), "1 white, 0 black");
});

await test("a horse that is hit is seen to go to the bar", async () => {
  await sitAt(blot, twoPeople);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await inTables(page, ".marks").evaluate((marks) => {
    const note = () => (window.sawBlow ||= marks.querySelector(".blow + .horse.black") !== null);
    new MutationObserver(note).observe(marks, { childList: true });
  });
  await step(page, 13, 8);
  await page.emulateMedia({ reducedMotion: "reduce" });
  assert.equal(await page.evaluate(() => window.sawBlow), true);
});

await test("real dice are touched or typed, and impossible ones are refused", async () => {
  await sitAt(recordOf("nanpi"), { opponent: "runner", real_dice: true });
  assert.equal(await inTables(page, ".faces button").count(), 4);
  await page.fill("#shuanglu [name=dice]", "6 1");
  await page.keyboard.press("Enter");
  await shows(".tables-dice [role=alert]", "impossible dice");
  assert.equal(await page.inputValue("#shuanglu [name=dice]"), "6 1");
  for (const face of [5, 2]) await inTables(page, `.faces [value="${face}"]`).tap();
  await shows("#shuanglu .race-status", "to play 5-2");
  await step(page, 13, 6);
  await shows("#shuanglu .race-status", "Dice for Black");
  await page.fill("#shuanglu [name=dice]", "３，４");
  await page.keyboard.press("Enter");
  await shows("#shuanglu .race-log li", "Black 4-3");
});

await test("a hint is the command's, and its words and arrows are on the screen together", async () => {
  await sitAt(recordOf("ping"), { opponent: "builder", dice: "3-1" });
  await inTables(page, "[data-act=hint]").tap();
  const [best] = command("shuanglu", "hint", "ping", "--dice", "3,1").plays;
  const words = best.play.replaceAll("/", "→").replace(" ", ", ");
  await shows(".tables-hint:first-child", words);
  for (const selector of [".tables-hint >> nth=0", ".tables > svg"]) {
    const { y, height } = await inTables(page, selector).boundingBox();
    assert.ok(y >= 0 && y + height <= phone.viewport.height, selector);
  }
  assert.equal(await inTables(page, ".arrow").count(), 2);
  await step(page, ...best.play.split(" ")[0].split("/"));
  assert.equal(await inTables(page, ".arrow").count(), 1);
  assert.equal(await inTables(page, ".tables-hint").count(), 0);
  await inTables(page, "[data-act=hint]").tap();
  await inTables(page, ".tables-hint:first-child > :last-child").tap();
  await shows("#shuanglu .race-log li", words);
});

await test("a hinted victim is marked", async () => {
  await sitAt(blot, twoPeople);
  await inTables(page, "[data-act=hint]").tap();
  await page.locator(".tables-hint b", { hasText: "hits" }).first().tap();
  assert.equal(await inTables(page, ".victim").count(), 1);
});

await test("a game ends with its stakes, and a match goes on", async () => {
  const ending = recordOf("ping", "2:1,1:1 / 6:5,5:5,4:5", "match = 5");
  await sitAt(ending, { opponent: "runner", dice: "2-1" });
  await step(page, 2, 0);
  await step(page, 1, 0);
  await shows("#shuanglu .race-prompt", "Match to 5: white 2, black 0");
  await press("next");
  assert.ok((await log()).some((line) => line.startsWith("Game 2")));
  await sitAt(recordOf("nanpi", "1:1 / 6:1"), { opponent: "human", dice: "5-2" });
  await step(page, 1, 0);
  await shows("#shuanglu .race-status.over", "White wins the game");
});

await test("half a play outlasts a reload, a link, another game and a closed tab", async () => {
  await sitAt(blot, twoPeople);
  await step(page, 13, 6);
  await page.fill("#shuanglu [name=dice]", "21");
  await page.keyboard.press("Enter");
  await shows("#shuanglu .race-status", "Black to play 2-1");
  await playOn(page, 1);
  const [shown, lines] = [await board(), await log()];
  const isSame = async (on) => {
    await settled(on);
    assert.deepEqual([await board(on), await log(on)], [shown, lines]);
    assert.equal(await on.inputValue("#shuanglu [name=plays-black]"), "human");
  };
  await page.reload();
  await isSame(page);

  await inTables(page, "[data-act=link]").tap();
  const { page: other } = await newPage(browser, host, phone);
  await other.goto(await page.inputValue("dialog.share input"));
  await isSame(other);
  await other.context().close();
  await page.keyboard.press("Escape");

  await page.selectOption("#shuanglu [name=variant]", "fo");
  await page.waitForURL(/variant=fo/);
  await settled(page);
  await page.goto("about:blank");
  await page.goto(`${host.url}#view=lesson`);
  await page.locator("#lesson.ready").waitFor();
  await page.click("#my-games");
  await page.locator(".saved-game", { hasText: "平" }).first().click();
  await isSame(page);
});

await test("the choices of a new game are kept for the next", async () => {
  await sitAt(recordOf("dashi"));
  await startGame(page, { opponent: "hitter", first: "black", boxes: ["real_dice", "match"] });
  await visit(page, host.url, { variant: "sanliang" });
  await shows("#shuanglu .race-status", "Dice for Black (Hitter)");
  await shows("#shuanglu .race-prompt", "Match to 5");
  await page.getByLabel("Use real dice").click();
  await shows("#shuanglu .race-log li", "Black");
  await page.evaluate(() => localStorage.clear());
});

await test("a link is opened although the game before it goes on meanwhile", async () => {
  await sitAt(recordOf("sanliang"), { opponent: "runner" });
  const link = `#${new URLSearchParams({ view: "shuanglu", "game.record": blot })}`;
  const kept = await page.evaluate(async (hash) => {
    const { addressOf, setAddress } = await import(new URL("address.js", document.baseURI));
    const fields = Object.fromEntries(new URLSearchParams(addressOf("shuanglu").slice(1)));
    location.hash = hash;
    setAddress("shuanglu", fields); // as the program's reply does
    return location.hash;
  }, link);
  assert.equal(kept, link);
  await page.waitForURL(/variant=ping/);
});

await test("the terminal reads a saved file, and a bad file loses nothing", async () => {
  await sitAt(blot, twoPeople);
  await step(page, 13, 6);
  const [saved] = await Promise.all([page.waitForEvent("download"), press("save")]);
  const text = readFileSync(await saved.path(), "utf8");
  writeFileSync(join(scratch, "game.toml"), text);
  const { turns } = command("shuanglu", "review", join(scratch, "game.toml"), "--depth", "0");
  assert.equal(turns.length, 1);
  const shown = await board();
  await giveFile("record-file", "bad.toml", text.replace(/"5-2: .*"/, '"5-2: 13/1"'));
  await shows("#notices .lasting", /bad.toml cannot be opened: line \d+: '13\/1'/);
  assert.deepEqual(await board(), shown);
  await sitAt(recordOf("riben"));
  await giveFile("record-file", "game.toml", text);
  await shows("#shuanglu .race-log li", "White 5-2");
  assert.equal(await page.inputValue("#shuanglu [name=variant]"), "ping");
});

await test("a rule file is named as one, and governs only its own games", async () => {
  await sitAt(recordOf("ping"));
  await giveFile("record-file", "game.toml", recordOf("ours"));
  await shows("#notices .lasting", "open its rule file first");
  await giveFile("rule-file", "ours.toml", 'version = 1\nboard.layout = "9:3"\n');
  await page.waitForURL(/rules_toml/);
  assert.match(await page.innerText("#shuanglu [name=variant] option:checked"), /ours\.toml/);
  await giveFile("record-file", "game.toml", recordOf("ours", "7:3 / 9:3"));
  await inTables(page, '[aria-label="Point 7: 3 white, 0 black"]').waitFor();
  await giveFile("record-file", "game.toml", recordOf("ping", "", 'bear_off = "any"'));
  await shows("#shuanglu .race-prompt", "each die bears off any horse");
  assert.equal(await horsesOn(13), "5 white, 0 black");
  assert.doesNotMatch(page.url(), /rules_toml/);
});

await test("a step, a reply, a hint and Undo outlast the server", { skip: site }, async () => {
  const comeBack = async () => {
    await shows("#notices .lasting", "What you did is kept");
    await host.start();
    await page.evaluate(() => document.querySelector("#notices .notice-action")?.click());
    await page.locator("#notices .lasting").waitFor({ state: "detached" });
    await settled(page);
  };
  await sitAt(blot, { opponent: "runner", dice: "5-2" });
  await host.stop();
  await inTables(page, "[data-act=hint]").tap();
  await comeBack();
  await shows(".tables-hint", "wins");

  await host.stop();
  for (const point of [13, 11]) await place(page, point).tap();
  await comeBack();
  assert.equal(await horsesOn(11), "1 white, 0 black");

  let hasStopped = false;
  await page.route("**/api/shuanglu/play*", async (route) => {
    if (route.request().postDataJSON().reply && !hasStopped) {
      hasStopped = true;
      await host.stop();
    }
    await route.continue();
  });
  for (const point of [11, 6]) await place(page, point).tap();
  await comeBack();
  assert.match((await log())[0], /^Black/);

  await host.stop();
  await inTables(page, "[data-act=undo]").tap();
  await comeBack();
  assert.deepEqual(await log(), []);
});

await test("nothing failed unseen", () => assert.deepEqual(faults, []));
await browser.close();
await host.stop();
