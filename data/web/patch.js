// Redrawing that leaves unchanged nodes alone: replacing one would cut its animation short, and
// lose a click that has begun on it. A node that is kept has its old handlers, so delegate them.

/** Like fill. @param {Node} parent @param {import("./dom.js").Child[]} children */
export function patch(parent, ...children) {
  const wanted = children.flatMap((it) => (!it ? [] : typeof it === "string" ? new Text(it) : it));
  const present = [...parent.childNodes];
  wanted.forEach((node, index) => {
    const old = present[index];
    if (!old) parent.appendChild(node);
    else if (!old.cloneNode().isEqualNode(node.cloneNode())) old.replaceWith(node);
    else if (!old.isEqualNode(node)) patch(old, ...node.childNodes);
  });
  for (const old of present.slice(wanted.length)) old.remove();
}

/**
 * Handles clicks on whatever within `parent` has the attribute data-NAME.
 * @param {HTMLElement} parent
 * @param {string} name
 * @param {(value: string) => unknown} handle
 */
export function delegate(parent, name, handle) {
  parent.addEventListener("click", ({ target }) => {
    const node = /** @type {Element} */ (target).closest(`[data-${name}]`);
    if (node) handle(node.getAttribute(`data-${name}`) ?? "");
  });
}
