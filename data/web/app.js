// The page follows its address. Each view is made when it is first opened.
import { addressOf, isShown, readAddress } from "./address.js";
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
/** @type {Map<string, Promise<View>>} */
const views = new Map();
/** The views that show something. @type {Map<string, View>} */
const opened = new Map();
let current = "";
let visits = 0;

/** @param {string} name */
async function makeView(name) {
  const [view] = await Promise.all([loadView(name), about]);
  return insist(async () => view.create(await about));
}

/** @param {string} name */
function showTab(name) {
  if (name !== current) opened.get(current)?.leave?.();
  current = name;
  byId("paper").hidden = true;
  for (const dialog of document.querySelectorAll("dialog")) {
    if (dialog.closest(`.view:not(#${name})`)) dialog.close();
  }
  for (const tab of document.querySelectorAll("nav a")) {
    const view = tab.getAttribute("data-view") ?? "";
    byId(view).hidden = view !== name;
    tab.ariaCurrent = view === name ? "page" : null;
  }
}

/** @param {string} cause */
const refuseLink = (cause) => warn(t("This link cannot be opened: {cause}", { cause }), { key: "link" });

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
  withdraw("link");
  showTab(name);
  if (!views.has(name)) views.set(name, makeView(name));
  const view = await views.get(name)?.catch((error) => {
    warn(error.message, { action: { label: t("Try again"), run: () => location.reload() } });
  });
  if (!view || !isLatest()) return;
  if (!opened.has(name) || !isShown(name, fields)) {
    try {
      await insist(() => view.open?.(fields), isLatest);
    } catch (error) {
      if (!isLatest()) return;
      refuseLink(/** @type {Error} */ (error).message);
      history.replaceState(null, "", addressOf(name));
      if (!opened.has(name)) await insist(() => view.open({}));
    }
  }
  opened.set(name, view);
  byId(name).classList.add("ready");
  view.draw();
}

for (const tab of document.querySelectorAll("nav a")) {
  // A tab comes back as it was left.
  tab.addEventListener("click", () =>
    tab.setAttribute("href", addressOf(tab.getAttribute("data-view") ?? "")),
  );
}
byId("my-games").onclick = showGames;
byId("language").onchange = async () => {
  const lang = control("language").value;
  writeText("lang", lang);
  const described = await (about = adopt(lang));
  if (control("language").value !== lang) return;
  await Promise.all([...opened.values()].map((view) => insist(() => view.translate(described))));
};
addEventListener("hashchange", follow);
await follow();
// The other tabs load now, in case the network goes; one that fails says so when it is opened.
await Promise.allSettled(viewNames.map(loadView));
