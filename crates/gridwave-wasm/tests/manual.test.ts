// Runs the manual's examples. A comment after `console.log` is the value that it must print.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const pages = [
  "node_modules/gridwave/README.md",
  `${process.env.GRIDWAVE_ROOT}/docs/javascript.md`,
];

for (const page of pages) {
  test(`the examples in ${page.split("/").at(-1)}`, async () => {
    const examples = [...readFileSync(page, "utf8").matchAll(/```js\n(.*?)```/gs)];
    assert.ok(examples.length > 0);
    for (const [, example] of examples) {
      const checked = example
        .replace('"gridwave"', JSON.stringify(import.meta.resolve("gridwave")))
        .replaceAll(/console\.log\((.*)\); \/\/ (.*)/g, "deepEqual($1, $2);");
      const module = `import { deepEqual } from "node:assert/strict";\n${checked}`;
      await import(`data:text/javascript,${encodeURIComponent(module)}`);
    }
  });
}
