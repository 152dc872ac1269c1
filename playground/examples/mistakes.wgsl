// Three common mistakes. Point at each, and take the fix that is offered.

struct Light {
    color: vec3f,
    reach: f32,
}

fn glow(light: Light) -> vec3f {
    return light.colour;
}

fn blur(radius: f32, taps: u32) -> f32 {
    return radius * taps;
}

fn dimmed(light: Light) -> f32 {
    let reach = light.reach;
    reach *= 0.5;
    return reach;
}
