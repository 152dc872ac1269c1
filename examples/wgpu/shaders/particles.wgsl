// Moves particles on by one step. naga 31 refuses this shader, for its assignments to swizzles and
// its pointer to storage as a parameter.

struct Particle {
    position: vec3f,
    velocity: vec3f,
    bounces: u32,
}

struct World {
    step: f32,
    wind: vec2f,
}

@group(0) @binding(0) var<uniform> world: World;
@group(0) @binding(1) var<storage, read_write> particles: array<Particle>;

fn bounce(particle: ptr<storage, Particle, read_write>) {
    particle.position.y *= -1;
    particle.velocity.y *= -1;
    particle.bounces++;
}

@compute @workgroup_size(64)
fn advance(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&particles) {
        return;
    }
    let particle = &particles[id.x];
    particle.velocity.xz += world.wind * world.step;
    particle.position += particle.velocity * world.step;
    if particle.position.y < 0 {
        bounce(particle);
    }
}
