// Draws a frame of video as a ring of ripples. Try the switches.

struct Ripples {
    count: u32,
    phases: array<f32>,
}

struct Pixel {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32,
}

@group(0) @binding(0) var video: texture_external;
@group(0) @binding(1) var smoothly: sampler;
@group(0) @binding(2) var<storage> ripples: Ripples;

@vertex
fn place(@location(0) corner: vec2f, @builtin(instance_index) layer: u32) -> @builtin(position) vec4f {
    return vec4f(corner, f32(layer) / 8, 1);
}

@fragment
fn ripple(@builtin(position) at: vec4f) -> Pixel {
    var radius = length(at.xy);
    var index = 0u;
    while radius > 40 {
        radius -= 40 + sin(ripples.phases[index % ripples.count]);
        index++;
    }
    let color = textureSampleBaseClampToEdge(video, smoothly, normalize(at.xy) * radius / 40);
    return Pixel(color, at.z + radius / 1000);
}
