#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_KHR_shader_subgroup_shuffle : require
layout(local_size_x_id = 1, local_size_x = 16) in;
struct Tally { uint count; int least; };
layout(binding = 0) readonly buffer Noise { uint noise[]; };
layout(binding = 3) buffer Results { Tally total; Tally copy; uvec2 lanes; uint results[]; };
shared uint values[16], rounds, bins[6];
shared Tally tally;

void sync() { if (gl_WorkGroupID.x == 0) barrier(); }

void main() {
    uint i = gl_LocalInvocationID.x;
    values[i] = noise[i] % 100;
    if (i == 0) { rounds = 3; tally = Tally(0, 0); bins = uint[6](1, 2, 3, 4, 5, 6); }
    barrier();
    uint count = rounds, next = values[(i + 1) % 16];
    barrier();
    for (uint round = 0; round < count; round++) {
        uint other = values[i ^ (1 << round)];
        barrier();
        values[i] += other;
        memoryBarrierShared();
        barrier();
    }
    atomicAdd(tally.count, i); atomicMin(tally.least, int(noise[i])); atomicOr(bins[i % 6], 16 << i);
    atomicAdd(lanes.y, i);
    sync();
    uint seen[6] = bins;
    if (i == 0) { total = tally; atomicCompSwap(total.count, 120, 7); atomicCompSwap(total.count, 120, 9); copy = total; }
    results[3 * i] = values[i] + next * 1000;
    results[3 * i + 1] = seen[i % 6];
    results[3 * i + 2] = subgroupInclusiveAdd(i) + subgroupShuffleXor(i, 1) * 100 + uint(subgroupAllEqual(i < 99));
}
