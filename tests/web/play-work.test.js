// 行參 on the page: work is never lost, no failure is silent, and the address is the state.
import assert from "node:assert/strict";
import { test } from "node:test";
import { newPage, startBrowser, startHost } from "./harness.js";
import { driverOf } from "./xingshen-driver.js";

const [host, browser] = await Promise.all([startHost(), startBrowser()]);
const { page, faults } = await newPage(browser, host);
const { point, shows, hasPlies, tap, saved, upload } = driverOf(page);
const open = (fields) => page.goto(`${host.url}#${new URLSearchParams(fields)}`);
const goTo = async (ply) => {
  await page.click(`#history [data-step='${ply}']`);
  await page.locator(`#history [data-step='${ply}'][aria-current]`).waitFor();
};

// The book proves that Black's third move throws a win away.
const record = '[Black "Amy"] [White "Bo"] d6 f4 b4 d2 c3 {hasty} f2 e3 {last}';

async function load(text) {
  await open({ moves: "d2" });
  await hasPlies(1);
  await upload("#record-file", text);
  await shows("#seats", "Amy");
}

await test("the better move is marked, and tried as a side line for the right side", async () => {
  await load(record);
  await page.click("#review");
  await page.locator("#save-review").waitFor();
  await goTo(5);
  const before = await saved("#save");
  const better = await page.locator("#better-line button").first().textContent();
  await page.locator(`#board .better[data-point=${better.slice(0, 2)}]`).click();
  await shows("#rules-name", "Side line");
  await shows("#caption", `Black places ${better.slice(0, 2)}`);
  assert.equal(await saved("#save"), before);
  await page.click("#leave-line");
  await shows("#verdict", "3. c3");
  assert.equal(await page.inputValue("#comment"), "hasty");
});

