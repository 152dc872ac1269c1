StructuredBuffer<uint> noise : register(t0);
RWStructuredBuffer<int> results : register(u3);
groupshared int least;
groupshared uint values[16];

int search(uint x) {
    for (int i = 0; i < 8; i++) {
        for (int j = 0; j < 8; j++) {
            switch ((x >> (i + j)) & 7) {
                case 0: return i * 8 + j;
                case 1: x += 3;
                case 2: x ^= 0x55; break;
                case 3: continue;
                default: if (j == 5) return -i; break;
            }
            if (x % 7 == 0) break;
        }
    }
    return 1000;
}

[numthreads(16, 1, 1)]
void main(uint i : SV_GroupIndex, uint3 group : SV_GroupID) {
    if (i == 0) least = 0;
    values[i] = noise[i];
    GroupMemoryBarrierWithGroupSync();
    InterlockedMin(least, search(values[15 - i]));
    if (group.x == 0) GroupMemoryBarrierWithGroupSync();
    int table[4] = { 4, -3, 2, -1 };
    table[noise[i] % 4] += firstbithigh(noise[i] >> i);
    results[2 * i] = search(noise[i]) + least * 10000;
    results[2 * i + 1] = table[i % 4] * ((int)noise[i] % 100) + countbits(noise[i]);
}
