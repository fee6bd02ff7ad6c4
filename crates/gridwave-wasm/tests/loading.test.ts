// The installed package in a browser, with and without a bundler.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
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

async function check(server: { resolvedUrls: { local: string[] } | null; close(): Promise<void> }) {
  const page = await browser.newPage();
  try {
    await page.goto(server.resolvedUrls?.local[0] ?? "");
    assert.equal(await page.textContent("p"), "7");
  } finally {
    await page.close();
    await server.close();
  }
}

test("a plain module script", async () => {
  writePage(".", "./node_modules/gridwave/dist/index.js");
  // A preview serves files as they are.
  await check(await preview({ logLevel: "warn", build: { outDir: "." }, preview: LOCAL }));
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
