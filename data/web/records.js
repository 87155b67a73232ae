// Games as files and as links.
import { control, html, notify } from "./dom.js";
import { t } from "./text.js";

/** @param {string} record @param {string} name */
export function saveRecord(record, name) {
  const href = URL.createObjectURL(new Blob([record], { type: "application/octet-stream" }));
  html("a", { href, download: `${name}.som` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The fields that give a game its rules. @param {GameState} state @returns {Record<string, string>} */
export const rulesOf = ({ rules, rules_toml }) => (rules_toml ? { rules_toml } : { rules });

/** The same, from a form's rule file or else its menu. @param {string} form @returns {Promise<Record<string, string>>} */
export async function chosenRules(form) {
  const house = control(`${form}-house`).files?.[0];
  return house ? { rules_toml: await house.text() } : { rules: control(`${form}-rules`).value };
}

/** Offers a link to the position that is shown, with the moves that led to it. @param {GameState} state */
export async function share(state) {
  const moves = state.history
    .slice(0, state.at)
    .map(({ move }) => move)
    .join(" ");
  const field = control("link");
  field.value = new URL(
    `#${new URLSearchParams({ ...rulesOf(state), position: state.start, moves })}`,
    location.href,
  ).href;
  field.hidden = false;
  field.select();
  // Without a clipboard, the link is there to copy by hand.
  await navigator.clipboard?.writeText(field.value).then(
    () => notify(t("The link is copied.")),
    () => {},
  );
}

/** The game in the page's address, if there is one. It is taken out, so that a reload goes on. */
export function takeLinkedGame() {
  const fields = [...new URLSearchParams(location.hash.slice(1))].filter(([name]) =>
    [
      "rules",
      "rules_toml",
      "position",
      "black",
      "white",
      "covered",
      "side",
      "phase",
      "moves",
    ].includes(name),
  );
  if (fields.length === 0) return null;
  history.replaceState(null, "", location.pathname);
  return Object.fromEntries(fields);
}
