// The page's language. Its words are in the program's one catalogue, by their English.
import { readText } from "./storage.js";

/** @param {string} name a language tag, as a browser has it */
function nearestLanguage(name) {
  if (!name.startsWith("zh") && !name.startsWith("nan")) return "en";
  return `zh-${new Intl.Locale(name).maximize().script === "Hans" ? "Hans" : "Hant"}`;
}

export let language = nearestLanguage(readText("lang") ?? navigator.language);
/** @type {Record<string, string>} */
let patterns = {};

/** @typedef {Record<string, string | number>} Values */

/** @type {(pattern: string, values: Values) => string} */
const filled = (pattern, values) =>
  pattern.replace(/\{([a-z_]+)\}/g, (_, name) => String(values[name]));

/** @type {(english: string, values?: Values) => string} */
const translated = (english, values = {}) => filled(patterns[english] ?? english, values);

/** The sentence in the page's language, with `values` for its {names}. */
export const t = translated;

/** For English that has several senses. @type {(sense: string, english: string) => string} */
export const term = (sense, english) => patterns[`${sense}\u0004${english}`] ?? english;

/** Drops the spaces that stand round a value, or after a sentence, between Chinese words. @param {string} text */
export const closedUp = (text) => text.replace(/([\p{sc=Han}。？！]) (?=\p{sc=Han})/gu, "$1");

/** @param {{lang: string, words: Record<string, string>}} catalogue */
export function speak({ lang, words }) {
  [language, patterns] = [lang, words];
  document.documentElement.lang = lang;
  translateWithin(document.body);
}

/** Puts `data-text` and `data-label` into the page's language. @param {Element} root */
export function translateWithin(root) {
  for (const node of root.querySelectorAll("[data-text]")) {
    node.textContent = translated(node.getAttribute("data-text") ?? "");
  }
  for (const node of root.querySelectorAll("[data-label]")) {
    for (const name of ["aria-label", node.matches("button, select") ? "title" : "placeholder"]) {
      node.setAttribute(name, translated(node.getAttribute("data-label") ?? ""));
    }
  }
}

/** @param {Side} side */
export const sideText = (side) => (side === "black" ? t("Black") : t("White"));
