enable f16;

struct Light { position: vec3f, range: f32, color: vec3f }

struct Shapes {
    flag: u32,
    points: array<vec3f, 3>,
    basis: mat3x3f,
    flat: mat3x2f,
    lights: array<Light, 2>,
    grid: array<array<vec3i, 2>, 2>,
}

struct Halves { one: f16, three: vec3h, basis: mat2x3h, many: array<vec3h, 2>, last: f16 }

struct Spaced { @size(1001) small: f32, @align(256) far: atomic<i32>, long: array<u32, 60000> }

struct Cloud { count: atomic<u32>, points: array<vec3f> }

struct Samples { rate: f32, gain: f16, values: array<f16> }

struct OnlyTail { lights: array<Light> }

struct Private { done: bool }

struct HoldsPrivate { inner: Private }

override width = 8;
override depth: u32;

@group(0) @binding(1) var<uniform> shapes: Shapes;
@group(2) @binding(3) var<storage> normals: array<vec3f>;
@group(2) @binding(4) var picture: texture_2d<f32>;
var<immediate> sun: Light;

@compute @workgroup_size(width, 2)
fn fillAll() {
    _ = shapes.flag;
    _ = normals[0];
    _ = picture;
    _ = sun;
}

@compute @workgroup_size(depth)
fn waits() {}
