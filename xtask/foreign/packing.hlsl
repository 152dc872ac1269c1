struct Particle { float mass; float3 position; float2x3 frame; };
StructuredBuffer<uint> noise : register(t0);
cbuffer Numbers : register(b1) {
    float scale;
    float3 direction;
    float4x4 transform;
    row_major float3x2 rows;
    float weights[4];
    float4 last;
};
RWStructuredBuffer<Particle> particles : register(u2);
RWByteAddressBuffer results : register(u3);

[numthreads(4, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
    Particle p = particles[id.x];
    p.position += direction * scale + mul(transform, last).xyz;
    p.frame[id.x % 2] = mul(rows, float2(weights[id.x], 2));
    p.mass = direction[noise[id.x] % 3];
    particles[id.x + 4] = p;
    particles[id.x].frame[1][id.x % 3] = transform[id.x][2];
    results.Store4(16 * id.x, asuint(transform[id.x]));
    results.Store(64 + 4 * id.x, asuint(fmod(p.mass, 3)));
}
