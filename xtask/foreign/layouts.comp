#version 450
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 1) in;
struct Inner { float a; mat2 m; float b[2]; };
struct Tight { vec3 v; float f; vec2 w; };
layout(binding = 0) readonly buffer Noise { uint noise[]; };
layout(std140, binding = 1) uniform Numbers {
    layout(offset = 16) float first;
    float spread[6];
    layout(row_major) mat3x2 wide;
    mat2 small[2];
    layout(row_major) Inner inner;
    layout(row_major) mat4 square;
} u;
layout(std430, binding = 2) buffer Memory {
    layout(row_major) mat2x3 tall;
    layout(offset = 64) Inner inner;
    layout(row_major) mat2 many[6];
    layout(offset = 256) vec3 last;
} s;
layout(scalar, binding = 3) buffer Results { float head; vec3 v; mat3 m; Tight tight[3]; vec3 list[5]; float results[]; };
layout(push_constant) uniform Push { layout(offset = 8) vec2 p; layout(row_major) mat2 q; };

void main() {
    uint one = noise[0] | 1, two = one;
    one &= 1; two = one + 1;
    results[0] = u.first + u.spread[two] + 100 * u.wide[two][one];
    results[1] = dot(u.wide[one], u.small[one][one]) + (u.square * vec4(1, 2, 3, 4))[two];
    results[2] = dot(q * p, q[one]);
    float copy[6] = u.spread;
    results[3] = copy[two + two] + results.length();
    s.inner = u.inner;
    s.tall[one] = u.square[two].xyz;
    s.tall[0][two] = 77;
    mat2 all[6] = s.many;
    all[two] = u.small[0];
    all[5][one].x = 5;
    s.many = all;
    s.last = s.tall * p;
    v = s.last;
    v[two] = 3;
    m = mat3(u.square);
    m[one][two] = v[one];
    tight[one] = Tight(v, 8, p);
    tight[two] = tight[one];
    list[two] = m[two];
}
