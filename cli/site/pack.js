// node pack.js BUILD SITE: writes the site from data/ and the engine in BUILD. See docs/site.md.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const MOST_CORE_FILE_BYTES = 64 << 10;
const MOST_WHOLE_FILE_BYTES = 4 << 20;
// engine/common/builtin_parts.h promises these two.
const HEAD_BYTES = 64;
const PIECE_BYTES = 128 << 10;
const LANGUAGES = ["zh-Hant", "zh-Hans"];
// As the server sends in a header.
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; base-uri 'none'";

const [build, folder] = process.argv.slice(2);
const data = fileURLToPath(new URL("../../data", import.meta.url));
const read = (...path) => fs.readFileSync(join(...path));
const digest = (bytes) => createHash("sha256").update(bytes).digest("hex");
const filesIn = (top) =>
  fs
    .readdirSync(top, { recursive: true })
    .filter((path) => fs.statSync(join(top, path)).isFile())
    .sort();

const site = new Map();

// Named after its contents, so that no cache can mix two releases.
function addPart(bytes, extension = "bin") {
  const name = `parts/${digest(bytes)}.${extension}`;
  site.set(name, bytes);
  return name;
}

function replaced(bytes, old, replacement) {
  const text = String(bytes).replace(old, () => replacement);
  if (text === String(bytes)) throw new Error(`cannot find ${old}`);
  return text;
}

// The pairs of a compiled gettext catalogue.
function catalogue(language) {
  const bytes = read(build, `${language}.mo`);
  const number = (at) => bytes.readUInt32LE(at);
  const text = (at) => bytes.toString("utf8", number(at + 4), number(at + 4) + number(at));
  const entry = (_, index) => [12, 16].map((table) => text(number(table) + 8 * index));
  return Array.from({ length: number(8) }, entry);
}

// What the page says before the engine has come with the catalogue, or if it never does.
function firstWords() {
  const early = [...site.keys()].filter((name) => /^(site\/|index\.html|notices\.js)/.test(name));
  const source = early.map((name) => site.get(name)).join();
  const isUsed = ([english]) => english && source.includes(`"${english}"`);
  const words = LANGUAGES.map((it) => [it, Object.fromEntries(catalogue(it).filter(isUsed))]);
  return JSON.stringify(Object.fromEntries(words)).replaceAll("<", "\\u003c");
}

function addPage() {
  for (const path of filesIn(join(data, "web"))) {
    if (!path.endsWith(".ts")) site.set(path, read(data, "web", path));
  }
  site.set("manifest.json", site.get("site/manifest.json"));
  for (const name of ["manifest.json", "service-worker.js"]) site.delete(`site/${name}`);
  for (const size of [192, 512]) {
    const icon = execFileSync("rsvg-convert", [`--width=${size}`], { input: site.get("icon.svg") });
    site.set(`icon-${size}.png`, icon);
  }
  const head = [
    '<meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
    '<link rel="manifest" href="manifest.json">',
    '<link rel="apple-touch-icon" href="icon-192.png">',
    `<script type="application/json" id="site-words">${firstWords()}</script>`,
  ];
  site.set("index.html", replaced(site.get("index.html"), head[0], head.join("\n")));
}

function packedFile(path, bytes, isInCore) {
  const size = bytes.length;
  const pieceBytes = size > MOST_WHOLE_FILE_BYTES ? PIECE_BYTES : size;
  const pieces = [];
  for (let at = 0; !isInCore && at < size; at += pieceBytes) {
    pieces.push(addPart(bytes.subarray(at, at + pieceBytes)));
  }
  const head = isInCore ? size : HEAD_BYTES;
  return { entry: { path, size, head, pieces, pieceBytes }, head: bytes.subarray(0, head) };
}

function addEngine() {
  const games = filesIn(data)
    .filter((path) => !/^(web|words)\//.test(path))
    .map((path) => [path, read(data, path)])
    .map(([path, bytes]) => packedFile(path, bytes, bytes.length <= MOST_CORE_FILE_BYTES));
  const words = LANGUAGES.map((it) => packedFile(`words/${it}.mo`, read(build, `${it}.mo`), true));
  const files = [...games, ...words];
  const release = {
    glue: addPart(read(build, "cli/site/engine.js"), "js"),
    wasm: addPart(gzipSync(read(build, "cli/site/engine.wasm"), { level: 9 })),
    core: addPart(gzipSync(Buffer.concat(files.map(({ head }) => head)), { level: 9 })),
    files: files.map(({ entry }) => entry),
  };
  site.set("release.json", JSON.stringify(release));
  return release;
}

function addServiceWorker(pieces) {
  const source = read(data, "web/site/service-worker.js");
  const id = digest([source, ...site.keys(), ...site.values()].map(digest).join());
  const shell = [...site.keys()].filter((name) => !pieces.includes(name));
  const constant = `const release = ${JSON.stringify({ id, shell, pieces })};`;
  site.set("service-worker.js", replaced(source, /^const release = .*/m, constant));
}

// An unchanged file keeps its date, so that a copy to the host can pass it over.
function write() {
  for (const [name, bytes] of site) {
    const path = join(folder, name);
    if (fs.existsSync(path) && read(path).equals(Buffer.from(bytes))) continue;
    fs.mkdirSync(dirname(path), { recursive: true });
    fs.writeFileSync(path, bytes);
  }
  for (const name of filesIn(folder)) if (!site.has(name)) fs.rmSync(join(folder, name));
}

addPage();
addServiceWorker(addEngine().files.flatMap(({ pieces }) => pieces));
write();
console.log(`The site is in ${folder}/`);
