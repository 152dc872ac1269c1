// Declarations that every case can use. The fields of a case are in `src/gpu/case.rs`, and the
// notation for values in `src/gpu/values.rs`.

@group(0) @binding(15) var<storage, read_write> out: array<u32>;
var<private> put_count: u32;

// These append to `out`.
fn put(value: u32) { out[put_count] = value; put_count++; }
fn puti(value: i32) { put(bitcast<u32>(value)); }
fn putf(value: f32) { put(bitcast<u32>(value)); }
fn put2(value: vec2f) { putf(value.x); putf(value.y); }
fn put3(value: vec3f) { put2(value.xy); putf(value.z); }
fn put4(value: vec4f) { put3(value.xyz); putf(value.w); }

// The value itself, but neither Tinct nor the driver can tell.
fn opaque(value: u32) -> u32 { return value + (arrayLength(&out) >> 20); }
fn opaquei(value: i32) -> i32 { return value + i32(opaque(0)); }

// A counter-clockwise triangle that covers the whole target, at depth 0.5.
fn corner(index: u32) -> vec4f {
  return vec4f(array(vec2f(-1, 1), vec2f(-1, -3), vec2f(3, 1))[index % 3], 0.5, 1);
}

@vertex fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return corner(index);
}
