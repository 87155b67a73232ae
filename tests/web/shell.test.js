// What all views share: the address, notices, saved games and the look.
import assert from "node:assert/strict";
import { test } from "node:test";
import { newPage, site, startBrowser, startHost } from "./harness.js";

const [host, browser] = await Promise.all([startHost(), startBrowser()]);
const { page, faults } = await newPage(browser, host, { viewport: { width: 390, height: 844 } });

const shows = (selector, hasText, on = page) => on.locator(selector, { hasText }).first().waitFor();
const views = ["play", "lesson", "puzzles", "repertoire", "sanliujiu", "shuanglu"];

await test("each tab fits a phone, has controls for fingers, and is a step for Back", async () => {
  await page.goto(host.url);
  for (const view of views) {
    await page.click(`[data-view=${view}]`);
    await page.locator(`#${view}`).waitFor();
    const small = await page.$$eval("nav a, button, select, summary", (controls) =>
      controls
        .filter((it) => it.checkVisibility())
        .filter((it) => Math.min(it.offsetWidth, it.offsetHeight) < 44)
        .map((it) => it.outerHTML.slice(0, 80)),
    );
    assert.deepEqual(small, []);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  }
  await page.reload();
  for (const view of [...views].reverse()) {
    await page.locator(`#${view}`).waitFor();
    assert.equal(await page.getAttribute("nav [data-view][aria-current]", "data-view"), view);
    if (view !== "play") await page.goBack();
  }
});

await test("a bad link names its fault, and what was shown stays", async () => {
  await page.goto(`${host.url}#view=lesson&step=thoa`);
  await shows("#lesson-title", "Thoa");
  for (const [link, cause] of [
    ["view=chess", "no tab “chess”"],
    ["view=lesson&step=nine", "“step” cannot be “nine”"],
    ["view=lesson&colour=red", "unknown part “colour”"],
  ]) {
    await page.goto(`${host.url}#${link}`);
    await shows("#notices .lasting", cause);
    await shows("#lesson-title", "Thoa");
    assert.equal(page.url(), `${host.url}#view=lesson&step=thoa`);
  }
  await page.goto(`${host.url}#view=repertoire&moves=d6+d6`);
  await shows("#notices .lasting", "d6");
  await page.goto(`${host.url}#rules=advanced&moves=d6+a7+b4`);
  await page.locator("#play .point .black").nth(1).waitFor();
  assert.equal(await page.locator("#notices .lasting").count(), 0);
});

await test("Back closes a question, which was about the game that is left", async () => {
  await page.goto(`${host.url}#view=sanliujiu&variant=genji`);
  await page.selectOption("#sanliujiu [name=variant]", "dengshan");
  await page.waitForURL(/dengshan/);
  await page.click("#sanliujiu [data-act=new]");
  await page.locator("dialog[open]").waitFor();
  await page.goBack();
  await page.locator("dialog[open]").waitFor({ state: "detached" });
});

await test("an address that the browser refuses is written later", async () => {
  await page.goto(`${host.url}#view=lesson&step=som`);
  await shows("#lesson-title", "Som");
  await page.evaluate(() => {
    history.pushState = () => {
      delete history.pushState;
      throw new DOMException("too often", "SecurityError");
    };
  });
  await page.click("#lesson-next");
  await page.waitForURL(/step=tan/);
});

await test("a move outlasts the server's absence", { skip: site }, async () => {
  await page.goto(`${host.url}#view=lesson&step=tan`);
  await shows("#lesson-title", "Taⁿ");
  await host.stop();
  await page.click("#lesson-board [data-point=d2]");
  await page.click("#notices .notice-action");
  await shows("#notices .lasting", "What you did is kept");
  await host.start();
  await page.evaluate(() => document.querySelector("#notices .notice-action")?.click());
  await shows("#lesson-task.done", "taⁿ");
  await page.locator("#notices .lasting").waitFor({ state: "detached" });
});

