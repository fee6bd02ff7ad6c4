// Loads the WebAssembly modules: the first at once, and the others when they are first used.

import loadSearch, { useExports } from "./native.js";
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

/** A module that is loaded when it is first used, unless it was asked for before. */
interface Part {
  name: "extras" | "maps";
  /** For errors: what it holds, and the function that loads it. */
  holds: string;
  loader: string;
  file(): URL;
  start(module: WebAssembly.Module): void;
  isLoaded: boolean;
}

let loading: Promise<void> | undefined;
let search: WebAssembly.Module | undefined;
/** What the package can call, from the first module and then from the extras. */
const functions: WebAssembly.Exports = {};

const searchFile = () => new URL("./search.wasm", import.meta.url);

const extras: Part = {
  name: "extras",
  holds: "its other searches",
  loader: "initExtras",
  file: () => new URL("./extras.wasm", import.meta.url),
  start: (module) =>
    Object.assign(functions, new WebAssembly.Instance(module, { core: functions }).exports),
  isLoaded: false,
};

const maps: Part = {
  name: "maps",
  holds: "its readers and generators",
  loader: "initMaps",
  file: () => new URL("./maps.wasm", import.meta.url),
  start: (module) => startMaps({ module }),
  isLoaded: false,
};

/**
 * Loads grids, tile maps, distances and paths. Await it before anything else; later calls do nothing.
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

async function start(source: ModuleSource = searchFile()): Promise<void> {
  const module = await compile(source);
  Object.assign(functions, await loadSearch({ module_or_path: module }));
  search = module;
  // Only `gridwave.wasm` carries the maps, and it has the extras' functions as its own.
  extras.isLoaded = included(maps) !== undefined;
  // A call of a function that is not there yet falls through to this.
  const later = new Proxy(
    {},
    {
      get: (_, name: string) => {
        loadNow(extras);
        return Object.getOwnPropertyDescriptor(functions, name)?.value;
      },
    },
  );
  useExports(Object.setPrototypeOf(functions, later));
}

/**
 * Loads all other searches, such as flows, races and fleets. Otherwise the first such call waits
 * for them. Call {@link init} first.
 *
 * @param source Only needed if the module is not beside the package's scripts.
 */
export async function initExtras(source?: ModuleSource): Promise<void> {
  await firstModule();
  requireReady();
  await load(extras, source);
}

/**
 * Loads what `read`, `Grid.parse` and `generate` need. Otherwise the first such call waits for it.
 *
 * @param source Only needed if the module is not beside the package's scripts.
 */
export async function initMaps(source?: ModuleSource): Promise<void> {
  await firstModule();
  await load(maps, source);
}

/** Waits for `init`, even if that comes later in the same `Promise.all`. */
function firstModule(): Promise<void> {
  return Promise.resolve().then(() => loading);
}

export function requireReady(): void {
  if (!search) throw new Error("gridwave is not loaded yet: call `await init()` first");
}

export function requireMaps(): void {
  requireReady();
  loadNow(maps);
}

async function load(part: Part, source?: ModuleSource): Promise<void> {
  if (part.isLoaded) return;
  let module: WebAssembly.Module;
  try {
    module = await compile(source ?? included(part) ?? part.file());
  } catch (error) {
    throw partNotLoaded(part, error);
  }
  loadNow(part, module);
}

function loadNow(part: Part, module?: WebAssembly.Module): void {
  if (part.isLoaded) return;
  try {
    const bytes = () => included(part) ?? fromDisk(part.file()) ?? fetchNow(part.file());
    part.start(module ?? new WebAssembly.Module(bytes()));
  } catch (error) {
    throw partNotLoaded(part, error);
  }
  part.isLoaded = true;
}

/** The bytes of a module that the first one carries inside it, for those who serve one file. */
function included(part: Part): ArrayBuffer | undefined {
  return search && WebAssembly.Module.customSections(search, part.name)[0];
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

function partNotLoaded({ name, holds, loader }: Part, cause: unknown): Error {
  const advice = `pass the address of gridwave/${name}.wasm to ${loader}, and await that first`;
  return notLoaded(holds, cause, advice);
}

function notLoaded(what: string, cause: unknown, advice: string): Error {
  return new Error(`gridwave could not load ${what} (${cause}); ${advice}`, { cause });
}
