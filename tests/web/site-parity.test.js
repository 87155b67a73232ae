// The WebAssembly build must answer as the command does.
import assert from "node:assert/strict";
import { test } from "node:test";
import { askPage, command, newPage, run, startBrowser, startHost } from "./harness.js";
import { pageOnly, shared } from "./route-cases.js";

const [host, browser] = await Promise.all([startHost(), startBrowser()]);
const { page, faults } = await newPage(browser, host);
await page.goto(host.url);

// The two C libraries may round a logarithm differently, and only that is forgiven.
function assertAlike(actual, expected, place) {
  if (typeof expected === "number" && !Number.isInteger(expected)) {
    assert.ok(Math.abs(actual - expected) < 1e-6, `${place}: ${actual}, not ${expected}`);
  } else if (typeof expected === "object" && expected && actual) {
    assert.deepEqual(Object.keys(actual), Object.keys(expected), place);
    for (const key of Object.keys(expected).filter((name) => name !== "seconds")) {
      assertAlike(actual[key], expected[key], `${place}.${key}`);
    }
  } else {
    assert.equal(actual, expected, `${place}: ${actual}, not ${expected}`);
  }
}

async function assertAnswers(requests) {
  const lines = requests.map((request) => JSON.stringify(request)).join("\n");
  const expected = run(["api"], lines).stdout.trimEnd().split("\n");
  for (const [index, { route, ...fields }] of requests.entries()) {
    const place = `${route} ${JSON.stringify(fields)}`;
    assertAlike(await askPage(page, route, fields), JSON.parse(expected[index]), place);
  }
}

for (const lang of ["en", "zh-Hant", "zh-Hans"]) {
  await test(`the routes answer alike, in ${lang}`, () => {
    const requests = [...shared.map(([it]) => it), ...pageOnly];
    return assertAnswers(
      requests.filter(({ route }) => route !== "record").map((it) => ({ ...it, lang })),
    );
  });
}

await test("opening advice is proven from each book", async () => {
  const { rules } = await askPage(page, "about");
  await assertAnswers(rules.map(({ name }) => ({ route: "advise", rules: name, depth: 2 })));
  const { placements } = await askPage(page, "advise", { moves: "d6 b4 a7 g1 d2", depth: 1 });
  assert.deepEqual([placements.length, placements.filter((it) => it.proven).length], [19, 19]);
});

for (const [game, count, games] of [
  ["sanliujiu", 50, 200],
  ["shuanglu", 15, 2],
]) {
  await test(`all ${count} games of ${game} have the command's rules, boards and odds`, async () => {
    const ids = command(game, "list").variants.map(({ id }) => id);
    assert.equal(ids.length, count);
    await assertAnswers(ids.map((variant) => ({ route: `${game}/show`, variant })));
    const strategy = game === "shuanglu" ? { strategy: "learned" } : {};
    for (const variant of ids) {
      const fields = { games, seed: 7, ...strategy };
      const words = Object.entries(fields).flatMap(([name, it]) => [`--${name}`, String(it)]);
      const printed = command(game, "odds", variant, ...words);
      assertAlike(await askPage(page, `${game}/odds`, { variant, ...fields }), printed, variant);
    }
  });
}

await test("exact odds are alike", () =>
  assertAnswers([{ route: "sanliujiu/odds", variant: "chuchuzhan", exact: true }]));

await test("a file is read as bytes, and bad input is refused in the server's words", async () => {
  const upload = (bytes, copies = 1) =>
    page.evaluate(
      async ([some, count]) =>
        (await import("./api.js")).ask(
          "record",
          new Blob(Array(count).fill(Uint8Array.from(some))),
        ),
      [[...bytes], copies],
    );
  const { tags } = await upload(Buffer.from('\ufeff[Black "阿明"]\r\n1. d6\r\n', "utf16le"));
  assert.equal(tags.Black, "阿明");
  await assert.rejects(upload(Buffer.alloc(5000, " "), 1000), /longer than the limit/);
  await assert.rejects(askPage(page, "nothing"), /there is no such route/);
  const bad = { moves: "d6 d6", lang: "zh-Hant" };
  const { error } = JSON.parse(run(["api"], JSON.stringify({ route: "game", ...bad })).stdout);
  await assert.rejects(askPage(page, "game", bad), ({ message }) => message.includes(error));
  assert.deepEqual(faults, []);
});

await browser.close();
await host.stop();
