// Playing 三六九 on a phone.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { askPage, command, site, startBrowser, startHost } from "./harness.js";
import { idle, newPhone, playOn, playWholeGame, press } from "./sanliujiu-driver.js";

const [host, browser] = await Promise.all([startHost(), startBrowser()]);
const { page, faults } = await newPhone(browser, host);

const at = (selector, hasText) => page.locator(`#sanliujiu ${selector}`, { hasText });
const notice = (hasText) => page.locator("#notices .lasting", { hasText });
const log = () => at(".race-log li").allTextContents();
const answer = (number) => press(page, `.race-prompt button[value="${number}"]`);
const upload = (name, text) =>
  at("[name=record-file]").setInputFiles({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  });

async function open(fields) {
  const earlier = await page.$("#sanliujiu .slj-board");
  await page.goto(`${host.url}#view=sanliujiu&${fields}`);
  await earlier?.waitForElementState("hidden");
  await at(".slj-board").waitFor();
  await idle(page);
}

async function isOnScreen(locator, bottom = 844) {
  const { x, y, width, height } = await locator.boundingBox();
  return x >= 0 && y >= 0 && x + width <= 390.5 && y + height <= bottom + 0.5;
}

await test("a whole game is played against the program, and its last throw undone", async () => {
  await playWholeGame(page, host.url);
  const whole = await log();
  await press(page, "[data-act=undo]");
  assert.deepEqual(await log(), whole.slice(1));
  assert.equal(await at(".race-status.over").count(), 0);
});

await test("all 50 games take a throw, with legible labels and the buttons on the screen", async () => {
  for (const { id, title } of command("sanliujiu", "list").variants) {
    await at("[name=variant]").selectOption(id);
    await page.locator(`#sanliujiu:not(.changing) [aria-label="The board of ${title}"]`).waitFor();
    await idle(page);
    await playOn(page, 2);
    const poor = await page.evaluate(() => {
      const board = document.querySelector("#sanliujiu .slj-board");
      const [frame, scale] = [board.getBoundingClientRect(), board.getScreenCTM().a];
      const isPoor = (text) => {
        const { left, right, top, bottom } = text.getBoundingClientRect();
        const isCut =
          left < frame.left || right > frame.right || top < frame.top || bottom > frame.bottom;
        return isCut || scale * text.getAttribute("font-size") < 11;
      };
      const buttons = [...document.querySelectorAll("#sanliujiu .race-prompt button")];
      return [
        ...[...board.querySelectorAll("text")].filter(isPoor),
        ...buttons.filter((it) => it.getBoundingClientRect().bottom + scrollY > innerHeight),
      ].map((it) => it.outerHTML);
    });
    assert.deepEqual(poor, [], id);
    assert.ok((await log()).length > 0, id);
  }
});

await test("what a person hides leaves no trace until all hands open", async () => {
  await open("variant=dengshan");
  await at("[data-act=new]").tap();
  await page.selectOption("dialog [name=seat-2]", "person");
  await page.fill("dialog [name=name-2]", "<b>阿明</b>");
  await page.tap("dialog [data-act=start]");
  await at(".slj-seats", "<b>阿明</b>").waitFor();
  const traces = [];
  for (const hand of [0, 3]) {
    await answer(hand);
    await at(".race-status", "<b>阿明</b> (seat 2): hide").waitFor();
    traces.push(
      await page.evaluate(() => [
        document.querySelector("#sanliujiu").innerHTML,
        document.activeElement.className,
        location.href,
        JSON.stringify(localStorage),
      ]),
    );
    await press(page, "[data-act=undo]");
  }
  assert.deepEqual(traces[0], traces[1]);

  await at('.race-prompt button[value="3"]').dblclick({ delay: 100 });
  await idle(page);
  assert.deepEqual(await log(), [], "a double tap hides for one person only");
  await answer(1);
  assert.match((await log())[0], /^3\+1\+\d = /);
});

await test("a hint is on the screen, marks its answer, and goes with its throw", async () => {
  await open("variant=dengshan&game.people=1+2+3");
  await at("[data-act=hint]").tap();
  await at(".race-hint", "Hiding 1 wins this throw most often: 37.5%").waitFor();
  assert.ok(await isOnScreen(at(".race-hint")));
  assert.deepEqual(await at(".hinted").allTextContents(), ["1"]);
  await answer(1);
  assert.equal(await at(".hinted, .race-hint:not(:empty)").count(), 0);
});

