import assert from "node:assert/strict";
import { test } from "node:test";
import { check, compile, format, minify, reflect, ShaderError, transform } from "tinct";

const SHADER = `
override scale = 2u;
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@compute @workgroup_size(8) fn main(@builtin(global_invocation_id) id: vec3u) {
  data[id.x] *= scale;
}
@fragment fn paint() -> @location(0) vec4f { return vec4f(1); }`;

const MAIN = { entryPoint: "main" };

test("check lists the entry points", () => {
  const entryPoints = [
    { name: "main", stage: "compute" },
    { name: "paint", stage: "fragment" },
  ];
  assert.deepEqual(check(SHADER), { ok: true, diagnostics: [], entryPoints });
  assert.deepEqual(check(""), { ok: true, diagnostics: [], entryPoints: [] });
});

test("check gives warnings, and errors, without throwing", () => {
  const warned = check("diagnostic(off, unknown);");
  assert.deepEqual([warned.ok, warned.diagnostics[0].severity], [true, "warning"]);
  const wrong = check("const a: u32 = 1.5;");
  assert.deepEqual([wrong.ok, wrong.diagnostics[0].code], [false, "type-mismatch"]);
});

test("positions index JavaScript's strings", () => {
  const source = "// \ud800 é\r\n/* 🎨 */ const color = 1; const 𐐀 = colour;";
  const [{ range, fix }] = check(source).diagnostics;
  assert.equal(source.slice(range.start.offset, range.end.offset), "colour");
  assert.deepEqual([range.start.line, range.start.column], [2, 38]);
  const { start, end } = fix.range;
  assert.ok(check(source.slice(0, start.offset) + fix.replacement + source.slice(end.offset)).ok);
});

test("each target takes the options", () => {
  for (const target of ["hlsl", "hlsl-fxc", "msl", "glsl", "wgsl"]) {
    assert.match(compile(SHADER, target, { ...MAIN, overrides: { scale: 77 } }).code, /77u/);
    assert.doesNotMatch(compile(SHADER, target, MAIN).code, /77u/);
  }
  const spirv = compile(SHADER, "spirv", { ...MAIN, spirv: { version: "1.5" } });
  assert.deepEqual([...spirv.code.subarray(0, 2)], [0x07230203, 0x10500]);
  assert.deepEqual(spirv.interface.workgroupSize, [8, 1, 1]);
  const msl = { argumentBuffers: true, argumentBufferSlots: { 0: 9 } };
  assert.match(compile(SHADER, "msl", { ...MAIN, msl }).code, /\[\[buffer\(9\)\]\]/);
});

test("the same source is checked again for other features", () => {
  const verdicts = [{}, { features: { extensions: [] } }, {}].map(
    (it) => check("enable f16;", it).ok,
  );
  assert.deepEqual(verdicts, [true, false, true]);
});

test("transform gives WGSL, and what the host must supply", () => {
  const done = transform(SHADER, {
    transforms: ["robustness", { "array-length-from-uniform": { group: 2, binding: 0 } }],
  });
  assert.deepEqual(done.applied, ["robustness", "array-length-from-uniform"]);
  assert.deepEqual(done.hostValues[0].buffer, { group: 2, binding: 0 });
  assert.match(done.code, /override scale.*@group\(2\) @binding\(0\).*min\(/s);
  const fixed = transform(SHADER, {
    transforms: ["substitute-overrides"],
    overrides: { scale: 77 },
  });
  assert.match(fixed.code, /77u/);
});

test("reflect, minify and format", () => {
  const { entry } = reflect(SHADER).entryPoints[0].resources[0];
  assert.deepEqual(entry, {
    binding: 0,
    visibility: 4,
    buffer: { type: "storage", minBindingSize: 4 },
  });
  const { code } = minify(SHADER);
  assert.ok(check(code).ok && code.includes("fn paint(") && !code.includes("data"));
  assert.equal(format("const π=3; // 🥧"), "const π = 3; // 🥧\n");
  assert.match(format("const a = vec2(1111, 2222);", { lineWidth: 20 }), /\(\n/);
});

test("bytes are read as editors save them, and a string as WebGPU reads it", () => {
  const saved = `\ufeff${SHADER.replaceAll("\n", "\r\n")}`;
  const utf16 = Buffer.from(saved, "utf16le");
  const latin1 = Buffer.from(`// café${SHADER}`, "latin1");
  for (const bytes of [Buffer.from(saved), utf16, Buffer.from(utf16).swap16(), latin1]) {
    assert.deepEqual(compile(bytes, "msl", MAIN), compile(SHADER, "msl", MAIN));
  }
  assert.match(check(saved).diagnostics[0].message, /byte order mark/);
});

test("a rejected shader is a ShaderError", () => {
  assert.throws(
    () => compile("const a: u32 = 1.5;", "msl"),
    (error) =>
      error instanceof ShaderError &&
      error.message.startsWith("1:16: error: ") &&
      error.diagnostics[0].range.start.offset === 15,
  );
  assert.throws(() => compile(SHADER, "msl"), { name: "ShaderError", message: /several entry/ });
  assert.throws(() => compile(SHADER, "msl", { entryPoint: "main\0" }), ShaderError);
  assert.throws(() => reflect(SHADER, { overrides: { size: 1 } }), ShaderError);
  assert.throws(() => format("fn ("), ShaderError);
});

test("a bad argument is a TypeError", () => {
  for (const [call, message] of [
    [() => check(undefined), /must be a string/],
    [() => check(SHADER, { fast: true }), /unknown field `fast`$/],
    [() => compile(SHADER, "metal"), /no target `metal`/],
    [() => compile(SHADER), /`target`/],
    [() => compile(SHADER, "msl", { overrides: { scale: NaN } }), /must be a number/],
    [() => compile(SHADER, "msl", { overrides: new Map([["scale", 1]]) }), /plain/],
    [() => transform(SHADER, { transforms: ["robustnes"] }), /did you mean `robustness`/],
    [() => format(SHADER, { lineWidth: 70_000 }), /lineWidth/],
  ]) {
    assert.throws(call, { name: "TypeError", message });
  }
  assert.ok(check(SHADER).ok);
});

test("options may be left out, but are otherwise an object", () => {
  const toWgsl = (shader, options) => compile(shader, "wgsl", options);
  for (const call of [check, toWgsl, transform, reflect, minify, format]) {
    assert.deepEqual(call(SHADER), call(SHADER, {}));
    for (const options of [null, "main", []]) {
      assert.throws(() => call(SHADER, options), new TypeError("the options must be an object"));
    }
  }
});

test("SPIR-V is read from words or bytes", () => {
  const words = compile(SHADER, "spirv", MAIN).code;
  const unaligned = Buffer.concat([Buffer.of(0), Buffer.from(words.buffer)]).subarray(1);
  for (const shader of [words, unaligned, Buffer.from(unaligned).swap32()]) {
    assert.match(compile(shader, "wgsl").code, /@workgroup_size\(8\)/);
  }
  assert.ok(check(words).ok);
  assert.ok(!check(words.fill(0, 5)).ok);
  assert.ok(!check(unaligned.subarray(0, -1)).ok);
});
