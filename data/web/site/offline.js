// Has the service worker keep the whole site, and says at the foot of the page how far that has come.
import { fill, html } from "../dom.js";
import { warn } from "../notices.js";
import { t } from "../text.js";

// What the user asks for first should not have to share the network.
const headStartMs = 1000;
const retryMs = 30_000;
// So that a short visit is enough for one game of each kind.
const mostWanted = [/weights\/standard\./, /^shuanglu\/.*\/ping\./, /\/standard\./, /./];

const root = document.documentElement;
const footer = html("footer", { class: "small" });
const progress = html("progress", { value: 0 });
const starter = html("button", { type: "button" });

function draw() {
  const { offline = "" } = root.dataset;
  const megabytes = Math.ceil(progress.max / 1e6);
  starter.textContent = t("Keep it on this device ({megabytes} MB)", { megabytes });
  const parts = {
    impossible: [t("At this address or in this browser, the page needs the network.")],
    unasked: [t("The page can work with no network."), starter],
    loading: [t("Saving the page for use with no network…"), progress],
    interrupted: [t("The page is not yet saved for use with no network. It will try again.")],
    ready: [t("The page is saved on this device, and works with no network.")],
  }[offline];
  fill(footer, ...(parts ?? []));
}

/** @param {"impossible" | "unasked" | "loading" | "interrupted" | "ready"} state */
const tell = (state) => (root.dataset.offline = state);

/** Otherwise a new release waits until no tab has the site. @param {ServiceWorkerContainer} container */
async function offerReleases(container) {
  const registration = await container.ready;
  const offer = () => {
    if (!registration.waiting) return;
    const run = () => registration.waiting?.postMessage("take over");
    warn(t("A new release of this page is ready."), { action: { label: t("Update"), run } });
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  watch();
  offer();
  // Whichever tab asked for it, the files of this one's release are gone.
  const { active } = registration;
  container.addEventListener("controllerchange", () => {
    if (container.controller !== active) location.reload();
  });
}

/** @param {ServiceWorkerContainer} container */
async function takeControl(container) {
  const { installing, active } = await container.register("service-worker.js");
  await new Promise((resolve, reject) => {
    if (container.controller) return resolve(undefined);
    container.addEventListener("controllerchange", resolve);
    installing?.addEventListener("statechange", () => {
      if (installing.state === "redundant") reject(new Error("not installed"));
    });
    active?.postMessage("claim"); // after a forced reload
  });
}

/** From here, because a browser ends a service worker that is busy for minutes. @param {PackedFile[]} files */
async function copy(files) {
  progress.value = 0;
  for (const { size, pieces } of files) {
    for (const piece of pieces) {
      if (!(await caches.match(piece))) {
        await (await fetch(piece, { priority: "low" })).blob();
        if (!(await caches.match(piece))) throw new Error(`${piece} was not kept`);
      }
      progress.value += size / pieces.length;
    }
  }
}

/** @param {Release} release */
export async function keepOffline(release) {
  /** @param {PackedFile} file */
  const rank = ({ path }) => mostWanted.findIndex((pattern) => pattern.test(path));
  const files = release.files.filter((it) => it.pieces.length).sort((a, b) => rank(a) - rank(b));
  progress.max = files.reduce((sum, { size }) => sum + size, 0);
  new MutationObserver(draw).observe(root, { attributeFilter: ["lang", "data-offline"] });
  document.querySelector("main")?.after(footer);

  const container = navigator.serviceWorker;
  if (!container) return tell("impossible"); // by plain HTTP, or in some private windows
  offerReleases(container);
  if (navigator.connection?.saveData && !container.controller) {
    tell("unasked");
    await new Promise((wake) => (starter.onclick = wake));
  }
  for (let pause = container.controller ? 0 : headStartMs; ; pause = retryMs) {
    await new Promise((wake) => {
      setTimeout(wake, pause);
      addEventListener("online", wake, { once: true });
    });
    tell("loading");
    try {
      await takeControl(container);
      await copy(files);
      return tell("ready");
    } catch {
      tell("interrupted");
    }
  }
}
