// The tabs. Each has a module, and a fragment of HTML that goes into its section.
import { byId } from "./dom.js";
import { t, translateWithin } from "./text.js";

/** @type {Record<string, () => Promise<ViewClass>>} */
const modules = {
  play: async () => (await import("./play.js")).PlayView,
  lesson: async () => (await import("./lesson.js")).LessonView,
  puzzles: async () => (await import("./puzzles.js")).PuzzleView,
  repertoire: async () => (await import("./repertoire.js")).RepertoireView,
  sanliujiu: async () => (await import("./sanliujiu.js")).SanliujiuView,
  shuanglu: async () => (await import("./shuanglu.js")).ShuangluView,
};

export const viewNames = Object.keys(modules);

/** @param {string} name */
async function fetchView(name) {
  const [view, fragment] = await Promise.all([modules[name](), fetch(`${name}.html`)]);
  if (!fragment.ok) throw new Error(`${name}.html: ${fragment.status}`);
  byId(name).innerHTML = await fragment.text();
  translateWithin(byId(name));
  return view;
}

/** @type {Record<string, Promise<ViewClass>>} */
const loaded = {};

/** @param {string} name */
export const loadView = (name) =>
  (loaded[name] ??= fetchView(name).catch((cause) => {
    throw new Error(t("A part of the page did not load ({cause}).", { cause: cause.message }));
  }));
