// The odds, options and rules of 三六九 on a phone.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { command, site, startBrowser, startHost, startServer } from "./harness.js";
import { newPhone } from "./sanliujiu-driver.js";

const [host, browser] = await Promise.all([startHost(), startBrowser()]);
const { page, faults } = await newPhone(browser, host);

const at = (selector, hasText) => page.locator(`#sanliujiu ${selector}`, { hasText });
const option = (name) => at(`[name=option][value="${name}"]`);

async function open(fields) {
  await page.goto(`${host.url}#view=sanliujiu&${fields}`);
  await page.reload();
  // The odds may arrive just now and move the page, and a touch would then land on a slider.
  await at(".race-options summary").press("Enter");
}

// Waits until the page shows what the command prints.
async function showsOddsOf(...words) {
  const { seats, fairness } = command("sanliujiu", "odds", ...words, "--exact");
  await at(".odds[aria-busy=false]", fairness.text).waitFor();
  assert.deepEqual(
    await at(".chart b").allTextContents(),
    seats.map(({ win }) => `${(100 * win).toFixed(1)}%`),
  );
  await at(".odds", "Solved exactly").waitFor();
}

await test("close games get the command's exact odds and verdict", async () => {
  await open("page=odds");
  for (const game of ["chuchuzhan", "fengguan", "denggao-chaosheng"]) {
    await at("[name=variant]").selectOption(game);
    await page.waitForURL(new RegExp(game));
    await showsOddsOf(game);
  }
});

await test("odds are refined while they are watched, and never stand under another title", async () => {
  await open("variant=zaiyang&options=4-players&page=odds");
  await at(".odds[aria-busy=true]", "0,000 games simulated").waitFor();
  const stale = await page.evaluate(() => {
    const menu = document.querySelector("#sanliujiu [name=variant]");
    menu.value = "wugong";
    menu.dispatchEvent(new Event("change"));
    return document.querySelectorAll("#sanliujiu .chart").length;
  });
  assert.equal(stale, 0);
  await showsOddsOf("wugong");
});

await test("habits outlast options, a reload and Back, and can be reset", async () => {
  await open("variant=laoniu-ganshan&page=odds");
  await page.getByLabel("Hides 0", { exact: true }).fill("0");
  await at(".slider output", "0").waitFor();
  const habit = ["laoniu-ganshan", "--hold", "1=0,5,5,5"];
  await showsOddsOf(...habit);
  await option("four-stones").check();
  await page.waitForURL(/four-stones/);
  await option("return").check();
  await page.waitForURL(/return/);
  await page.reload();
  await showsOddsOf(...habit, "--option", "four-stones", "--option", "return");
  assert.equal(await at("[name=option]:checked").count(), 2);
  await page.goBack();
  await page.goBack();
  await at("[name=option]:checked").first().waitFor({ state: "detached" });
  await showsOddsOf(...habit);
  await at("[data-act=reset]").tap();
  await showsOddsOf("laoniu-ganshan");
});

await test("habits that cannot be played are refused, with no odds left standing", async () => {
  await open("variant=dengshan&page=odds&hold=all-1.0.0.0");
  await at(".odds [role=alert]").waitFor();
  assert.equal(await at(".chart").count(), 0);
});

await test("ten players share one set of sliders", async () => {
  await open("variant=zaiyang&options=10-players&page=odds");
  await at(".slider").first().waitFor();
  assert.equal(await at("[type=range]").count(), 11);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

await test("rules and assumptions follow the options, and rival options give way", async () => {
  await open("variant=chuchuzhan&page=rules");
  await at("li", "Each shows 0 to 3").waitFor();
  await option("fingers").check();
  await at("li", "hides 0 to 5").waitFor();
  assert.doesNotMatch(await page.textContent("#sanliujiu"), /0 to 3/);
  await option("second-pin-adds").check();
  await page.waitForURL(/second-pin-adds/);
  await option("second-pin-keeps").check();
  await page.waitForURL(/options=fingers\+second-pin-keeps&/);
  await at(".race-rules details", "leaves the debt as it is").waitFor();
});

await test("a rule file is named, kept in the address, and left behind with its game", async () => {
  const text = readFileSync(new URL("../formats/sanliujiu-game.format-1.toml", import.meta.url));
  const upload = (name, buffer) =>
    at("[name=rule-file]").setInputFiles({ name, mimeType: "text/plain", buffer });
  await open("variant=wugong&page=odds");
  await upload("torn.toml", Buffer.from("hand = ["));
  await page.locator("#notices .lasting", { hasText: "torn.toml" }).waitFor();
  await showsOddsOf("wugong");
  await upload("village.toml", text);
  await at("h2", "過橋").waitFor();
  await page.reload();
  await at("h2", "過橋").waitFor();
  assert.equal(await at("[name=variant] :checked").textContent(), "Your file: village.toml");
  await at("[name=variant]").selectOption("wugong");
  await showsOddsOf("wugong");
});

await test("a run that is cut off says so", { skip: site }, async () => {
  const hasty = await startServer("--max-time", "0.1");
  const other = (await newPhone(browser, hasty)).page;
  await other.goto(`${hasty.url}#view=sanliujiu&variant=zaiyang&options=10-players&page=odds`);
  await other.locator(".odds[aria-busy=false] .cut-off", { hasText: "Time ran out" }).waitFor();
  await other.close();
  await hasty.stop();
});

await test("the page threw nothing, and asked nobody else", () => assert.deepEqual(faults, []));

await Promise.all([browser.close(), host.stop()]);
