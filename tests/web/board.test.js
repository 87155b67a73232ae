// 行參 on the page: playing, the coach, set-up, house rules and records.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { command, newPage, scratch, startBrowser, startHost } from "./harness.js";
import { driverOf, playWholeGame } from "./xingshen-driver.js";

const [host, browser] = await Promise.all([startHost(), startBrowser()]);
const { page, faults } = await newPage(browser, host);
const { point, shows, hasPlies, tap, saved, upload } = driverOf(page);
const count = (selector) => page.locator(selector).count();
const open = (fields) => page.goto(`${host.url}#${new URLSearchParams(fields)}`);
const somToWin = "BB.B..../W...W.../.....W.. b slide";
const rulesChosen = (hasText) =>
  page.locator("#new-rules :checked", { hasText }).waitFor({ state: "attached" });

async function newGame(fill = async () => {}) {
  await page.click("#new-game");
  await fill();
  await page.click("#new-start");
  await page.locator("#new-dialog").waitFor({ state: "hidden" });
}

await test("the program answers, and undo takes back the whole turn", async () => {
  await page.goto(host.url);
  await point("d6").click();
  await hasPlies(2);
  await page.click("#undo");
  await hasPlies(0);
});

await test("a whole game is played against the program", async () => {
  const result = await playWholeGame(page, host.url);
  const file = join(scratch, "played.som");
  writeFileSync(file, await saved("#save"));
  const winner = command("moves", "--record", file).result;
  assert.match(result, new RegExp(`^${winner}`, "i"));
});

await test("a file of two games asks which, and a game is saved as it was loaded", async () => {
  const games = join(scratch, "games.som");
  command("match", "club", "beginner", "--games", "2", "--records", games);
  const { moves } = command("review", games, "--game", "2", "--depth", "1");
  await page.setInputFiles("#record-file", games);
  await shows("dialog.file-games", "This file has 2 games");
  await page.click("dialog.file-games [value='2']");
  await shows("#rules-name", "standard");
  await hasPlies(moves.length);
  const comment = "<img src=x onerror=alert(1)> 好棋 }";
  await page.fill("#comment", comment);
  const record = await saved("#save");
  assert.notEqual(record, readFileSync(games, "utf8"));

  await upload("#record-file", '[Black "<i>me</i>"] d6');
  await shows("#seats", "<i>me</i>");
  await upload("#record-file", record);
  await hasPlies(moves.length);
  assert.equal(await page.inputValue("#comment"), comment);
  assert.equal(await saved("#save"), record);
  await page.click("#first");
  await shows("#seats", "0 on the board, 12 in hand");
  await page.keyboard.press("ArrowRight");
  await shows("#caption", `Black places ${moves[0].move}`);
});

await test("the keyboard plays, and a capture shows what it took", async () => {
  await open({ moves: "d6 a7 b4 g7" });
  await hasPlies(4);
  await point("a7").focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await hasPlies(5);
  await shows("#board .shout", "擔");
  assert.equal(await count("#board .covered.arriving + .taken.white"), 2);
  await page.click("#back");
  await shows("#status", "Black to place");
  assert.equal(await count("#board .taken, #board .arriving"), 0);
});

await test("the covers lift, and the page says so", async () => {
  await open({ position: "BWBWBxBW/WBWBWBWx/BWBWBWB. w place" });
  await shows("#status", "White to place");
  await page.locator("#board .playable").click();
  await shows("#caption", /the covers lift from .*Now the stones slide/);
  assert.ok((await count("#board .lifted")) >= 2);
  assert.equal(await count("#board .covered:not(.lifted)"), 0);
});

await test("a badge belongs to the move that its point would make", async () => {
  await open({ position: "B..W..B./.B..W.../...W.B.B b slide" });
  await shows("#status", "Black to slide");
  await page.check("#show-heat");
  await page.check("#show-analysis"); // it searches on until d6-b6 is proven
  await point("d6").click();
  await shows("#board [data-point=b6].target .heat", "✓");
  await point("a7").click();
  await page.locator("#board [data-point=b6].target .heat.bad", { hasNotText: "✓" }).waitFor();
  const badge = await page.locator("#board [data-point=b6] .heat").boundingBox();
  const box = await point("b6").boundingBox();
  assert.ok(badge.y + badge.height < box.y + box.height / 2, "the badge leaves the dot in sight");
  await page.uncheck("#show-analysis");
  await open({ position: somToWin });
  await shows("#board [data-point=g4] .heat", "✓");
  await tap("g4-g7");
  await shows("#status", "Choose a stone");
  assert.equal(await count("#board .victim .heat"), 3);
});

await test("the heat map has a key, and no loss looks good", async () => {
  await open({ moves: "d6" });
  await shows("#advice", "The best moves for White");
  assert.equal(await count("#board .heat"), 23);
  assert.equal(await count("#board .heat:is(.best, .good):has-text('✗')"), 0);
  assert.ok((await count("#board .heat:has-text('✗')")) > 0);
  await shows("#heat-key", /best.*good.*doubtful.*bad.*✗ loses/);
  await page.uncheck("#show-heat");
});

