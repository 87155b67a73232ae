// The address is the state: after its # stand the tab, unless it is Play, and that tab's fields.
import { t } from "./text.js";

/** @typedef {Record<string, string | number | boolean | null | undefined>} Wishes */

const rewriteMs = 1000;

/** What each view shows, as a hash. @type {Map<string, string>} */
const shown = new Map();

/** @param {string} view @param {Wishes} fields */
function hashOf(view, fields) {
  const pairs = Object.entries({ view: view !== "play" && view, ...fields }).flatMap(
    ([name, value]) => (value || String(value) === "0" ? [[name, String(value)]] : []),
  );
  return `#${new URLSearchParams(pairs)}`;
}

/** @returns {{view: string, fields: Fields}} */
export function readAddress() {
  const { view = "play", ...fields } = Object.fromEntries(
    new URLSearchParams(location.hash.slice(1)),
  );
  return { view, fields };
}

/** Records what a view shows. @param {string} view @param {Wishes} fields */
export function setAddress(view, fields, { push = false } = {}) {
  const hash = hashOf(view, fields);
  const isNew = shown.get(view) !== hash;
  shown.set(view, hash);
  writeAddress(view, push && isNew);
}

let rewriting = 0;
/** The address that the page last followed or wrote; any other is a link still to be opened. @type {string | null} */
let followed = null;
let isWriteHeld = false;

/** Keeps a game that is still moving from writing over a link, until the result is called. @param {string} view */
export function holdAddress(view) {
  const link = location.hash;
  [followed, isWriteHeld] = [null, false];
  return () => {
    followed = link;
    if (isWriteHeld) writeAddress(view, false);
  };
}

// Browsers limit how often the history may be written: Safari throws, and others ignore it.
/** @param {string} view @param {boolean} push */
function writeAddress(view, push) {
  const hash = addressOf(view);
  const isDue = () => readAddress().view === view && (location.hash || "#") !== hash;
  if (!isDue()) return;
  isWriteHeld = location.hash !== followed;
  if (isWriteHeld) return;
  clearTimeout(rewriting);
  try {
    history[push ? "pushState" : "replaceState"](null, "", hash);
    followed = location.hash;
  } catch {
    // it is still due
  }
  if (isDue()) rewriting = setTimeout(() => writeAddress(view, push), rewriteMs);
}

/** The address of a tab as it was left. @param {string} view */
export const addressOf = (view) => shown.get(view) ?? hashOf(view, {});

/** @param {string} view @param {Fields} fields */
export const isShown = (view, fields) => shown.get(view) === hashOf(view, fields);

/** @param {string} view @param {Wishes} fields */
export const linkTo = (view, fields) => new URL(hashOf(view, fields), location.href).href;

/** @param {string} view @param {Wishes} fields */
export const go = (view, fields) => location.assign(hashOf(view, fields));

/** @param {Fields} fields @param {string[]} known */
export function checkFields(fields, known) {
  const name = Object.keys(fields).find((it) => !known.includes(it));
  if (name !== undefined) throw new Error(t("it has the unknown part “{name}”", { name }));
}

/** @param {Fields} fields @param {string} name */
const badValue = (fields, name) =>
  new Error(t("“{name}” cannot be “{value}”", { name, value: fields[name] }));

/** @template {string} T @param {Fields} fields @param {string} name @param {T[]} values the first is the default */
export function oneOf(fields, name, values) {
  const value = values.find((it) => it === (fields[name] ?? values[0]));
  if (value === undefined) throw badValue(fields, name);
  return value;
}

/** @param {Fields} fields @param {string} name @param {number} least @param {number} most */
export function wholeNumber(fields, name, least, most) {
  if (!(name in fields)) return undefined;
  const value = /^-?\d+$/.test(fields[name]) ? Number(fields[name]) : NaN;
  if (!(value >= least && value <= most)) throw badValue(fields, name);
  return value;
}
