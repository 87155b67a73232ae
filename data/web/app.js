// The page follows its address. Each view is made when it is first opened.
import { addressOf, holdAddress, isShown, readAddress } from "./address.js";
import { ask } from "./api.js";
import { byId, control } from "./dom.js";
import { showGames } from "./game-list.js";
import { insist, warn, withdraw } from "./notices.js";
import { writeText } from "./storage.js";
import { language, speak, t } from "./text.js";
import { loadView, viewNames } from "./views.js";

addEventListener("unhandledrejection", ({ reason }) => warn(reason?.message ?? String(reason)));
addEventListener("error", ({ message }) => warn(message));

/** @param {string} lang @returns {Promise<About>} */
async function adopt(lang) {
  const [words, described] = await insist(() =>
    Promise.all([ask("words", { lang }), ask("about", { lang })]),
  );
  if (control("language").value === lang) speak(words);
  return described;
}

control("language").value = language;
let about = adopt(language);
/**
 * `about` is in the language that the view last spoke; `isOpen` says that it shows something.
 * @typedef {{view: View, about: About, isOpen: boolean}} Tab
 * @type {Map<string, Promise<Tab>>}
 */
const tabs = new Map();
/** @type {Tab | undefined} */
let front;
let current = "";
let visits = 0;

/** @param {string} name @returns {Promise<Tab>} */
async function makeTab(name) {
  const [kind, described] = await Promise.all([loadView(name), about]);
  return { view: await insist(() => kind.create(described)), about: described, isOpen: false };
}

/** A hidden view catches up with the language when it comes back. @param {Tab} tab */
async function translate(tab) {
  const described = await about;
  if (tab.about === described) return;
  tab.about = described;
  await insist(() => tab.view.translate(described));
}

/** @param {string} name */
function showTab(name) {
  if (name !== current) {
    front?.view.leave?.();
    front = undefined;
  }
  current = name;
  // A question must not be answered for another game than the one that it was about.
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  for (const tab of document.querySelectorAll("nav a[data-view]")) {
    const view = tab.getAttribute("data-view") ?? "";
    byId(view).hidden = view !== name;
    tab.ariaCurrent = view === name ? "page" : null;
  }
}

/** @param {string} cause */
const refuseLink = (cause) =>
  warn(t("This link cannot be opened: {cause}", { cause }), { key: "link" });

async function follow() {
  const visit = ++visits;
  const isLatest = () => visit === visits;
  const { view: name, fields } = readAddress();
  if (!viewNames.includes(name)) {
    await about;
    history.replaceState(null, "", addressOf(current || "play"));
    await follow();
    return refuseLink(t("there is no tab “{name}”", { name }));
  }
  let releaseAddress = holdAddress(name);
  withdraw("link");
  showTab(name);
  if (!tabs.has(name)) tabs.set(name, makeTab(name));
  const tab = await tabs.get(name)?.catch((error) => {
    warn(error.message, { action: { label: t("Try again"), run: () => location.reload() } });
  });
  if (!tab || !isLatest()) return;
  /** @param {Fields} wanted */
  const open = (wanted) =>
    insist(async () => {
      await tab.view.open(wanted);
      tab.isOpen = true;
    }, isLatest);
  try {
    if (!tab.isOpen || !isShown(name, fields)) await open(fields);
  } catch (error) {
    if (!isLatest()) return;
    refuseLink(/** @type {Error} */ (error).message);
    history.replaceState(null, "", addressOf(name));
    releaseAddress = holdAddress(name);
    if (!tab.isOpen) await open({}).finally(() => byId(name).classList.add("ready"));
  }
  if (!isLatest()) return;
  releaseAddress();
  front = tab;
  byId(name).classList.add("ready");
  tab.view.draw();
  await translate(tab);
}

for (const tab of document.querySelectorAll("nav a[data-view]")) {
  // A tab comes back as it was left.
  tab.addEventListener("click", () =>
    tab.setAttribute("href", addressOf(tab.getAttribute("data-view") ?? "")),
  );
}
byId("my-games").onclick = showGames;
byId("language").onchange = async () => {
  const lang = control("language").value;
  writeText("lang", lang);
  await (about = adopt(lang));
  if (front) await translate(front);
};
addEventListener("hashchange", follow);
await follow();
// The other tabs load now, in case the network goes; one that fails says so when it is opened.
await Promise.allSettled(viewNames.map(loadView));
