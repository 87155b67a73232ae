// Measures the page with no server: its download, its speed beside the command's, and its memory.
// From the top of the checkout, after scripts/site: node bench/site.js [ROUNDS]
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { askPage, newPage, program, site, startBrowser } from "../tests/web/harness.js";
import { bytesFor, hungriest, openBoard, piecesOf, watchHeaps } from "../tests/web/site-probes.js";
import { startStaticHost } from "../tests/web/static-host.js";

const rounds = Number(process.argv[2] ?? 5);
const placing = "d6 b4 a7 g1 d2 f4 c5 e3 g7 a1";
const sliding = "BW.WB.B./.BW.WB.W/W.BW.B.B b slide";
const work = {
  "alpha-beta, placing": { route: "analyse", moves: placing, nodes: 4e6 },
  "alpha-beta, sliding": { route: "analyse", position: sliding, nodes: 4e6 },
  "MCTS, sliding": { route: "analyse", position: sliding, nodes: 1e5, engine: "mcts" },
  "三六九 simulation": { route: "sanliujiu/odds", variant: "dengshan", games: 5e6 },
  "双陆 network": { route: "shuanglu/odds", variant: "ping", strategy: "learned", games: 200 },
};

const [host, browser] = await Promise.all([startStaticHost(site ?? "build/site"), startBrowser()]);
const { page } = await newPage(browser, host);
const session = await browser.newBrowserCDPSession();
const ask = ({ route, ...fields }) => askPage(page, route, fields);
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(2)} MB`;

async function measureDownload() {
  const report = async (moment) => console.log(`  ${moment}: ${megabytes(await bytesFor(host))}`);
  console.log("Downloaded in all, compressed");
  await openBoard(page, host.url);
  await report("before the first move");
  await ask({ route: "reply", moves: "d6", level: "club" });
  await report("with the program's reply");
  await ask({ route: "advise", moves: "d6 b4", depth: 1 });
  await report("with proven advice");
  host.requests.push(...(await piecesOf(host, "")));
  await report("with the copy for use offline");
}

async function renderers() {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  return processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
}

// Nodes or games for the processor time of those processes, so that a busy machine matters little.
async function speedOf(processes, action) {
  const ticks = () =>
    processes
      .map((id) => readFileSync(`/proc/${id}/stat`, "utf8").split(") ")[1].split(" "))
      .reduce((sum, fields) => sum + Number(fields[11]) + Number(fields[12]), 0);
  const before = ticks();
  const { nodes, games } = await action();
  return (nodes ?? games) / (ticks() - before);
}

// The two take turns, after one round in which each loads its data and the browser optimises.
async function measureSpeed() {
  console.log(
    `Speed as a share of the command's on one thread: median (range) of ${rounds} rounds`,
  );
  const api = spawn(program, ["api", "--no-tables"], { stdio: ["pipe", "pipe", "inherit"] });
  const answers = createInterface(api.stdout)[Symbol.asyncIterator]();
  const askCommand = async (request) => {
    api.stdin.write(`${JSON.stringify(request)}\n`);
    return JSON.parse((await answers.next()).value);
  };
  for (const [name, request] of Object.entries(work)) {
    const shares = [];
    for (let round = 0; round <= rounds; ++round) {
      const native = await speedOf([api.pid], () => askCommand(request));
      const ours = await speedOf(await renderers(), () => ask(request));
      if (round > 0) shares.push(Math.round((100 * ours) / native));
    }
    shares.sort((a, b) => a - b);
    console.log(`  ${name}: ${shares[rounds >> 1]}% (${shares[0]}-${shares.at(-1)})`);
  }
  api.stdin.end();
}

// Twice over, so that each worker gets its turn at each.
async function measureMemory() {
  await page.evaluate(() => {
    globalThis.longestTask = 0;
    new PerformanceObserver((tasks) => {
      const durations = tasks.getEntries().map(({ duration }) => duration);
      globalThis.longestTask = Math.max(globalThis.longestTask, ...durations);
    }).observe({ type: "longtask" });
  });
  await Promise.all([...hungriest, ...hungriest].map(ask));
  const longest = await page.evaluate(() => globalThis.longestTask);
  const heaps = await page.evaluate(() => globalThis.mostHeapBytes);
  const peaks = (await renderers())
    .map((id) => readFileSync(`/proc/${id}/status`, "utf8"))
    .map((status) => {
      const bytes = (name) => 1024 * status.match(`${name}:\\s*(\\d+)`)[1];
      return bytes("VmHWM") - bytes("RssFile");
    });
  console.log("Peak memory, with the hungriest searches");
  console.log(`  the workers' heaps together: ${megabytes(heaps)}`);
  console.log(`  the tab's process, without Chromium's files: ${megabytes(Math.max(...peaks))}`);
  console.log(`The page's longest pause meanwhile: ${longest || "under 50"} ms`);
}

await watchHeaps(page);
await measureDownload();
await measureSpeed();
await measureMemory();
await browser.close();
await host.stop();
