#version 450
layout(local_size_x = 4) in;
layout(binding = 1) uniform Numbers { vec4 numbers[32]; };
layout(binding = 3) buffer Results { int results[]; };
uint at;
// Rounded, as the two routes need not agree to the last bit.
void put(float x) { results[at++] = int(floor(x * 16 + 0.37)); }
void put(vec4 v) { put(v.x); put(v.y); put(v.z); put(v.w); }

void main() {
    uint i = gl_LocalInvocationIndex;
    vec4 a = numbers[i], b = numbers[i + 4], c = numbers[i + 8];
    at = 64 * i;
    mat4 m = mat4(a, b, c, numbers[i + 12]) + mat4(40);
    put(inverse(m) * c * 20); put(vec4(inverse(mat3(m)) * a.xyz * 20, 0)); put(vec4(inverse(mat2(m)) * b.xy * 20, 0, 0));
    put(outerProduct(a, b.xyz)[i % 3]); put(a * transpose(m)); put(mod(a, abs(b) + 1.5) - mod(c, -4));
    float whole;
    int exponent;
    put(modf(a.x / 4, whole)); put(whole); put(frexp(b.x + 0.5, exponent)); put(ldexp(a.y, exponent));
    put(reflect(a.x, sign(b.y))); put(faceforward(a.z, b.z, c.z)); put(normalize(a.w + 0.5));
    put(mix(a, b, lessThan(a, c))); put(smoothstep(-20, 20, b)); put(vec4(cross(a.xyz, b.xyz), length(c)));
    put(min(a.x, uintBitsToFloat(0x7f800000)));
}
