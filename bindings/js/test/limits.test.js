import assert from "node:assert/strict";
import { test } from "node:test";
import { check, compile, format, reflect, transform } from "tinct";

const instances = [];
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(module) {
    super(module);
    instances.push(this);
  }
};

const nest = (open, core, close, depth) => open.repeat(depth) + core + close.repeat(depth);
const main = (body) => `
  @group(0) @binding(0) var<storage, read_write> a: array<i32>;
  @compute @workgroup_size(1) fn main() { ${body} }`;

function structs(depth) {
  const chain = Array.from({ length: depth }, (_, i) => `struct S${i + 1} { m: S${i} }`);
  return `alias S0 = i32; ${chain.join("")} @group(0) @binding(1) var<storage, read_write> s: S${depth};
    var<workgroup> w: S${depth}; ${main("let copy = s; w = copy; s = w;")}`;
}

const DEEP = {
  calls: [(depth) => main(`a[0] = ${nest("abs(", "a[1]", ")", depth)};`), 500],
  indices: [(depth) => main(`a[0] = ${nest("a[", "0", "]", depth)};`), 500],
  conditions: [(depth) => main(`if ${nest("a[0] > 0 && (", "true", ")", depth)} {}`), 500],
  blocks: [
    (depth) => main(nest("if a[0] > 0 {", `a[0] = ${nest("-(", "a[1]", ")", 500)};`, "}", depth)),
    127,
  ],
  structs: [structs, 254],
};

// First, while the memory has none to spare.
test("calls leave no memory behind, even those that fail", () => {
  const work = (count) => {
    for (let i = 0; i < count; i++) {
      const source = `diagnostic(off, unknown); override o = 1; ${main(`a[${i}] = o;`)}`;
      const options = { overrides: { o: i } };
      check(source);
      compile(source, i % 2 ? "spirv" : "msl", options);
      reflect(transform(source, options).code);
      format(source);
      assert.throws(() => compile(source, "msl", { entryPoint: "absent" }));
      assert.throws(() => check(source, { fast: i }));
      assert.ok(!check(`${source}}`).ok);
    }
    return instances.at(-1).exports.memory.buffer.byteLength;
  };
  const settled = work(200);
  assert.equal(work(3000), settled);
});

for (const [name, [shader, most]] of Object.entries(DEEP)) {
  test(`${name} as deep as the limits allow fit the stack, and deeper ones are refused`, () => {
    const source = shader(most);
    for (const target of ["spirv", "hlsl", "msl", "glsl", "wgsl"]) {
      assert.ok(compile(source, target).code.length > most);
    }
    assert.ok(transform(source, { transforms: ["robustness", "polyfill"] }).code.length > most);
    assert.equal(reflect(source).entryPoints.length, 1);
    assert.ok(check(format(source)).ok);
    assert.ok(check(shader(20_000)).diagnostics.some(({ code }) => code === "limit-exceeded"));
  });
}

test("a source past the limit is refused", () => {
  for (const source of [" ".repeat(2 ** 26 + 1), "€".repeat(2 ** 25)]) {
    assert.equal(check(source).diagnostics[0].code, "limit-exceeded");
  }
});

test("after a call is cut short, the next gets a new instance", () => {
  const before = instances.length;
  const cut = () => {
    throw new RangeError("Maximum call stack size exceeded");
  };
  assert.throws(() => check("", { toJSON: cut }), RangeError);
  assert.ok(check(main("")).ok);
  assert.equal(instances.length, before + 1);
});
