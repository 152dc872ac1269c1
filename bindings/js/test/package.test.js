// The package as a user gets it: packed, and installed in an empty folder.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { check, compile, reflect, transform } from "tinct";

const MOST_GZIPPED_BYTES = { "tinct.wasm": 1_080_000, "tinct-wgsl.wasm": 640_000 };

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "tinct-"));

function run(program, ...words) {
  const { status, stdout, stderr } = spawnSync(program, words, { cwd: folder, encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
  return stdout.trim();
}

function typeCheck(name, text) {
  writeFileSync(join(folder, name), text);
  const settings = ["--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext"];
  run(here("../node_modules/.bin/tsc"), ...settings, "--lib", "es2022,dom", name);
}

before(() => {
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  const tarball = run("npm", "pack", "--ignore-scripts", here(".."));
  run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${tarball}`);
});

after(() => rmSync(folder, { recursive: true }));

test("the manual's example runs, and has the right types", () => {
  const [, example] = readFileSync(here("../../../docs/javascript.md"), "utf8").match(
    /```js\n(.*?)```/s,
  );
  typeCheck("example.ts", example);
  copyFileSync(join(folder, "example.ts"), join(folder, "example.js"));
  assert.match(run(process.execPath, "example.js"), /kernel void/);
});

test("the modules keep to their sizes", () => {
  for (const [name, most] of Object.entries(MOST_GZIPPED_BYTES)) {
    const module = readFileSync(join(folder, "node_modules/tinct/dist/entries", name));
    const { length } = gzipSync(module, { level: 9 });
    assert.ok(length <= most, `${name} takes ${length} bytes`);
  }
});

// A Rust test sees to it that the sample has every option. A literal may have no key that its type lacks.
test("the types have every option, and no other", () => {
  typeCheck(
    "options.ts",
    `import type { Options } from "tinct";
    type Whole<T> = { [K in keyof T]-?: Whole<T[K]> };
    (${readFileSync(here("every-option.json"), "utf8")}) satisfies Whole<Options>;`,
  );
});

test("the types have every field of the results, and no other", () => {
  const shader = readFileSync(here("everything.wgsl"));
  const attributes = [{ format: "float32", offset: 0, shaderLocation: 0 }];
  const transforms = [
    { "vertex-pulling": { group: 1, buffers: [{ arrayStride: 4, attributes }] } },
    { "first-index-offset": { spare: true } },
    "external-texture",
    "rename",
  ];
  const results = [
    ["Checked", check(shader)],
    ["Checked", check("fn f(a: f32, b: u32) { let color = a * b; _ = colour; }")],
    ["Reflection", reflect(shader)],
    ["Transformed", transform(shader, { transforms })],
  ];
  for (const target of ["spirv", "hlsl", "hlsl-fxc", "msl", "glsl", "wgsl"]) {
    for (const entryPoint of target === "hlsl-fxc"
      ? ["place", "paint"]
      : ["place", "paint", "fill"]) {
      const options = { entryPoint, msl: { argumentBuffers: true }, glsl: { version: "460" } };
      results.push([`Outputs["${target}"]`, compile(shader, target, options)]);
    }
  }
  const spell = (value) =>
    JSON.stringify(value, (_, it) => (it instanceof Uint32Array ? "WORDS" : it), 1).replace(
      '"WORDS"',
      "new Uint32Array()",
    );
  const lines = results.map(([type, value]) => `(${spell(value)}) satisfies tinct.${type};`);
  typeCheck("results.ts", `import type * as tinct from "tinct";\n${lines.join("\n")}`);
});

test("a reflected layout entry is WebGPU's", () => {
  const webgpu = here("../node_modules/@webgpu/types/dist/index.d.ts");
  typeCheck(
    "webgpu.ts",
    `/// <reference path=${JSON.stringify(webgpu)} />
    declare const entry: import("tinct").LayoutEntry;
    entry satisfies GPUBindGroupLayoutEntry;`,
  );
});
