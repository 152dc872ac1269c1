// Turns a picture into its negative.

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var negative: texture_storage_2d<rgba8unorm, write>;

@compute @workgroup_size(8, 8)
fn invert(@builtin(global_invocation_id) id: vec3u) {
    let color = textureLoad(source, id.xy, 0);
    textureStore(negative, id.xy, vec4f(1 - color.rgb, color.a));
}
