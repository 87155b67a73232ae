// The built program as a server on a free port, and Chromium.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

export const scratch = mkdtempSync(join(tmpdir(), "kiansom-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

const program = process.env.KIANSOM ?? "build/kiansom";
const env = { ...process.env, XDG_CACHE_HOME: scratch, LANGUAGE: "en" };

export const command = (...words) =>
  JSON.parse(execFileSync(program, [...words, "--json"], { env }));

export const run = (words, input = "") =>
  spawnSync(program, words, { env, input, encoding: "utf8", maxBuffer: 1 << 26 });

export async function startServer(...words) {
  const child = spawn(program, ["serve", "--port", "0", ...words], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => child.kill());
  const exited = once(child, "exit");
  const [said] = await once(child.stdout, "data");
  const stop = async () => {
    child.kill("SIGINT");
    return (await exited)[0];
  };
  return { url: String(said).match(/http\S+/)[0], pid: child.pid, stop };
}

export async function startBrowser() {
  const { chromium } = await import("playwright-core");
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error("install chromium, or name it in the variable CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
