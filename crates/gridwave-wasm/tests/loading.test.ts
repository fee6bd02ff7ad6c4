// The installed package in a browser, a worker and Node, with and without a bundler.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import * as esbuild from "esbuild";
import { build, createServer, preview } from "vite";
import { launch } from "./browser.js";

const browser = await launch();
after(() => browser.close());

const LOCAL = { host: "127.0.0.1", port: 0 };

function writePage(folder: string, specifier: string): void {
  mkdirSync(folder, { recursive: true });
  const script = `import { init, Grid } from "${specifier}";
    await init();
    document.body.innerHTML = "<p>" + Grid.parse("..#.\\n.##.\\n....").distances([0, 0])[3];`;
  writeFileSync(`${folder}/index.html`, `<!doctype html><script type="module">${script}</script>`);
}

interface Server {
  resolvedUrls: { local: string[] } | null;
  close(): Promise<void>;
}

/** Expects the page to show a text, and gives the number of WebAssembly files that it asked for. */
async function check(server: Server, expected = /^7$/): Promise<number> {
  const page = await browser.newPage();
  let modules = 0;
  page.context().on("request", (request) => {
    if (request.url().endsWith(".wasm")) modules++;
  });
  try {
    await page.goto(server.resolvedUrls?.local[0] ?? "");
    assert.match((await page.textContent("p")) ?? "", expected);
    return modules;
  } finally {
    await page.close();
    await server.close();
  }
}

/** A preview serves files as they are. */
const serve = (outDir: string) => preview({ logLevel: "warn", build: { outDir }, preview: LOCAL });

const SEARCH =
  "Grid.fromRows([[0, 0, 1, 0], [0, 1, 1, 0], [0, 0, 0, 0]], { costs: { 0: 1 } }).distances([0, 0])[3]";
const FLOW = SEARCH.replace("distances([0, 0])", "flow([0, 0]).distances()");
const READ = 'Grid.parse("..#.\\n.##.\\n....").distances([0, 0])[3]';

/** Bundles a script that runs `start`, and then gives `answer` or the error to `report`. */
async function bundle(
  outdir: string,
  start: string,
  answer: string,
  report: string,
  options: esbuild.BuildOptions = {},
) {
  const contents = `import { init, initExtras, initMaps, Grid } from "gridwave";
    import whole from "gridwave/gridwave.wasm";
    import search from "gridwave/search.wasm";
    import extras from "gridwave/extras.wasm";
    import maps from "gridwave/maps.wasm";
    (async () => { ${start}; return ${answer}; })().catch(String).then(${report});`;
  await esbuild.build({
    stdin: { contents, resolveDir: "." },
    bundle: true,
    loader: { ".wasm": "file" },
    outdir,
    logLevel: "error",
    ...options,
  });
}

const SHOW =
  '(text) => document.body.append(Object.assign(document.createElement("p"), { textContent: text }))';

test("a plain module script", async () => {
  writePage(".", "./node_modules/gridwave/dist/index.js");
  assert.equal(await check(await serve(".")), 2);
});

test("a page fetches only the modules that it uses", async () => {
  for (const [answer, modules] of [
    [SEARCH, 1],
    [FLOW, 2],
  ] as const) {
    const script = `import { init, Grid } from "./node_modules/gridwave/dist/index.js";
      await init();
      (${SHOW})(${answer});`;
    writeFileSync("index.html", `<!doctype html><script type="module">${script}</script>`);
    assert.equal(await check(await serve(".")), modules);
  }
});

test("esbuild, with each way to give the modules", async () => {
  const ways: [start: string, answer: string, expected: RegExp, modules: number][] = [
    ["await init(whole)", READ, /^7$/, 1],
    ["await init(search)", SEARCH, /^7$/, 1],
    ["await init(whole); await initExtras()", FLOW, /^7$/, 1],
    ["await Promise.all([initExtras(extras), init(search)])", FLOW, /^7$/, 2],
    ["await init(search)", FLOW, /pass the address of gridwave\/extras.wasm to initExtras/, 2],
    ["await init(search); await initMaps(maps)", READ, /^7$/, 2],
    ["await init(search)", READ, /pass the address of gridwave\/maps.wasm to initMaps/, 2],
    ["await init()", SEARCH, /pass the address of gridwave\/gridwave.wasm to init/, 1],
  ];
  for (const [start, answer, expected, modules] of ways) {
    await bundle("esbuilt", start, answer, SHOW, { format: "esm" });
    writeFileSync(
      "esbuilt/index.html",
      '<!doctype html><script type="module" src="stdin.js"></script>',
    );
    assert.equal(await check(await serve("esbuilt"), expected), modules, start);
  }
});

test("a classic worker from esbuild, and a module worker with no bundler", async () => {
  const host = (worker: string) =>
    `<!doctype html><body><script>${worker}.onmessage = ({ data }) => (${SHOW})(data)</script>`;
  await bundle("worker", "await init(whole)", READ, "postMessage", { format: "iife" });
  writeFileSync("worker/index.html", host('new Worker("stdin.js")'));
  await check(await serve("worker"));

  const script = `import { init, Grid } from "./node_modules/gridwave/dist/index.js";
    await init();
    postMessage(${READ});`;
  writeFileSync("worker.js", script);
  writeFileSync("index.html", host('new Worker("worker.js", { type: "module" })'));
  await check(await serve("."));
});

test("Node takes a path or a file's address as a string, and runs a bundle", async () => {
  const node = (...args: string[]) => execFileSync(process.execPath, args, { encoding: "utf8" });
  const path = "node_modules/gridwave/dist/search.wasm";
  for (const source of [path, pathToFileURL(path).href]) {
    const script = `import { init, Grid } from "gridwave";
      await init(${JSON.stringify(source)});
      console.log(String(${READ}));`;
    assert.equal(node("--input-type=module", "--eval", script), "7\n");
  }
  const options = {
    platform: "node",
    target: "node20",
    format: "cjs",
    loader: { ".wasm": "binary" },
    outExtension: { ".js": ".cjs" },
  } as const;
  await bundle("node", "await init(whole)", `String(${READ})`, "console.log", options);
  assert.equal(node("node/stdin.cjs"), "7\n");
});

test("a bundler's build", async () => {
  writePage("bundled", "gridwave");
  await build({ root: "bundled", logLevel: "warn" });
  await check(await preview({ root: "bundled", logLevel: "warn", preview: LOCAL }));
});

test("a bundler's development server", async () => {
  writePage(".", "gridwave");
  const server = await createServer({
    logLevel: "warn",
    server: LOCAL,
    optimizeDeps: { entries: "index.html" },
  });
  await check(await server.listen());
});