await test("inside a browser's bars the numbers are in sight, before a throw and after it", async () => {
  const height = 664;
  await page.setViewportSize({ width: 390, height });
  await open("variant=chuchuzhan&game.people=1");
  await page.evaluate(() => scrollTo(0, 0));
  const number = at(".race-prompt button").first();
  assert.ok((await number.boundingBox()).y + 24 < height);
  await playOn(page, 1);
  for (const part of [at(".slj-board"), number]) assert.ok(await isOnScreen(part, height));
  await page.setViewportSize({ width: 390, height: 844 });
});

await test("a piece is chosen by touching it", async () => {
  await open("variant=zaiyang&options=2-players&game.people=1+2&game.throws=1.0+1.0");
  await at(".race-status", "which piece moves?").waitFor();
  await at('[data-choice="2"]').tap();
  await page.waitForURL(/game\.throws=1\.0\+1\.0c2$/);
});

await test("real stones are entered by their total, which is typed if it can be large", async () => {
  await open("variant=dengshan&game.throwing=real");
  await answer(5);
  assert.match((await log())[0], /^5: seat 2 moves/);
  await open("variant=zaiyang&options=10-players&game.throwing=real");
  await at(".race-prompt input").fill("47");
  await press(page, ".race-prompt button");
  assert.match((await log())[0], /^47: seat 7 moves/);
});

await test("a game outlasts a reload, another game, Back, a link and a file", async () => {
  await open("variant=fengguan&game.people=2&game.names=%0AMei");
  await playOn(page, 3);
  const played = await log();
  const isBack = async (on = page) => {
    await on.locator("#sanliujiu .slj-seats", { hasText: "Mei" }).waitFor();
    assert.deepEqual(await on.locator("#sanliujiu .race-log li").allTextContents(), played);
  };
  const leave = async () => {
    await at("[name=variant]").selectOption("genji");
    await at(".slj-seats", "1-4-7-10-13").waitFor();
  };
  await page.reload();
  await isBack();
  await leave();
  await page.goBack();
  await isBack();
  await leave();
  await page.tap("#my-games");
  await page.locator("dialog.games .saved-game").first().tap();
  await isBack();

  await at("[data-act=link]").tap();
  const stranger = (await newPhone(browser, host)).page;
  await stranger.goto(await page.inputValue("dialog.share input"));
  await isBack(stranger);
  await stranger.close();
  await page.keyboard.press("Escape");

  const [file] = await Promise.all([page.waitForEvent("download"), at("[data-act=save]").tap()]);
  await leave();
  await upload("mine.toml", readFileSync(await file.path()));
  await isBack();

  await upload("torn.toml", 'variant = "genji"\nthrows = "1.2"');
  await notice("torn.toml cannot be opened: throw 1").waitFor();
  await page.goto(`${host.url}#view=sanliujiu&variant=genji&game.throws=9.0.0`);
  await notice("This link cannot be opened: throw 1").waitFor();
  await isBack();
});

await test("a throw outlasts the server's absence", { skip: site }, async () => {
  await open("variant=dengshan&game.people=1");
  await host.stop();
  await at('.race-prompt button[value="2"]').tap();
  await notice("What you did is kept").waitFor();
  await host.start();
  await page.evaluate(() => document.querySelector("#notices .notice-action")?.click());
  await at(".race-log li", /^2\+/).waitFor();
  assert.equal((await log()).length, 1);
});

await test("a game in play changes language, with its rules, hints and errors", async () => {
  await open("variant=zou-beijing-luxi&game.people=1&game.throws=1.0.0+2.0.0");
  for (const [lang, word] of [
    ["zh-Hant", "幾顆"],
    ["zh-Hans", "几颗"],
  ]) {
    await page.selectOption("#language", lang);
    await at(".race-status", word).waitFor();
    await idle(page);
    await at("[data-act=hint]").tap();
    await at(".race-hint", "%").waitFor();
    assert.doesNotMatch(await page.textContent("#sanliujiu"), /[a-z]{2}/i);
    assert.doesNotMatch((await log()).join(), /\p{sc=Han} \p{sc=Han}/u);
  }
  await assert.rejects(askPage(page, "sanliujiu/play", { variant: "genji", undo: true }), /没有/);
});

await test("the page threw nothing, and asked nobody else", () => assert.deepEqual(faults, []));

await Promise.all([browser.close(), host.stop()]);
