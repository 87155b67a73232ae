import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { command, scratch, startBrowser, startServer } from "./harness.js";

const [server, browser] = await Promise.all([startServer(), startBrowser()]);
const page = await browser.newPage({
  viewport: { width: 900, height: 640 },
  locale: "en",
  reducedMotion: "reduce",
});
const faults = [];
page.on("pageerror", (error) => faults.push(error.message));
page.on(
  "request",
  (request) =>
    /^(data|blob):/.test(request.url()) ||
    request.url().startsWith(server.url) ||
    faults.push(request.url()),
);

const point = (name, board = "#board") => page.locator(`${board} [data-point=${name}]`);
const shows = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const hasPlies = (plies) =>
  page.waitForFunction((n) => document.querySelectorAll("#history button").length === n, plies, {
    polling: 5,
  });

// For long runs of moves: a real click waits for several frames.
const tap = (name, board) => point(name, board).dispatchEvent("click");

async function newGameOfTwoPeople() {
  await page.click("#new-game");
  await page.selectOption("#new-level", "Player");
  await page.click("#new-start");
  await shows("#seats .seat:last-child", "Player");
  await hasPlies(0);
}

async function saved(button, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  await download.saveAs(join(scratch, name));
  return join(scratch, name);
}

await page.goto(server.url);
await shows("#status", "Black to place");

await test("the program answers, and undo takes back the whole turn", async () => {
  await point("d6").click();
  await hasPlies(2);
  await page.click("#undo");
  await hasPlies(0);
});

await test("a whole game is played, undone, saved, loaded and reviewed", async () => {
  const games = join(scratch, "games.som");
  command("match", "club", "beginner", "--games", "2", "--records", games);
  const { moves, result } = command("review", games, "--game", "1", "--depth", "1");
  assert.ok(
    moves.some(({ move }) => /\dx/.test(move)) && moves.some(({ move }) => move.includes("-")),
  );
  await newGameOfTwoPeople();
  const play = async ({ move, ply }) => {
    for (const name of move.match(/[a-g]\d/g)) await tap(name);
    await hasPlies(ply);
  };
  for (const move of moves) await play(move);
  assert.equal(result, "black");
  await shows("#status", "Black wins");
  await page.click("#undo");
  await shows("#status", "to slide");
  await play(moves.at(-1));

  const comment = "<img src=x onerror=alert(1)> 好棋 }";
  await page.fill("#comment", comment);
  const file = await saved("#save", "game.som");
  assert.equal(command("moves", "--record", file).result, "black");
  await newGameOfTwoPeople();
  await page.setInputFiles("#record-file", file);
  await hasPlies(moves.length);
  assert.equal(await page.inputValue("#comment"), comment);
  assert.equal(readFileSync(await saved("#save", "again.som"), "utf8"), readFileSync(file, "utf8"));

  await page.click("#review");
  await shows("#verdict", /Inaccuracy \(estimated\): .*the estimate falls from .* Better was/);
  assert.match(
    readFileSync(await saved("#save-review", "review.som"), "utf8"),
    /\[review\] Inaccuracy \(estimated\)/,
  );
  await page.click("#first");
  await shows("#seats", "0 on the board, 12 in hand");
  await page.keyboard.press("ArrowRight");
  await shows("#caption", `Black places ${moves[0].move}`);
});

await test("a link opens a position, with a hint, a heat map and analysis", async () => {
  await page.goto(`${server.url}#moves=d6+a7+b4+g7`);
  await hasPlies(4);
  await page.click("#hint");
  await shows("#advice", "taⁿ takes");
  await page.check("#show-heat");
  assert.equal(await page.locator("#board .heat").count(), 20);
  await page.uncheck("#show-heat");
  await page.check("#show-analysis");
  await shows("#analysis", "Depth");
  await page.uncheck("#show-analysis");
});

await test("the keyboard plays, and a capture is shown", async () => {
  await point("a7").focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await shows("#board .shout", "擔");
  assert.equal(await page.locator("#board .covered").count(), 2);
  await page.click("#share");
  assert.match(await page.inputValue("#link"), /moves=d6\+a7\+b4\+g7\+d7$/);
});

await test("a position is set up, unless it is impossible", async () => {
  await page.click("#set-up");
  await page.fill("#setup-text", "BBB...../WW....../........ w place");
  await page.selectOption("#setup-side", "b");
  await page.click("#setup-panel .primary");
  await shows("#notice", "bad position");
  for (const name of ["c5", "c5"]) await tap(name);
  await page.click("#setup-panel .primary");
  await shows("#seats", "3 on the board, 9 in hand");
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

await test("names stay text", async () => {
  await page.setInputFiles("#record-file", {
    name: "a.som",
    mimeType: "text/plain",
    buffer: Buffer.from('[Black "<i>me</i>"] d6'),
  });
  await shows("#seats", "<i>me</i>");
});

await test("on a phone, in Chinese, the lesson teaches the four captures", async () => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.selectOption("#language", "zh-Hant");
  await shows("#status", "輪到白子下子");
  await page.click("[data-view=lesson]");
  for (const [call, ...points] of [
    ["參", "a1", "f6", "g4"],
    ["擔", "d2"],
    ["拖", "e5"],
    ["摃", "a1"],
  ]) {
    await shows("#lesson-title", call);
    for (const name of points) await tap(name, "#lesson-board");
    await shows("#lesson-task.done", `「${call}」食`);
    await page.dispatchEvent("#lesson-next", "click");
  }
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

await test("a placing puzzle is solved, and a sheet of them prints on two pages", async () => {
  await page.click("[data-view=puzzles]");
  await shows("#puzzle-remark", "只有一手");
  const answered = page.waitForResponse((it) => it.url().includes("api/puzzle?"));
  await page.selectOption("#puzzle-theme", "block");
  const [{ best, tries }] = (await (await answered).json()).puzzles;
  await shows("#puzzle-remark", "只有一手");
  const wrong = tries.find(({ proven }) => proven !== "win");
  for (const [move, said] of [
    [wrong.move, wrong.why],
    [best, "答對了"],
  ]) {
    for (const name of move.split("x")) await tap(name, "#puzzle-board");
    await shows("#puzzle-remark", said);
  }
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await page.click("#sheet-puzzles");
  await page.locator("#paper img").last().waitFor();
  const printed = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
  assert.equal(printed.match(/\/MediaBox \[0 0 59[45][.\d]* 84[12][.\d]*\]/g).length, 2);
  await page.click("#paper-close");
});

await test("the odds follow the habits and the strategies", async () => {
  for (const [view, change] of [
    ["sanliujiu", () => page.locator("#sanliujiu [type=range]").nth(1).fill("10")],
    ["shuanglu", () => page.selectOption("#shuanglu [name=strategy]", "random")],
  ]) {
    await page.click(`[data-view=${view}]`);
    const before = await page.locator(`#${view} .chart`).textContent();
    assert.match(before, /\d% ± \d/);
    await change();
    await page.locator(`#${view} .chart`, { hasNotText: before }).waitFor();
    assert.ok(await page.locator(`#${view} .picture`).evaluate((image) => image.naturalWidth > 0));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  }
});

await test("the page threw nothing, and asked nobody else", () => assert.deepEqual(faults, []));

await Promise.all([browser.close(), server.stop()]);
