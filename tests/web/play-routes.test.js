// The routes behind the Play tab's forms, lists and marks.
import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "./harness.js";

function askAll(route, requests) {
  const lines = requests.map((fields) => JSON.stringify({ route, ...fields }));
  return run(["api"], lines.join("\n")).stdout.trim().split("\n").map(JSON.parse);
}
const ask = (route, fields = {}) => askAll(route, [fields])[0];

await test("each option of the form makes rules that differ in just that choice", () => {
  const { choices, differences } = ask("rules");
  assert.deepEqual([choices.length, differences], [10, []]);
  const changes = choices.flatMap(({ name, line, options }) =>
    options.filter((it) => it.line !== line).map((it) => ({ name, ...it })),
  );
  const forms = askAll(
    "rules",
    changes.map(({ line }) => ({ rules_toml: line })),
  );
  changes.forEach(({ name, line, title }, index) => {
    const [only, ...others] = forms[index].differences;
    assert.deepEqual([only.name, others, only.text.startsWith(title)], [name, [], true]);
    assert.equal(forms[index].choices.find((it) => it.name === name).line, line);
  });
});

await test("the form's lines give back each built-in set, and keep an unusual value", () => {
  const names = ask("about").rules.map(({ name }) => name);
  const files = askAll(
    "rules",
    names.map((rules) => ({ rules })),
  ).map(({ choices }) => ({ rules_toml: choices.map(({ line }) => line).join("\n") }));
  assert.deepEqual(
    askAll("rules", files).map(({ rules }) => rules),
    names,
  );
  const { choices, rules_toml } = ask("rules", { rules_toml: "quiet_plies = 77", name: 'a "b"' });
  assert.equal(choices.at(-1).options.at(-1).line, "quiet_plies = 77");
  assert.equal(ask("game", { rules_toml }).captions.rules, 'a "b"');
});

await test("changed rules never pass for the built-in set whose name they have", () => {
  for (const name of ["standard", "標準規則"]) {
    const rules_toml = `name = "${name}"\nkong = []`;
    assert.equal(ask("game", { rules_toml }).captions.rules, "changed standard");
  }
});

await test("a file's games are listed, even beside a bad one", () => {
  const record = '[Black "A"] [White "B"] [Result "white"] d6 a7\n[Black "C"] d6 d6';
  assert.deepEqual(ask("games", { record }).games, [
    { title: "A against B", summary: "d6 a7, White wins" },
    { title: "C against White", summary: "d6 d6" },
  ]);
  assert.match(ask("games", { record: "" }).error, /no game/);
  assert.match(ask("games", { record: "d6 {open" }).error, /no closing/);
});

await test("a review is copied once, and only to the moves that it is about", () => {
  const review = "{[review] whole} d6? {old [review] first} a7?? {[review] second}";
  const { record } = ask("game", { record: "d6 {mine [review] stale} b4 {other}", review });
  assert.match(record, /\n1\. d6\? \{mine \[review\] first\}\n1\.\.\. b4 \{other\}/);
  assert.doesNotMatch(record, /whole/);
  assert.equal(ask("game", { record, review }).record, record);
  assert.equal(ask("game", { moves: "d6 a7", review }).preface, "[review] whole");
  assert.match(ask("game", { black: "a1", review }).error, /another game/);
});

await test("every legal move has its own heat", () => {
  const game = { rules: "advanced", moves: "d6 a7 b6 g1" };
  const { heat_by_move } = ask("advise", { ...game, depth: 2 });
  assert.deepEqual(Object.keys(heat_by_move).sort(), ask("moves", game).moves.sort());
});
