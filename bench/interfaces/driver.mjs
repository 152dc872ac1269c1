// node driver.mjs TASK PASSES FILE...: prints each shader's best time, in nanoseconds.

import { readFileSync } from "node:fs";
import { check, compile } from "../../bindings/js/dist/entries/node.js";

const [task, passes, ...files] = process.argv.slice(2);
const target = /** @type {import("../../bindings/js/dist/api.js").Target} */ (task);
const sources = files.map((file) => readFileSync(file, "utf8"));
const best = sources.map(() => Infinity);

for (let pass = 0; pass < Number(passes); pass++) {
  for (const [index, source] of sources.entries()) {
    const start = performance.now();
    const { entryPoints } = check(source);
    for (const { name } of task === "check" ? [] : entryPoints) {
      compile(source, target, { entryPoint: name });
    }
    best[index] = Math.min(best[index], (performance.now() - start) * 1e6);
  }
}
console.log(best.join("\n"));
