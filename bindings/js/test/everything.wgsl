// Something for each field of reflection and of the outputs.

enable f16, dual_source_blending, subgroups, subgroup_size_control;

@id(3) override width = 32u;
override fast = true;
override gain: f32;

struct Scene { turn: mat2x2f, count: atomic<u32>, lights: array<Light, 2>, rest: array<f32> }
struct Light { color: vec3h }
struct Blend {
    @location(0) @blend_src(0) a: vec4f,
    @location(0) @blend_src(1) b: vec4f,
    @builtin(frag_depth, less) depth: f32,
}

@group(0) @binding(0) var<storage, read_write> scene: Scene;
@group(0) @binding(1) var image: texture_2d<f32>;
@group(0) @binding(2) var smoothly: sampler;
@group(0) @binding(3) var canvas: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(4) var video: texture_external;
@group(0) @binding(5) var<storage> raw: buffer;
var<immediate> tint: vec4f;
var<workgroup> tile: array<u32, width>;

@vertex
fn place(@location(0) at: vec4f, @builtin(instance_index) i: u32) -> @builtin(position) vec4f {
    return at * tint * f32(i);
}

@fragment
fn paint(@location(0) uv: vec2f) -> Blend {
    return Blend(textureSample(image, smoothly, uv), textureLoad(video, vec2u()) * tint, uv.x);
}

@compute @workgroup_size(width)
fn fill(@builtin(local_invocation_index) i: u32) {
    tile[i] = u32(fast) + bufferLength(&raw);
    textureStore(canvas, vec2(i), vec4(scene.rest[tile[0]]));
}

@compute @workgroup_size(64) @subgroup_size(32)
fn wave() {}
