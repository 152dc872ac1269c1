#version 450
layout(local_size_x = 8) in;
layout(constant_id = 3) const int BASE = 5;
const int TWICE = BASE * 2 + 1;
layout(binding = 0) readonly buffer Noise { uint noise[]; };
layout(binding = 3) buffer Results { uint results[]; };
uint at;
void put(uint x) { results[at++] = x; }

void main() {
    uint i = gl_LocalInvocationIndex, a = noise[i], b = noise[i + 8], high, low;
    int s = int(a), t = int(b), signedHigh, signedLow;
    at = 28 * i;
    put(s / (t % 1000 | 1)); put(a / (b >> 20 | 1)); put(abs(s) % 7); put(abs(s) % (abs(t) % 90 + 1));
    put(s >> (b & 31)); put(a >> (t & 31)); put(min(s, t)); put(max(a, b)); put(clamp(s, -5, 1 << 30));
    put(findMSB(s)); put(findMSB(a >> i)); put(findLSB(a)); put(bitCount(s)); put(bitfieldReverse(a));
    put(bitfieldExtract(s, int(i), 9)); put(bitfieldInsert(a, b, 4, int(i)));
    put(uaddCarry(a, b, high)); put(high); put(usubBorrow(a, b, high) + high);
    umulExtended(a, b, high, low); put(high); put(low);
    imulExtended(s, t, signedHigh, signedLow); put(signedHigh);
    put(sign(s) * TWICE + -t); put(s < t ? 1 : a < b ? 2 : 3); put(noise.length());
    uvec4 v = uvec4(a, b, i, 4);
    v[b % 4] = 9;
    v.zx = v.yw;
    put(v[a % 4]); put(packUnorm4x8(unpackUnorm4x8(a).wzyx));
    put(uint(isnan(uintBitsToFloat(a | 0x7f000000))) + 2 * uint(isinf(uintBitsToFloat(0x7f800000 >> (i & 1)))));
}
