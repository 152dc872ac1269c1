#version 450
layout(local_size_x = 16) in;
layout(binding = 0) readonly buffer Noise { uint noise[]; };
layout(binding = 3) buffer Results { uint results[]; };

uint fall(uint x) {
    uint r = 1;
    switch (x % 9) {
        case 0: r += 2;
        case 5: r *= 3; if (x > 40) break;
        default: r += 7;
        case 2: case 3: r *= 5; break;
        case 4: return 99;
        case 6: r = 8;
        case 7: r ^= x;
    }
    return r;
}

uint leave(uint x) {
    uint total = 0;
    for (uint i = 0; i < 5; i++) {
        for (uint j = 0; j < 6; j++) {
            switch ((x >> (i + j)) & 7) {
                case 0: continue;
                case 1: if (j > 3) return total; break;
                case 2: switch (j) { case 1: continue; case 4: total += 100; default: total++; } break;
                default: total = total * 3 + j;
            }
            if (total % 11 == 3) break;
            total += i;
        }
    }
    return total;
}

uint swap(uint n) {
    uint a = 1, b = 2;
    do { uint t = a; a = b + n; b = t; } while (n-- > 0 && a < 50);
    return a * 100 + b;
}

uint chain(uint x) {
    if (x < 3) return 1; else if (x < 10 || fall(x) > 60) x += 5; else if (x < 30) x *= 2; else if (x % 2 == 0) x = 0;
    return x;
}

void bump(inout uint x, out uint old) { old = x; x += 3; }

uint last(uint x) {
    uint found;
    while (true) {
        found = x * 7;
        if (found % 5 == 0) break;
        bump(x, found);
    }
    return found;
}

void main() {
    uint i = gl_LocalInvocationIndex, x = noise[i], at = 6 * i;
    results[at] = fall(x % 90);
    results[at + 1] = fall(i);
    results[at + 2] = leave(x);
    results[at + 3] = swap(x % 12);
    results[at + 4] = chain(x % 50);
    results[at + 5] = last(x % 1000);
}
