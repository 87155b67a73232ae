// Building the page. Text only ever becomes a text node, so names and comments stay text.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {Element} E
 * @param {E} node
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function completed(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) node.setAttribute(name, String(value));
  }
  fill(node, ...children);
  return node;
}

/** @type {(node: Element, ...children: Child[]) => void} */
export const fill = (node, ...children) =>
  node.replaceChildren(...children.flatMap((child) => child || []));

/** @type {<K extends keyof HTMLElementTagNameMap>(tag: K, attributes?: Attributes, ...children: Child[]) => HTMLElementTagNameMap[K]} */
export const html = (tag, attributes = {}, ...children) =>
  completed(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  completed(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** A button, menu or field. @param {string} id */
export const control = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * Keeps the choice that was made, if it is still offered.
 * @param {HTMLElement & {value: string}} menu
 * @param {string[][]} choices each a value and its label
 * @param {string} usual
 */
export function offer(menu, choices, usual) {
  const chosen = menu.children.length > 0 ? menu.value : usual;
  fill(menu, ...choices.map(([value, label]) => html("option", { value }, label)));
  menu.value = choices.some(([value]) => value === chosen) ? chosen : usual;
}
