import load from "./native.js";

/** Where the WebAssembly module is, or the module itself. */
export type ModuleSource =
  string | URL | Response | Promise<Response> | BufferSource | WebAssembly.Module;

/** The part of Node that is used. Asking for it at run time keeps it out of a bundler's sight. */
interface Host {
  process?: { getBuiltinModule?(name: "node:fs"): { readFileSync(url: URL): BufferSource } };
}

let loading: Promise<void> | undefined;
let isReady = false;

/**
 * Loads the WebAssembly module. Await it before anything else; later calls do nothing.
 *
 * @param source Only needed if the module is not beside the package's scripts.
 */
export function init(source?: ModuleSource): Promise<void> {
  loading ??= start(source).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function start(
  source: ModuleSource = new URL("./native_bg.wasm", import.meta.url),
): Promise<void> {
  const files = (globalThis as Host).process?.getBuiltinModule?.("node:fs");
  const isFile = source instanceof URL && source.protocol === "file:";
  await load({ module_or_path: isFile && files ? files.readFileSync(source as URL) : source });
  isReady = true;
}

export function requireReady(): void {
  if (!isReady) throw new Error("gridwave is not loaded yet: call `await init()` first");
}
