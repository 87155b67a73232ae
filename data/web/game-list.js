// The list of saved games, of all three kinds.
import { go } from "./address.js";
import { fill, html } from "./dom.js";
import { insist } from "./notices.js";
import { deleteGame, listGames, storeGame } from "./saved-games.js";
import { language, t } from "./text.js";
import { loadView } from "./views.js";
import { button, showDialog } from "./widgets.js";

/** @typedef {import("./saved-games.js").Entry} Entry */

/** @param {Entry} entry */
function kindAndDate({ view, changed }) {
  const kind = { play: t("行參"), sanliujiu: "三六九", shuanglu: t("雙陸") }[view];
  const date = new Date(changed).toLocaleString(language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return `${kind} · ${date}`;
}

/** @param {Entry} entry @returns {Promise<GameLabel>} */
async function translatedLabel(entry) {
  const view = await loadView(entry.view);
  return (await insist(async () => view.describe?.(entry.data))) ?? entry;
}

/** @param {Entry} entry @param {() => void} close */
function row(entry, close) {
  const opener = button("", () => (close(), go(entry.view, { saved: entry.id })), {
    class: "saved-game",
  });
  /** @param {GameLabel} label */
  const name = ({ title, detail }) =>
    fill(
      opener,
      html("b", {}, title),
      html("span", {}, detail),
      html("span", { class: "small" }, kindAndDate(entry)),
    );
  name(entry);
  if (entry.lang !== language) translatedLabel(entry).then(name);

  const deleter = button(
    t("Delete"),
    () => {
      opener.disabled = !opener.disabled;
      deleter.textContent = opener.disabled ? t("Bring back") : t("Delete");
      if (opener.disabled) deleteGame(entry.id);
      else storeGame(entry);
    },
    { class: "quiet" },
  );
  return html("li", {}, opener, deleter);
}

export function showGames() {
  const rows = listGames().map((entry) => row(entry, () => dialog.close()));
  const { dialog } = showDialog(
    "games",
    t("My games"),
    html(
      "p",
      { class: "small" },
      t("Every game that you play is kept here, in this browser only."),
    ),
    rows.length > 0 ? html("ul", {}, ...rows) : html("p", {}, t("There are none yet.")),
    html("button", {}, t("Close")),
  );
}
