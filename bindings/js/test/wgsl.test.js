import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as small from "tinct/wgsl";

const shader = readFileSync(new URL("everything.wgsl", import.meta.url), "utf8");

const results = ({ check, transform, reflect, minify, format }) => [
  check(`${shader} const a: u32 = 1.5;`),
  transform(shader, { transforms: ["robustness", "polyfill", "external-texture"] }),
  reflect(shader),
  minify(shader),
  format(shader),
];

test("the smaller module gives what the whole one gives, and both can be imported", async () => {
  const before = results(small);
  assert.throws(() => small.check(Uint32Array.of(0x07230203)), {
    name: "TypeError",
    message: /does not read SPIR-V/,
  });
  const whole = await import("tinct");
  assert.deepEqual(results(whole), before);
  assert.match(whole.compile(shader, "msl", { entryPoint: "place" }).code, /vertex /);
});
