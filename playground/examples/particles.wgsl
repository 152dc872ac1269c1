// Moves sparks under gravity, and counts those that are still alight.
// Try the Changes and Layout tabs.

struct Spark {
    position: vec3f,
    life: f32,
    velocity: vec3f,
    tint: vec2u,
}

struct Frame {
    step: f32,
    wind: mat3x3f,
    bounces: u32,
}

override gravity = -9.8;

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage, read_write> sparks: array<Spark>;
@group(0) @binding(2) var<storage, read_write> alight: array<u32>;

var<workgroup> tally: atomic<u32>;

@compute @workgroup_size(64)
fn advance(@builtin(global_invocation_id) id: vec3u) {
    var spark = sparks[id.x];
    spark.velocity = frame.wind * spark.velocity;
    spark.velocity.y += gravity * frame.step;
    spark.position += spark.velocity * frame.step;
    spark.life = saturate(spark.life - frame.step);
    sparks[id.x] = spark;

    atomicAdd(&tally, u32(spark.life > 0));
    workgroupBarrier();
    if id.x % 64 == 0 {
        alight[id.x / 64] = atomicLoad(&tally);
    }
}
