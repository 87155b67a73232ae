// The views, each made when it is first opened.
import { ask } from "./api.js";
import { byId, control, notify } from "./dom.js";
import { LessonView } from "./lesson.js";
import { PlayView } from "./play.js";
import { PuzzleView } from "./puzzles.js";
import { RepertoireView } from "./repertoire.js";
import { SanliujiuView } from "./sanliujiu.js";
import { ShuangluView } from "./shuanglu.js";
import { language, speak } from "./text.js";

/**
 * `translate` asks the server again for whatever it has put into words.
 * @typedef {Promise<{draw(): void, translate(about: About): Promise<unknown>}>} View
 */

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  notify(event.reason.message);
});

/** @type {(lang: string) => Promise<About>} */
async function adopt(lang) {
  const [words, described] = await Promise.all([ask("words", { lang }), ask("about", { lang })]);
  speak(words);
  control("language").value = lang;
  return described;
}

let about = adopt(language);
/** @type {Record<string, (about: About) => View>} */
const makers = {
  play: PlayView.create,
  lesson: async (described) => new LessonView(described, () => open("play")),
  puzzles: PuzzleView.create,
  repertoire: async (described) => new RepertoireView(described),
  sanliujiu: SanliujiuView.create,
  shuanglu: ShuangluView.create,
};
/** @type {Record<string, View>} */
const views = {};

/** @param {string} name */
async function open(name) {
  for (const button of document.querySelectorAll("nav button")) {
    const view = button.getAttribute("data-view") ?? "";
    byId(view).hidden = view !== name;
    button.ariaCurrent = view === name ? "page" : null;
  }
  views[name] ??= about.then(makers[name]).catch((error) => {
    delete views[name];
    throw error;
  });
  (await views[name]).draw();
}

for (const button of document.querySelectorAll("nav button")) {
  button.addEventListener("click", () => open(button.getAttribute("data-view") ?? ""));
}
byId("language").onchange = async () => {
  const lang = control("language").value;
  const described = await adopt(lang);
  about = Promise.resolve(described);
  localStorage.setItem("lang", lang);
  await Promise.all(Object.values(views).map(async (view) => (await view).translate(described)));
};
addEventListener("hashchange", () => open("play"));
open("play");
