// Loads the two WebAssembly modules: the searches at once, and the maps when they are first used.

import loadSearches from "./native.js";
import { initSync as startMaps } from "./native_maps.js";

/** Where a WebAssembly module is, or the module itself. In Node a string may be a file's path. */
export type ModuleSource =
  string | URL | Response | Promise<Response> | BufferSource | WebAssembly.Module;

/** The part of Node that is used. Asking for it at run time keeps it out of a bundler's sight. */
interface Host {
  process?: {
    getBuiltinModule?(name: "node:fs"): { readFileSync(path: URL | string): BufferSource };
  };
}

let loading: Promise<void> | undefined;
let searches: WebAssembly.Module | undefined;
let hasMaps = false;

const searchesFile = () => new URL("./native_bg.wasm", import.meta.url);
const mapsFile = () => new URL("./native_maps_bg.wasm", import.meta.url);

/**
 * Loads the searches. Await it before anything else; later calls do nothing.
 *
 * @param source Only needed if the module is not beside the package's scripts.
 */
export function init(source?: ModuleSource): Promise<void> {
  loading ??= start(source).catch((error: unknown) => {
    loading = undefined;
    throw notLoaded("its WebAssembly", error, "pass the address of gridwave/gridwave.wasm to init");
  });
  return loading;
}

async function start(source: ModuleSource = searchesFile()): Promise<void> {
  const module = await compile(source);
  await loadSearches({ module_or_path: module });
  searches = module;
}

/**
 * Loads what `read`, `Grid.parse` and `generate` need. Otherwise the first such call waits for it.
 *
 * @param source Only needed if the module is not beside the package's scripts.
 */
export async function initMaps(source?: ModuleSource): Promise<void> {
  try {
    if (!hasMaps) startMaps({ module: await compile(source ?? includedMaps() ?? mapsFile()) });
  } catch (error) {
    throw mapsNotLoaded(error);
  }
  hasMaps = true;
}

export function requireReady(): void {
  if (!searches) throw new Error("gridwave is not loaded yet: call `await init()` first");
}

export function requireMaps(): void {
  requireReady();
  try {
    if (!hasMaps)
      startMaps({ module: includedMaps() ?? fromDisk(mapsFile()) ?? fetchNow(mapsFile()) });
  } catch (error) {
    throw mapsNotLoaded(error);
  }
  hasMaps = true;
}

/** `gridwave/gridwave.wasm` carries the second module inside it, for those who serve one file. */
function includedMaps(): ArrayBuffer | undefined {
  return searches && WebAssembly.Module.customSections(searches, "maps")[0];
}

async function compile(source: ModuleSource): Promise<WebAssembly.Module> {
  const isAddress = typeof source === "string" || source instanceof URL;
  const found: unknown = await (isAddress ? (fromDisk(source) ?? fetch(source)) : source);
  if (typeof Response === "function" && found instanceof Response) {
    if (!found.ok) throw new Error(`${found.url} gives status ${found.status}`);
    const canStream = found.headers.get("Content-Type") === "application/wasm";
    return canStream ? WebAssembly.compileStreaming(found) : compile(await found.arrayBuffer());
  }
  return found instanceof WebAssembly.Module ? found : WebAssembly.compile(found as BufferSource);
}

/** The file's bytes, if the address is that of a file and the host has files. */
function fromDisk(address: string | URL): BufferSource | undefined {
  const files = (globalThis as Host).process?.getBuiltinModule?.("node:fs");
  const text = String(address);
  if (/^file:/i.test(text)) return files?.readFileSync(new URL(text));
  // One letter before a colon is a drive.
  return /^[a-z][\w+.-]+:/i.test(text) ? undefined : files?.readFileSync(text);
}

/** A call that returns no promise can only wait like this, and then gets bytes only as text. */
function fetchNow(address: URL): BufferSource {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status >= 400) throw new Error(`${address} gives status ${request.status}`);
  return Uint8Array.from(request.responseText, (byte) => byte.charCodeAt(0));
}

function mapsNotLoaded(cause: unknown): Error {
  const advice = "pass the address of gridwave/maps.wasm to initMaps, and await that first";
  return notLoaded("its readers and generators", cause, advice);
}

function notLoaded(what: string, cause: unknown, advice: string): Error {
  return new Error(`gridwave could not load ${what} (${cause}); ${advice}`, { cause });
}