// Saves `data` in this tab's copy of a game, and returns its id.
const save = (tab, id, data) =>
  tab.evaluate(
    async ([known, title]) => {
      const { SavedGame } = await import("./saved-games.js");
      window.game ??= known ? SavedGame.open(known) : new SavedGame("play");
      window.game.save({ title, detail: "" }, title);
      return window.game.id;
    },
    [id, data],
  );

await test("two tabs that change one game keep both, and a deletion can be undone", async () => {
  const other = await page.context().newPage();
  await other.goto(`${host.url}#view=lesson`);
  const id = await save(page, null, "<i>start</i>");
  assert.equal(await save(other, id, "<i>theirs</i>"), id);
  await page.waitForFunction(() => Object.values(localStorage).join().includes("theirs"));
  assert.notEqual(await save(page, id, "<i>ours</i>"), id);
  await other.close();

  await page.evaluate(() => localStorage.setItem("kiansom/game/damaged", "{"));
  await page.click("#my-games");
  const row = (title) => page.locator("dialog.games li", { hasText: `<i>${title}</i>` });
  await row("ours").getByText("Delete").click();
  await row("theirs").getByText("Delete").click();
  await row("theirs").getByText("Bring back").click();
  await page.reload();
  await page.click("#my-games");
  await row("theirs").waitFor();
  assert.equal(await row("ours").count(), 0);
  await page.keyboard.press("Escape");
});

await test("with storage blocked the page works, and says that games will not last", async () => {
  const blocked = await newPage(browser, host);
  await blocked.page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("blocked", "SecurityError");
      },
    }),
  );
  await blocked.page.goto(`${host.url}#view=lesson`);
  await shows("#lesson-title", "Som", blocked.page);
  await save(blocked.page, null, "for this visit");
  await shows("#notices .lasting", "full or blocked", blocked.page);
  await blocked.page.click("#my-games");
  await shows("dialog.games li", "for this visit", blocked.page);
  assert.deepEqual(blocked.faults, []);
  await blocked.page.close();
});

await test("a slider shows its value and is reset, and zero has no sign", async () => {
  const numbers = await page.evaluate(async () => {
    const { slider } = await import("./widgets.js");
    const { fixed, percent, signed } = await import("./numbers.js");
    const onChange = (value) => (document.title = `now ${value}`);
    const settings = { label: "Tried", min: 0, max: 9, value: 2, usual: 5, onChange };
    document.body.prepend(slider(settings));
    return [fixed(-0.001), signed(-0.004), signed(0.004), signed(0.5), percent(-1e-6)];
  });
  assert.deepEqual(numbers, ["0.00", "0.00", "0.00", "+0.50", "0.0%"]);
  await page.getByLabel("Tried", { exact: true }).fill("8");
  await shows("body > .slider output", "8");
  await page.getByLabel("Reset Tried").click();
  await shows("body > .slider output", "5");
  assert.equal(await page.title(), "now 5");
});

await test("text has a contrast of 4.5 to 1, in light and in dark", async () => {
  const luminance = (hex) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, index) => {
      const part = parseInt(hex.slice(1 + 2 * index, 3 + 2 * index), 16) / 255;
      return sum + weight * (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
    }, 0.05);
  const accents = ["red", "jade", "amber", "blue"];
  const pairs = [
    ...["ink", "muted", ...accents].flatMap((text) =>
      ["paper", "card", "well"].map((fill) => [text, fill]),
    ),
    ...accents.map((fill) => ["on-accent", fill]),
    ...["ink", "muted", "red"].map((text) => [text, "band"]),
    ["ground-ink", "ground"],
  ];
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const colours = await page.evaluate((all) => {
      const style = getComputedStyle(document.body);
      return all.map((pair) => pair.map((name) => style.getPropertyValue(`--${name}`)));
    }, pairs);
    const faint = pairs.filter((_, index) => {
      const [one, other] = colours[index].map(luminance);
      return !(Math.max(one / other, other / one) >= 4.5);
    });
    assert.deepEqual(faint, [], colorScheme);
  }
});

await test("the page threw nothing, and asked nobody else", () => assert.deepEqual(faults, []));

await Promise.all([browser.close(), host.stop()]);
