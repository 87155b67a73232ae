// The browser's storage, which may be blocked, full or damaged. What it refuses lasts for the visit.

/** @type {Map<string, string>} */
const refused = new Map();

/** @template T @param {(storage: Storage) => T} use @returns {T | undefined} undefined if it fails */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** @param {string} key */
export const readText = (key) => refused.get(key) ?? withStorage((it) => it.getItem(key)) ?? null;

/** @param {string} key @param {string} text @returns {boolean} whether it will outlast the visit */
export function writeText(key, text) {
  const isStored = withStorage((it) => (it.setItem(key, text), true)) ?? false;
  if (isStored) refused.delete(key);
  else refused.set(key, text);
  return isStored;
}

/** @param {string} key @returns {any} null if there is none, or it is not JSON */
export function read(key) {
  try {
    return JSON.parse(readText(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key */
export function erase(key) {
  refused.delete(key);
  withStorage((it) => it.removeItem(key));
}

/** @param {string} prefix */
export const keysUnder = (prefix) =>
  [...new Set([...refused.keys(), ...(withStorage(Object.keys) ?? [])])].filter((key) =>
    key.startsWith(prefix),
  );

/** @template T @param {string} name @param {T} usual @returns {T} */
export function preference(name, usual) {
  const value = read(`kiansom/preference/${name}`);
  return value !== null && (usual === null || typeof value === typeof usual) ? value : usual;
}

/** @param {string} name @param {unknown} value */
export const prefer = (name, value) =>
  writeText(`kiansom/preference/${name}`, JSON.stringify(value));

/**
 * Gives a box, menu or field the value that it last had, and stores its changes.
 * @param {HTMLInputElement | HTMLSelectElement} input
 * @param {string} name
 */
export function rememberControl(input, name) {
  if (input instanceof HTMLInputElement && input.type === "checkbox") {
    input.checked = preference(name, input.checked);
    input.addEventListener("change", () => prefer(name, input.checked));
    return;
  }
  const usual = input.value;
  input.value = preference(name, usual);
  if (input instanceof HTMLSelectElement && input.selectedIndex < 0) input.value = usual;
  input.addEventListener("change", () => prefer(name, input.value));
}