await test("Save with comments has the names, comments and result that came after the review", async () => {
  await page.fill("#comment", "a later thought");
  await page.click("#names summary");
  await page.fill("#name-white", "阿波");
  await page.click("#last");
  await page.click("#resign");
  await shows("#status", "Black wins: White resigns");
  const text = await saved("#save-review");
  assert.match(text, /c3\?\S* \{a later thought \[review\] /);
  assert.match(text, /White "阿波".*Result "black"/s);
});

await test("a link has the names, the resignation, the review and the later moves", async () => {
  await goTo(2);
  await page.click("#share");
  const link = await page.inputValue("dialog.share input");
  await page.keyboard.press("Escape");
  const { page: other } = await newPage(browser, host);
  const theirs = driverOf(other);
  await other.goto(link);
  await theirs.shows("#history [aria-current]", "f4");
  await theirs.shows("#seats", "阿波");
  await other.locator("#save-review").waitFor();
  await other.click("#last");
  await theirs.shows("#status", "White resigns");
  await other.context().close();
});

await test("a comment that is added to a saved review outlasts the next review", async () => {
  const reviewed = await saved("#save-review");
  await load(reviewed);
  await goTo(5);
  await shows("#comment-remark", "[review]");
  await page.locator("#comment").press("End");
  await page.locator("#comment").pressSequentially("!");
  await page.click("#review");
  const text = await saved("#save-review");
  assert.match(text, /\{a later thought! \[review\] [^[}]+\}/);
  await page.click("#report [data-close]");
  await page.waitForURL((url) => !url.hash.includes("review=1"));
});

await test("at the end of a game that goes on, the better move's point asks what is meant", async () => {
  await open({ moves: "d6 f4 b4 d2 c3", review: 1 });
  const ringed = page.locator("#board .better.playable");
  await ringed.click();
  await page.click("dialog.question [value=try]");
  await shows("#caption", /Black places (?!c3)/);
  await page.click("#leave-line");
  await ringed.click();
  await page.click("dialog.question [value=play]");
  await shows("#board .last .white, #board .victim");
});

await test("a move in the past begins a side line, which is kept and can be played on", async () => {
  await load(record);
  await goTo(2);
  await tap("g7");
  await shows("#history .aside", "g7");
  await tap("f2");
  await hasPlies(4);
  await page.fill("#comment", "what if");
  await page.reload();
  await shows("#rules-name", "Side line");
  await page.click("#leave-line");
  await hasPlies(7);
  await page.click("#side-lines [data-open]:has-text('After 1... f4: g7 f2')");
  await page.click("#adopt-line");
  await shows("#rules-name", "Placing");
  assert.match(await saved("#save"), /2\. g7 f2 \{what if\}/);
  await page.goBack();
  await page.click("#leave-line");
  await hasPlies(7);
});

await test("Undo deletes nothing out of view, and no comment", async () => {
  await goTo(3);
  await page.click("#undo");
  await shows("#history [aria-current]", "f4");
  assert.equal(await page.locator("#history button").count(), 7);
  await page.click("#last");
  await shows("#history [aria-current]", "e3");
  await page.click("#undo");
  await hasPlies(6);
  await page.click("#side-lines [data-open]:has-text('e3')");
  await hasPlies(7);
  assert.equal(await page.inputValue("#comment"), "last");
});

await test("a comment that is being typed outlasts a reload, and the next click counts", async () => {
  await open({ moves: "d6 a7" });
  await hasPlies(2);
  await page.locator("#comment").pressSequentially("half a");
  await page.reload();
  await hasPlies(2);
  assert.equal(await page.inputValue("#comment"), "half a");
  // A slow finger: the comment is written into the record while the button is down.
  for (const target of [point("b4"), page.locator("#history [data-step='1']")]) {
    await page.locator("#comment").pressSequentially("zq");
    const address = page.url();
    await target.hover();
    await page.mouse.down();
    await page.waitForURL((url) => url.href !== address);
    await page.mouse.up();
    await hasPlies(3);
  }
  await shows("#history [aria-current]", "d6");
});

await test("no new game, set-up, file, link or closed tab replaces a game", async () => {
  const { page: first } = await newPage(browser, host);
  const its = driverOf(first);
  await first.goto(`${host.url}#moves=a1`);
  await its.hasPlies(1);
  await its.upload("#record-file", "b2 b4");
  await its.hasPlies(2);
  await first.click("#set-up");
  await first.click("#setup-start");
  await its.hasPlies(0);
  await first.goto(`${host.url}#moves=c3+c4+c5`);
  await its.hasPlies(3);
  await first.click("#new-game");
  await first.click("#new-start");
  await its.hasPlies(0);
  const second = await first.context().newPage();
  await first.close();
  await second.goto(host.url);
  await driverOf(second).hasPlies(3);
  await second.click("#my-games");
  assert.equal(await second.locator(".saved-game").count(), 4);
  await second.click(".saved-game:has-text('1... b4')");
  await driverOf(second).hasPlies(2);
  await second.context().close();
});

await test("a reload keeps the opponent, the names, the rules and the ticked boxes", async () => {
  await page.click("#new-game");
  await page.selectOption("#new-level", { index: 1 });
  const level = await page.inputValue("#new-level");
  await page.fill("#new-name", "Amy");
  await page.selectOption("#new-rules", "kiansam");
  await page.click("#new-start");
  await shows("#rules-name", "kiansam");
  await page.check("#show-heat");
  await page.reload();
  await shows("#rules-name", "kiansam");
  await shows("#seats", /Amy.*Kiansom/);
  assert.ok(await page.isChecked("#show-heat"));
  await page.uncheck("#show-heat");
  await page.click("#new-game");
  await page.locator("#new-dialog").waitFor();
  const values = await Promise.all(["level", "rules"].map((it) => page.inputValue(`#new-${it}`)));
  assert.deepEqual(values, [level, "kiansam"]);
  await page.selectOption("#new-level", { index: 0 });
  await page.selectOption("#new-rules", "standard");
  await page.click("#new-start");
  await shows("#rules-name", "standard");
});

await test("a bad link or file says why, and leaves the game", async () => {
  await tap("d6");
  await hasPlies(2);
  await open({ moves: "d6 d6" });
  await shows("#notices .lasting", /This link cannot be opened.*d6/);
  await open({ setup: "?green=a1" });
  await shows("#notices .lasting", /This link cannot be opened.*green/);
  await upload("#record-file", "d6 z9");
  await shows("#notices .lasting", "z9");
  assert.equal(await page.locator("#history button").count(), 2);
  await page.reload();
  await hasPlies(2);
});

await test("the page threw nothing, and asked nobody else", () => assert.deepEqual(faults, []));

await Promise.all([browser.close(), host.stop()]);
