// A textured mesh under a few point lights, with cut-out transparency.

struct Light {
    position: vec3f,
    range: f32,
    color: vec3f,
}

struct Scene {
    view_projection: mat4x4f,
    lights: array<Light, 4>,
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
}

override alpha_cutoff = 0.5;

@group(0) @binding(0) var<uniform> scene: Scene;
@group(1) @binding(0) var albedo: texture_2d<f32>;
@group(1) @binding(1) var smoothly: sampler;

@vertex
fn project(
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
) -> Surface {
    return Surface(scene.view_projection * vec4f(position, 1), position, normal, uv);
}

fn irradiance(light: Light, position: vec3f, normal: vec3f) -> vec3f {
    let toward = light.position - position;
    let falloff = 1 - smoothstep(0, light.range, length(toward));
    return light.color * falloff * max(dot(normal, normalize(toward)), 0);
}

@fragment
fn shade(surface: Surface) -> @location(0) vec4f {
    let base = textureSample(albedo, smoothly, surface.uv);
    if base.a < alpha_cutoff {
        discard;
    }
    var light = vec3f(0.03);
    for (var i = 0; i < 4; i++) {
        light += irradiance(scene.lights[i], surface.position, normalize(surface.normal));
    }
    return vec4f(base.rgb * light, 1);
}
