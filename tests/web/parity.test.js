// The terminal, `kiansom api` and the server must answer every route alike.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { command, run, scratch, startServer } from "./harness.js";
import { moves, pageOnly, record, shared, without } from "./route-cases.js";

const server = await startServer("--no-book");
const ask = (lines, ...words) =>
  run(["api", "--no-book", ...words], lines.join("\n"))
    .stdout.trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

async function served({ route, ...fields }) {
  const address = `${server.url}api/${route}?lang=${fields.lang}`;
  const body = route === "record" ? fields.record : JSON.stringify(fields);
  return (await fetch(address, { method: "POST", body })).json();
}

function commandFor({ route, variant, options = [], ...fields }) {
  const words = [...route.split("/"), ...(variant ? [variant] : [])];
  words.push(...options.flatMap((name) => ["--option", name]));
  if (fields.record) {
    writeFileSync(join(scratch, "asked.som"), fields.record);
    fields.record = join(scratch, "asked.som");
  }
  if (fields.depth || fields.nodes) words.push("--threads", "1", "--hash", "16", "--no-book");
  if (route === "openings") words.push("--no-book");
  return [...words, ...Object.entries(fields).flatMap(([name, it]) => [`--${name}`, String(it)])];
}

await test("every route is named in some test", () => {
  const [{ error }] = ask(['{"route": "?"}']);
  const here = new URL(".", import.meta.url);
  const tests = readdirSync(here).map((name) => readFileSync(new URL(name, here), "utf8"));
  const routes = error.match(/one of (.*), not/)[1].split(", ");
  assert.deepEqual(
    routes.filter((route) => !tests.some((text) => text.includes(`"${route}"`))),
    [],
  );
});

for (const lang of ["en", "zh-Hant"]) {
  await test(`all three answer alike, in ${lang}`, async () => {
    const requests = [...shared.map(([it]) => it), ...pageOnly].map((it) => ({ ...it, lang }));
    const answers = ask(requests.map((request) => JSON.stringify(request)));
    for (const [index, request] of requests.entries()) {
      assert.equal(answers[index].error, undefined);
      assert.deepEqual(without(answers[index]), without(await served(request)));
      if (index >= shared.length) continue;
      const printed = command(...commandFor(request));
      assert.deepEqual(without(answers[index], ...shared[index].slice(1)), without(printed));
    }
  });
}

await test("all three refuse alike", async () => {
  for (const fields of [
    { route: "moves", moves: "d6 d6" },
    { route: "moves", record, rules: "expert" },
    { route: "moves", game: 2 },
    { route: "analyse", depth: 0 },
    { route: "analyse", engine: "mtcs" },
    { route: "sanliujiu/odds", variant: "dengshan", seed: -1 },
  ]) {
    const request = { ...fields, lang: "zh-Hans" };
    const [answer] = ask([JSON.stringify(request)]);
    assert.deepEqual(await served(request), answer);
    const { status, stderr } = run(commandFor(request));
    assert.deepEqual([status, stderr.replaceAll("--", "")], [2, `kiansom: ${answer.error}\n`]);
  }
});

await test("the program replies alike at the terminal and on the page", async () => {
  const file = join(scratch, "played.som");
  run(["play", "--level", "beginner", "--seed", "5", "--moves", moves, "--save", file], "a1\n");
  const [{ move }] = ask([
    JSON.stringify({ route: "reply", moves: `${moves} a1`, level: "beginner", seed: 5 }),
  ]);
  assert.ok(readFileSync(file, "utf8").includes(`3. a1 ${move}`));
});

await test("a bad line gets an error, and the next is read", () => {
  const good = '{"route": "analyse", "moves": "d6", "depth": 4}';
  const long = " ".repeat(300_000) + "{}";
  const bad = ["{", "[1]", "{}", '{"time": 1e999}', '{"route": "about", "lang": "fr"}', long];
  const answers = ask([`\ufeff${good}\r`, "", ...bad, good]);
  assert.deepEqual(
    answers.map(({ error }) => error !== undefined),
    [false, ...bad.map(() => true), false],
  );
  assert.match(answers[1].error, /no JSON at byte 2/);
  assert.deepEqual(without(answers.at(-1)), without(answers[0]));
});

await test("undo and resignation know who the person is", () => {
  const start = { route: "game", record: '[White "Kiansom (club)"] d6 a7 b4' };
  const [undone, resigned] = ask(
    [{ undo: true }, { resign: "person" }].map((it) => JSON.stringify({ ...start, ...it })),
  );
  assert.deepEqual([undone.history.length, resigned.ending.result], [2, "white"]);
  const [withdrawn] = ask([JSON.stringify({ route: "game", record: resigned.record, undo: true })]);
  assert.deepEqual([withdrawn.history.length, withdrawn.ending], [3, null]);
});

await server.stop();
