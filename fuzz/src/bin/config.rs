//! Any bytes as a `--config` file, for a shader that has something for every setting to act on.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};

const SHADER: &str = "
enable f16;
requires immediate_address_space;
override size = 4u;
@id(7) override scale: f32 = 1;
struct Lists { count: atomic<u32>, items: array<vec3f> }
@group(0) @binding(0) var<storage, read_write> lists: Lists;
@group(0) @binding(1) var<uniform> frame: mat3x2f;
@group(1) @binding(0) var video: texture_external;
@group(1) @binding(1) var smooth_sampler: sampler;
var<immediate> tint: vec4f;
var<workgroup> tile: array<u32, size>;

@vertex fn vs(@location(0) a: vec4f, @location(1) b: u32, @builtin(vertex_index) v: u32,
              @builtin(instance_index) i: u32) -> @builtin(position) vec4f {
    return a * scale * frame[b + v + i].x;
}
@fragment fn fs(@builtin(position) at: vec4f) -> @builtin(frag_depth) f32 {
    if at.x > tint.x { discard; }
    return textureSampleBaseClampToEdge(video, smooth_sampler, at.xy).x;
}
@compute @workgroup_size(size) fn cs(@builtin(num_workgroups) n: vec3u) {
    while tile[n.x] < arrayLength(&lists.items) { tile[n.y] += atomicAdd(&lists.count, 1) / n.z; }
    lists.items[n.x] = saturate(tint.xyz);
}";

fuzz_target!(init: fuzz::start(), |config: &[u8]| {
    // Most changes make a file that is refused, and that is a right answer.
    fuzz::attempt(config, || _ = fuzz::compile(SHADER, config, |_| ()));
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    fuzz::mutate(data, size, max_size, seed)
});
