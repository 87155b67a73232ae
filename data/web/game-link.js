// A game in an address. It holds the whole record, so that it opens alike in any browser.
import { checkFields, wholeNumber } from "./address.js";
import { Notebook } from "./notebook.js";
import { warn } from "./notices.js";
import { listGames, SavedGame } from "./saved-games.js";
import { t } from "./text.js";

const startFields = ["position", "black", "white", "covered", "side", "phase"];
const gameFields = ["record", "rules", "rules_toml", "moves", ...startFields];
const viewFields = ["saved", "at", "line", "review", "setup"];

/** @param {Notebook} notebook */
export const linkFields = ({ game, shown, line, isReviewed }) => ({
  at: shown.at < shown.history.length && shown.at,
  line: line?.moves.join(" "),
  review: isReviewed && 1,
  record: game.record,
});

/** Where the page kept its one game before it had a list. */
function recordOfThisTab() {
  try {
    return sessionStorage.getItem("record");
  } catch {
    return null;
  }
}

/** @param {Fields} fields */
function gameNamed(fields) {
  const given = Object.entries(fields).filter(([name]) => gameFields.includes(name));
  if (given.length === 0)
    return fields.saved ? Notebook.resume(SavedGame.open(fields.saved)) : null;
  // A link that is opened twice does not add its game to the list twice.
  const twin = listGames().find((it) => fields.record && it.data?.record === fields.record);
  const saved = SavedGame.find(fields.saved) ?? (twin && SavedGame.find(twin.id));
  return saved ? Notebook.resume(saved) : Notebook.begin(Object.fromEntries(given));
}

/** Damaged storage must not shut the tab for good. @param {() => object} fresh */
async function latestGame(fresh) {
  const [saved, record] = [SavedGame.latest("play"), recordOfThisTab()];
  try {
    return await (saved ? Notebook.resume(saved) : Notebook.begin(record ? { record } : fresh()));
  } catch (error) {
    const cause = /** @type {Error} */ (error).message;
    warn(t("Your latest game cannot be opened: {cause}", { cause }));
    return Notebook.begin({});
  }
}

/**
 * The game that an address names, or else the latest, or else a fresh one.
 * @param {Fields} fields
 * @param {() => object} fresh its fields for the route `game`
 */
export async function openLink(fields, fresh) {
  checkFields(fields, [...gameFields, ...viewFields]);
  checkFields(Object.fromEntries(new URLSearchParams(fields.setup)), startFields);
  const at = wholeNumber(fields, "at", 0, Infinity) ?? Infinity;
  const notebook = await (gameNamed(fields) ?? latestGame(fresh));
  if (fields.review) notebook.isReviewed = true;
  const moves = fields.line?.split(" ");
  await notebook.show(
    moves ? Math.min(at, moves.length) : at,
    moves && notebook.lineThrough(moves),
  );
  return notebook;
}