await test("a move has one value, and its line is stepped through on the board", async () => {
  await open({ rules: "advanced", moves: "d6 a7 b4 g7" });
  await hasPlies(4);
  await page.check("#show-analysis");
  await page.click("#hint");
  await shows("#advice", "Depth");
  const [hint, listed] = await page.evaluate(() =>
    ["#caption", "#advice .best-moves p"].map((it) => document.querySelector(it).textContent),
  );
  assert.ok(hint.startsWith("Hint:") && hint.endsWith(listed), `${hint} / ${listed}`);
  const second = await page.evaluate(() => {
    const button = document.querySelectorAll("#advice .line-moves button")[1];
    button.click();
    return button.textContent;
  });
  await shows("#rules-name", "Side line");
  await shows("#history [aria-current]", second);
  await page.uncheck("#show-analysis");
  await page.click("#leave-line");
  await hasPlies(4);
});

await test("a position is set up as an analysis board, unless it is impossible", async () => {
  await newGame();
  await page.click("#set-up");
  await page.fill("#setup-text", "BBB...../WW....../........ w place");
  await shows("#setup-status.done", "White to place");
  await page.reload();
  await shows("#setup-status.done", "White to place");
  await page.selectOption("#setup-side", "b");
  await page.click("#setup-start");
  await shows("#notices", "bad position");
  await page.click("#notices .close");
  await page.selectOption("#setup-side", "w");
  await page.click("#setup-start");
  await shows("#rules-name", "Analysis board");
  await shows("#status", "White to place");
  await tap("c3");
  await shows("#status", "Black to place");

  await newGame(() => page.selectOption("#new-opening", "here"));
  await shows("#seats", "Kiansom");
  await shows("#seats .seat:last-child", "3 on the board");
});

await test("a real board is typed in, and the page asks only what does not follow", async () => {
  await page.click("#set-up");
  await page.click("#setup-clear");
  await page.fill("#setup-black", "Ａ７、g7");
  await page.fill("#setup-white", "d4");
  await shows("#setup-status", "'d4' is not a point");
  await page.fill("#setup-white", "B4");
  await shows("#setup-status", "White to place");
  await page.fill("#setup-black", "a7,g7,a1");
  await page.fill("#setup-white", "b4 b2 c3");
  await page.click("#setup-readings button:has-text('White to slide')");
  await shows("#setup-status.done", "White to slide");
  assert.equal(await page.inputValue("#setup-text"), "B.B...B./......WW/......W. w slide");
  await page.click("#setup-cancel");
});

await test("house rules are chosen in a form, show what differs, and are kept", async () => {
  await newGame(async () => {
    await page.selectOption("#new-rules", "standard");
    await page.click("#house-rules summary");
    await page.selectOption("[name=thoa]", { label: "on the sides, diagonals" });
    await rulesChosen("advanced");
    await page.selectOption("[name=blocked]", { label: "passes" });
    await shows("#new-differences", "passes (standard: loses)");
    await page.fill("#rule-name", "Our village");
  });
  await shows("#rules-name", "Our village");
  await page.reload();
  await newGame();
  await page.click("#these-rules summary");
  await shows("#differences", /Thoa captures.*passes \(standard: loses\)/);
  assert.match(await saved("#save"), /Rules "Our village".*blocked = 'passes'/s);
});

await test("a changed copy of the standard rules says so, and a cancelled file is forgotten", async () => {
  await page.click("#new-game");
  await upload("#new-house", "kong = 7");
  await shows("#rule-problem", "kong");
  await upload("#new-house", 'name = "standard"\nkong = []');
  await rulesChosen("changed standard");
  await page.click("#new-cancel");
  await newGame(() => rulesChosen("Our village"));
  await shows("#rules-name", "Our village");
  await open({ rules_toml: 'name = "standard"\nkong = []' });
  await shows("#rules-name", "changed standard rules");
});

await test("on a phone a hint is in sight, its victim keeps its mark, and a resignation names its side", async () => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.selectOption("#language", "zh-Hant");
  await open({ position: somToWin });
  await shows("#status", "輪到烏子");
  await page.evaluate(() => scrollTo(0, 0));
  await page.click("#hint");
  await shows("#caption", "提示");
  for (const id of ["#board", "#caption", "#hint"]) {
    const { y, height } = await page.locator(id).boundingBox();
    assert.ok(y >= 0 && y + height <= 844, id);
  }
  const [, step, victim] = (await page.textContent("#caption")).match(/(\w\d-\w\d)x(\w\d)/);
  await tap(step);
  const markOf = (it) =>
    ["::before", "::after"].map((part) => getComputedStyle(it, part).border).join();
  assert.notEqual(
    await page.locator(`#board .victim.hinted[data-point=${victim}]`).evaluate(markOf),
    await page.locator("#board .victim:not(.hinted)").first().evaluate(markOf),
  );
  await page.click("#resign");
  await shows("#status", "烏子認輸");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

await test("on a phone a review shows its board, and a set-up its fault", async () => {
  await page.setViewportSize({ width: 390, height: 664 });
  const inSight = (id) =>
    page.waitForFunction((it) => {
      const { top, bottom } = document.querySelector(it).getBoundingClientRect();
      return top > -1 && bottom < innerHeight + 1;
    }, id);
  await open({ moves: "d6 f4 b4 d2 c3 f2 e3" }); // the book proves that c3 throws a win away
  await hasPlies(7);
  await page.click("#review");
  await shows("#verdict", "3. c3");
  await inSight("#board");
  await page.click("#set-up");
  await page.fill("#setup-black", "z9");
  await shows("#setup-status", "z9");
  await inSight("#setup-status");
});

await test("the page threw nothing, and asked nobody else", () => assert.deepEqual(faults, []));

await Promise.all([browser.close(), host.stop()]);
