import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

export default defineConfig({
  resolve: { alias: { gridwave: fileURLToPath(new URL("../dist/index.js", import.meta.url)) } },
  // A classic script has no `import.meta`, and the module's address below does not need one.
  define: { "import.meta.url": "document.baseURI" },
  build: {
    outDir: "../../../target/web",
    emptyOutDir: true,
    // One classic script with the WebAssembly module inside it, since a browser loads neither
    // modules nor WebAssembly files for a page that is opened straight from the disk.
    lib: { entry: "main.ts", formats: ["iife"], name: "page", fileName: () => "page.js" },
  },
});
