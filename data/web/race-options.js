// The other ways to play a race game: any number of options and readings, or a file of rules.
import { NoAnswer } from "./api.js";
import { fill, html } from "./dom.js";
import { inform, warn, withdraw } from "./notices.js";
import { t } from "./text.js";
import { button, checkbox } from "./widgets.js";

/** @param {File} file */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  try {
    return new TextDecoder(encoding ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(t("it is not text in UTF-8"));
  }
}

/**
 * A button that asks for a file. Nothing happens, or is remembered, unless one is chosen.
 * @param {string} label
 * @param {string} name
 * @param {(text: string, fileName: string) => unknown} onRead
 */
export function fileButton(label, name, onRead) {
  const input = html("input", { type: "file", name, hidden: true });
  input.onchange = async () => {
    const [file] = input.files ?? [];
    if (!file) return;
    const reading = textOf(file);
    input.value = ""; // so that the same file can be chosen again
    withdraw("file");
    try {
      await onRead(await reading, file.name);
    } catch (error) {
      const { message: cause } = /** @type {Error} */ (error);
      const text = t("{name} cannot be opened: {cause}", { name: file.name, cause });
      warn(cause.startsWith(file.name) ? cause : text, { key: "file" });
    }
  };
  return html(
    "span",
    { class: "race-file" },
    input,
    button(label, () => input.click()),
  );
}

/**
 * Only the routes know which options go together. If these do not, an earlier one gives way.
 * @template G
 * @param {(choice: RaceChoice) => Promise<G>} describe
 * @param {RaceChoice} wanted
 * @param {string} [ticked]
 */
export async function describeWith(describe, wanted, ticked) {
  const earlier = wanted.options.filter((name) => name !== ticked);
  const tries = [
    wanted.options,
    ...earlier.map((it) => wanted.options.filter((name) => name !== it)),
  ];
  if (earlier.length > 1) tries.push(ticked ? [ticked] : []);
  let refusal;
  for (const options of tries) {
    try {
      const choice = { ...wanted, options };
      const game = await describe(choice);
      if (refusal) inform(t("What does not go with this choice has been unticked."));
      return { choice, game };
    } catch (error) {
      if (error instanceof NoAnswer) throw error;
      refusal ??= error;
    }
  }
  throw refusal;
}

/** An option that is a reading too is listed once. @param {RaceGame} game */
export const readingsOf = ({ options, readings = [] }) =>
  readings.filter(({ name }) => !options.some((it) => it.name === name));

/** @param {(choice: RaceChoice, ticked?: string) => unknown} choose */
export function optionsCard(choose) {
  const node = html("details", { class: "card race-options" });

  /** @param {RaceChoice} choice @param {RaceOption[]} offered @param {RaceOption} option */
  function box(choice, offered, { name, about, needs }) {
    const label = checkbox(about, choice.options.includes(name), (isTicked) => {
      const dependants = offered.filter((it) => it.needs === name).map((it) => it.name);
      const options = isTicked
        ? [...new Set([...choice.options, needs || name, name])]
        : choice.options.filter((it) => it !== name && !dependants.includes(it));
      return choose({ ...choice, options }, isTicked ? name : undefined);
    });
    Object.assign(label.children[0], { name: "option", value: name });
    return label;
  }

  /** @param {RaceChoice} choice @param {RaceGame | null} game null while another is on its way */
  function draw(choice, game) {
    const [options, readings] = game ? [game.options, readingsOf(game)] : [[], []];
    const boxes = (/** @type {RaceOption[]} */ some) =>
      some.map((option) => box(choice, [...options, ...readings], option));
    const focused = node.querySelector("input:focus")?.getAttribute("value");
    const number = choice.options.length;
    fill(
      node,
      html(
        "summary",
        {},
        number ? t("Ways of playing ({number} chosen)", { number }) : t("Ways of playing"),
      ),
      ...boxes(options),
      readings.length > 0 && html("h3", {}, t("Other readings of the record")),
      ...boxes(readings),
      html(
        "div",
        { class: "row" },
        fileButton(t("Open a rule file"), "rule-file", (rules_toml, variant) =>
          choose({ variant, options: [], rules_toml }),
        ),
        number > 0 && button(t("The usual way"), () => choose({ ...choice, options: [] })),
      ),
    );
    for (const input of node.querySelectorAll("input")) {
      if (input.value === focused) input.focus({ preventScroll: true });
    }
  }
  return { node, draw };
}
