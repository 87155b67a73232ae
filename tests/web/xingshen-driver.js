// Plays 行參 through the page, as a person would.
import assert from "node:assert/strict";

export function driverOf(page) {
  const point = (name) => page.locator(`#board [data-point=${name}]`);
  const shows = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
  const hasPlies = (plies) =>
    page.waitForFunction((n) => document.querySelectorAll("#history button").length === n, plies, {
      polling: 5,
    });
  // For long runs of moves: a real click waits for several frames.
  const tap = async (move) => {
    for (const name of move.match(/[a-g]\d/g)) await point(name).dispatchEvent("click");
  };
  // The text of the file that a button saves.
  const saved = async (button) => {
    const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
    return String(Buffer.concat(await (await download.createReadStream()).toArray()));
  };
  const upload = (input, text) =>
    page.setInputFiles(input, { name: "file", mimeType: "text/plain", buffer: Buffer.from(text) });
  return { point, shows, hasPlies, tap, saved, upload };
}

// Against the weakest level, by whatever points the board offers. Returns the result, in English.
export async function playWholeGame(page, url) {
  await page.goto(url);
  await page.click("#new-game");
  await page.selectOption("#new-level", { index: 0 });
  await page.selectOption("#new-side", "black");
  await page.selectOption("#new-rules", "expert"); // the most captures, so the shortest games
  await page.click("#new-start");
  await page.locator("#new-dialog").waitFor({ state: "hidden" });
  const ended = await page.waitForFunction(
    () => {
      const status = document.querySelector("#status").textContent;
      if (/wins|Drawn/.test(status)) return status;
      document.querySelector("#board .playable")?.click();
      return false;
    },
    null,
    { polling: 5, timeout: 180_000 },
  );
  assert.ok((await page.locator("#history button").count()) >= 9);
  return ended.jsonValue();
}
