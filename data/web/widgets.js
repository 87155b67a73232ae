// The controls and dialogs that the views share.
import { html } from "./dom.js";
import { inform } from "./notices.js";
import { t } from "./text.js";

/** @typedef {import("./dom.js").Child} Child */

/** @param {string} label @param {HTMLElement} input */
export const field = (label, input) =>
  html("label", { class: "field" }, html("span", {}, label), input);

/** @param {Child} label @param {() => unknown} onClick @param {import("./dom.js").Attributes} attributes */
export function button(label, onClick, attributes = {}) {
  const node = html("button", { type: "button", ...attributes }, label);
  node.onclick = () => void onClick();
  return node;
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} onChange */
export function checkbox(label, checked, onChange) {
  const box = html("input", { type: "checkbox", checked });
  box.onchange = () => onChange(box.checked);
  return html("label", { class: "check" }, box, html("span", {}, label));
}

/** @param {string} title @param {boolean} open @param {Child[]} children */
export const fold = (title, open, ...children) =>
  html("details", { class: "card", open }, html("summary", {}, title), ...children);

/**
 * A row of buttons, of which one is chosen.
 * @param {string} label
 * @param {string[][]} choices each a value and its text
 * @param {string} chosen
 * @param {(value: string) => unknown} onChange
 */
export function segments(label, choices, chosen, onChange) {
  /** @type {(value: string) => void} */
  const press = (value) => buttons.forEach((it) => (it.ariaPressed = String(it.value === value)));
  const buttons = choices.map(([value, text]) =>
    button(text, () => (press(value), onChange(value)), { value }),
  );
  press(chosen);
  return html("div", { class: "segments", role: "group", "aria-label": label }, ...buttons);
}

/**
 * A slider that shows its value, and can be put back to the usual one.
 * @param {{label: string, min: number, max: number, step?: number, value: number, usual: number,
 *   format?: (value: number) => string, onChange: (value: number) => unknown}} settings
 */
export function slider({ label, min, max, step, value, usual, format = String, onChange }) {
  const input = html("input", { type: "range", min, max, step, value, "aria-label": label });
  const output = html("output");
  const show = () => {
    output.value = input.ariaValueText = format(input.valueAsNumber);
    reset.disabled = input.valueAsNumber === usual;
  };
  const restore = () => {
    input.valueAsNumber = usual;
    input.focus();
    show();
    onChange(usual);
  };
  const name = t("Reset {name}", { name: label });
  const reset = button("↺", restore, { "aria-label": name, title: name });
  input.oninput = show;
  input.onchange = () => onChange(input.valueAsNumber);
  show();
  return html("div", { class: "slider" }, html("span", {}, label), input, output, reset);
}

/**
 * A modal dialog, which any of its submit buttons closes with that button's value.
 * @param {string} kind
 * @param {string} title
 * @param {Child[]} children
 */
export function showDialog(kind, title, ...children) {
  const dialog = html(
    "dialog",
    { class: kind, "aria-label": title },
    html("form", { method: "dialog", class: "panel" }, html("h2", {}, title), ...children),
  );
  document.body.append(dialog);
  dialog.showModal();
  /** @type {Promise<string>} */
  const closed = new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
  return { dialog, closed };
}

/** @param {string} title @param {string[][]} choices each a value and its text @param {string} [text] */
export async function choose(title, choices, text) {
  const buttons = choices.map(([value, label], index) =>
    html("button", { value, class: index === 0 && "primary" }, label),
  );
  const row = html("div", { class: "row" }, ...buttons, html("button", { value: "" }, t("Cancel")));
  return (
    (await showDialog("question", title, text && html("p", {}, text), row).closed) || undefined
  );
}

/** @param {string} url */
export async function shareLink(url) {
  const input = html("input", { readonly: true, value: url, "aria-label": t("Share a link") });
  showDialog("share", t("Share a link"), input, html("button", {}, t("Close")));
  input.select();
  try {
    await navigator.clipboard.writeText(url);
    input.after(html("p", { role: "status" }, t("The link is copied.")));
  } catch {
    inform(t("Copy the link by hand."));
  }
}

/** @param {string} text @param {string} name */
export function download(text, name) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Time to watch an animation, if there are any. @param {number} ms */
export const pause = (ms) =>
  new Promise((resolve) =>
    setTimeout(resolve, matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : ms),
  );
