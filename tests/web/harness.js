// The built program, a host for the page, and Chromium.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { startStaticHost } from "./static-host.js";

export const scratch = mkdtempSync(join(tmpdir(), "kiansom-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export const program = process.env.KIANSOM ?? "build/kiansom";
const env = { ...process.env, XDG_CACHE_HOME: scratch, LANGUAGE: "en" };

export const command = (...words) =>
  JSON.parse(execFileSync(program, [...words, "--json"], { env }));

export const run = (words, input = "") =>
  spawnSync(program, words, { env, input, encoding: "utf8", maxBuffer: 1 << 26 });

// `kiansom serve`. After `stop`, `start` brings it back at the same address.
export async function startServer(...words) {
  let child, exited;
  process.on("exit", () => child.kill());
  const server = {
    async start() {
      const port = server.url ? new URL(server.url).port : "0";
      child = spawn(program, ["serve", "--port", port, ...words], {
        env,
        stdio: ["ignore", "pipe", "inherit"],
      });
      exited = once(child, "exit");
      const [said] = await Promise.race([once(child.stdout, "data"), exited]);
      server.url = String(said).match(/http\S+/)?.[0];
      if (!server.url) throw new Error("kiansom serve did not start");
      server.pid = child.pid;
    },
    async stop() {
      child.kill("SIGINT");
      return (await exited)[0];
    },
  };
  await server.start();
  return server;
}

// The folder that scripts/site wrote, when that is under test and not the server.
export const site = process.env.KIANSOM_SITE;

// Wherever the page under test comes from.
export const startHost = () => (site ? startStaticHost(site) : startServer());

// Asks a route as the page does, through whichever transport it has.
export const askPage = (page, route, body = {}) =>
  page.evaluate(
    async ([name, fields]) => (await import("./api.js")).ask(name, fields),
    [route, body],
  );

export async function startBrowser() {
  const { chromium } = await import("playwright-core");
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error("install chromium, or name it in the variable CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

// A page with storage of its own, which notes its uncaught errors and its requests to other hosts.
export async function newPage(browser, host, options = {}) {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    locale: "en",
    reducedMotion: "reduce",
    serviceWorkers: "block", // each context would copy the whole site
    ...options,
  });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  context.on("request", (request) => {
    const url = request.url();
    if (!/^(data|blob):/.test(url) && !url.startsWith(host.url)) faults.push(url);
  });
  return { page, faults };
}
