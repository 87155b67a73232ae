// What the page has to tell: a failure stays until it is mended or closed.
import { NoAnswer } from "./api.js";
import { byId, html } from "./dom.js";
import { closedUp, t } from "./text.js";

const passingMs = 5000;
const retryMs = 4000;

const tray = byId("notices");
/** @type {Map<string, HTMLElement>} */
const notices = new Map();

// Only what is inside a modal dialog can be seen and pressed.
const raiseTray = () =>
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(tray);
addEventListener("close", raiseTray, true);

/** @param {string} key */
export function withdraw(key) {
  notices.get(key)?.remove();
  notices.delete(key);
}

/** @param {string} key @param {HTMLElement} notice */
function post(key, notice) {
  withdraw(key);
  notices.set(key, notice);
  raiseTray();
  tray.append(notice);
}

/** A passing notice. @param {string} text */
export function inform(text) {
  const notice = html("div", { class: "notice" }, html("p", {}, text));
  post(text, notice);
  setTimeout(() => notices.get(text) === notice && withdraw(text), passingMs);
}

/**
 * A lasting notice. It takes the place of one with the same key.
 * @param {string} text
 * @param {{key?: string, action?: {label: string, run: () => unknown}, closes?: boolean}} options
 */
export function warn(text, { key = text, action, closes = true } = {}) {
  const notice = html("div", { class: "notice lasting" }, html("p", {}, text));
  if (action) {
    const button = html("button", { type: "button", class: "notice-action" }, action.label);
    button.onclick = () => {
      withdraw(key);
      return action.run();
    };
    notice.append(button);
  }
  if (closes) {
    const button = html(
      "button",
      { type: "button", class: "close", "aria-label": t("Close") },
      "×",
    );
    button.onclick = () => withdraw(key);
    notice.append(button);
  }
  post(key, notice);
}

/** Wakes each action that waits for the routes, oldest first. @type {(() => void)[]} */
const waiting = [];
let stalled = 0;
const retry = () => waiting.splice(0).forEach((wake) => wake());
addEventListener("online", retry);

/** @param {Error} error */
function nextTry(error) {
  if (!notices.has("unreachable")) {
    warn(closedUp(`${error.message} ${t("What you did is kept, and will be tried again.")}`), {
      key: "unreachable",
      action: { label: t("Try again"), run: retry },
      closes: false,
    });
  }
  if (waiting.length === 0) setTimeout(retry, retryMs);
  return new Promise((wake) => waiting.push(() => wake(undefined)));
}

/**
 * @template T
 * @overload
 * @param {() => Promise<T>} action
 * @returns {Promise<T>}
 */
/**
 * @template T
 * @overload
 * @param {() => Promise<T>} action
 * @param {() => boolean} isWanted
 * @returns {Promise<T | undefined>}
 */
/**
 * Repeats an action until the routes can be reached, or it is no longer wanted.
 * @param {() => Promise<unknown>} action
 */
export async function insist(action, isWanted = () => true) {
  let hasStalled = false;
  try {
    do {
      try {
        return await action();
      } catch (error) {
        if (!(error instanceof NoAnswer)) throw error;
        if (!hasStalled) stalled += 1;
        hasStalled = true;
        await nextTry(error);
      }
    } while (isWanted());
    return undefined;
  } finally {
    if (hasStalled && --stalled === 0) withdraw("unreachable");
  }
}
