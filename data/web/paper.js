// Sheets for a class. While they are shown they stand in for the whole page, so they alone print.
import { byId, fill, html } from "./dom.js";
import { t } from "./text.js";

/** @param {string[]} pages each an SVG of A4 */
export function showPages(pages) {
  const opener = /** @type {HTMLElement | null} */ (document.activeElement);
  fill(
    byId("paper-pages"),
    ...pages.map((page, index) =>
      html("img", {
        src: `data:image/svg+xml,${encodeURIComponent(page)}`,
        alt: t("Page {number}", { number: index + 1 }),
      }),
    ),
  );
  byId("paper").hidden = false;
  byId("paper-print").onclick = () => print();
  // The sheets are a step in the history, so that a phone's Back closes them too.
  history.pushState(null, "");
  byId("paper-close").onclick = () => history.back();
  const close = () => {
    byId("paper").hidden = true;
    opener?.focus();
  };
  addEventListener("popstate", close, { once: true });
  byId("paper-print").focus();
}
