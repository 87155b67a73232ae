// Learn, Puzzles and Openings, on a phone.
import assert from "node:assert/strict";
import { test } from "node:test";
import { askPage, newPage, run, site, startBrowser, startHost } from "./harness.js";

const [host, browser] = await Promise.all([startHost(), startBrowser()]);
// What is left of a 390 px phone inside its browser's bars.
const { page, faults } = await newPage(browser, host, { viewport: { width: 390, height: 664 } });

const shows = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const address = () => Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.slice(1)));
const visit = (fields) => page.goto(`${host.url}#${new URLSearchParams(fields)}`);
const play = async (board, move) => {
  for (const name of move.match(/[a-g]\d/g)) {
    await page.dispatchEvent(`#${board}-board [data-point=${name}]`, "click");
  }
};
async function assertOnScreen(...selectors) {
  for (const selector of selectors) {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    assert.ok(x >= 0 && y >= 0 && x + width <= 390 && y + height <= 664, selector);
  }
}

await test("the lesson is played to its end, with each task and its board on the screen", async () => {
  await visit({ view: "lesson" });
  for (const [title, move, said] of [
    ["Som", "f6xg4", "som"],
    ["Taⁿ", "d2", "taⁿ"],
    ["Thoa", "e5", "thoa"],
    ["Kòng", "a1", "kòng"],
    ["covers lift", "d1", "the covers lift"],
    ["Sliding", "g4-g7xa1", "som"],
  ]) {
    await shows("#lesson-title", title);
    await page.evaluate(() => scrollTo(0, 0));
    await assertOnScreen("#lesson-task", "#lesson-board");
    await play("lesson", "c3");
    if (title !== "Sliding") await shows("#lesson-task.wrong", "ringed point");
    await play("lesson", move);
    await shows("#lesson-task.done", said);
    await page.click("#lesson-next");
  }
  await page.locator("#play").waitFor();
});

await test("the lesson follows Back, a reload and the language", async () => {
  await page.goBack();
  await shows("#lesson-task.done", "g4");
  await page.goBack();
  await shows("#lesson-title", "covers lift");
  await page.reload();
  await shows("#lesson-task.done", "the covers lift");
  await page.selectOption("#language", "zh-Hant");
  await shows("#lesson-task.done", "提");
  await page.selectOption("#language", "en");
  await shows("#lesson-task.done", "covers");
});

await test("a link gives a class one puzzle, which a reload keeps solved", async () => {
  const wishes = { phase: "place", theme: "block", rules: "standard", seed: 7 };
  const [puzzle] = (await askPage(page, "puzzle", { ...wishes, count: 1 })).puzzles;
  await visit({ view: "puzzles", ...wishes });
  await shows("#puzzle-title", puzzle.title);
  const wrong = puzzle.tries.find(({ proven }) => proven !== "win");
  await play("puzzle", wrong.move);
  await shows("#puzzle-remark.wrong", wrong.why);
  await page.dispatchEvent("#puzzle-hint", "click");
  await shows("#puzzle-remark", puzzle.hint);
  await assertOnScreen("#puzzle-task", "#puzzle-board", "#puzzle-remark");
  await play("puzzle", puzzle.best);
  await shows("#puzzle-task", `places ${puzzle.best.slice(0, 2)}`);
  await page.reload();
  await shows("#puzzle-remark.done", "Solved!");
  await page.click("#puzzle-share");
  assert.match(await page.inputValue("dialog.share input"), /theme=block&rules=standard&seed=7$/);
  await page.click("dialog.share button");

  await page.click("#puzzle-next");
  await shows("#puzzle-task", "Just one move wins");
  await page.goBack();
  await shows("#puzzle-remark.done", "Solved!");
});

await test("a sheet of puzzles prints on two pages, and Back closes it", async () => {
  await page.click("#sheet-puzzles");
  await page.locator("#paper img").last().waitFor();
  const printed = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
  assert.equal(printed.match(/\/MediaBox \[0 0 59[45][.\d]* 84[12][.\d]*\]/g).length, 2);
  await page.goBack();
  await shows("#puzzle-remark.done", "Solved!");
});

await test("a sliding puzzle's answer is stepped through on the board", async () => {
  const wishes = { phase: "slide", difficulty: "easy", seed: 1 };
  const [{ solution }] = (await askPage(page, "puzzle", { ...wishes, count: 1 })).puzzles;
  assert.equal(solution.length, 3);
  await visit({ view: "puzzles", ...wishes });
  await shows("#puzzle-title", "wins in 2 moves");
  await page.click("#puzzle-answer");
  for (const [ply, move] of solution.entries()) {
    if (ply > 0) await page.click("#puzzle-forward");
    await page.locator(`#puzzle-board .last[data-point=${move.slice(3, 5)}]`).waitFor();
  }
  assert.ok(await page.isDisabled("#puzzle-forward"));
});

await test("a bad rule file changes nothing, and a good one gives way to the menu", async () => {
  const offer = (text) =>
    page.setInputFiles("#puzzle-house", {
      name: "mine.toml",
      mimeType: "text/plain",
      buffer: Buffer.from(text),
    });
  const before = page.url();
  await offer("colour = 3");
  await shows("#notices .lasting", "colour");
  assert.equal(page.url(), before);
  await page.click("#notices .close");
  assert.match(faults.pop(), /colour/);

  const rules = run(["rules", "advanced"]).stdout;
  await offer(rules);
  await page.waitForURL(/rules_toml/);
  await page.reload();
  await shows("#puzzle-task", "Just one move wins");
  assert.equal(address().rules_toml, rules);
  await page.selectOption("#puzzle-rules", "standard");
  assert.deepEqual([address().rules, address().rules_toml], ["standard", undefined]);
});

await test("no puzzle stands under another's choices", { skip: site }, async () => {
  await shows("#puzzle-task", "Just one move wins");
  await host.stop();
  await page.selectOption("#puzzle-phase", "place");
  await shows("#notices .lasting", "does not answer");
  assert.equal(await page.textContent("#puzzle-title"), "Puzzles");
  assert.equal(await page.locator("#puzzle-board .black").count(), 0);
  await host.start();
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await shows("#puzzle-title", "to place and win");
});

await test("a line of the repertoire is read, and is still there after a reload", async () => {
  await visit({ view: "repertoire", side: "black", turns: 2 });
  const third = page.locator("#repertoire-lines button").nth(2);
  await third.click();
  await shows("#repertoire-caption", await third.textContent());
  await page.reload();
  await shows("#repertoire-lines [aria-current]", await third.textContent());
  assert.equal(address().moves.split(" ").length, 3);
});

await test("a drill brings a missed line back after a reload, and takes another win for no slip", async () => {
  await page.selectOption("#repertoire-turns", "1");
  await shows("#repertoire-summary", "1 line,");
  const due = await page.textContent("#repertoire-lines button");
  await page.click("#drill-start");
  await shows("#drill-task", "A new line");
  await assertOnScreen("#drill-task", "#repertoire-board");
  await page.click("#drill-hint");
  await play("repertoire", due);
  await shows("#drill-task", "will come back");
  await page.reload();
  await shows("#drill-task", "A line that you missed");
  const other = due.includes("a7") ? "d6" : "a7";
  await play("repertoire", other);
  await shows("#drill-task", `${other} is proven to win too`);
  await play("repertoire", due);
  await shows("#drill-task", "every line without a slip");
  assert.deepEqual(faults, []);
});

await Promise.all([browser.close(), host.stop()]);
