// What the engine asks of data/web/site/worker.js.
/* global addToLibrary, Module */
addToLibrary({
  emscripten_get_now: () => Module["now"](),
  kiansom_download: (file, whole, begin, end) => Module["download"](file, whole, begin, end),
});
