// Floats from 0 or -1 to 1, as the `N` equal fields of a word.

namespace stand_in {

template <int N> uint pack(vec<float, N> v, bool is_signed) {
    uint word = 0, bits = 32 / N;
    float scale = (1 << (bits - is_signed)) - 1;
    for (int i = 0; i < N; i++) {
        int field = int(metal::rint(metal::clamp(v[i], is_signed ? -1.0f : 0.0f, 1.0f) * scale));
        word = metal::insert_bits(word, uint(field), i * bits, bits);
    }
    return word;
}

template <int N> vec<float, N> unpack(uint word, bool is_signed) {
    uint bits = 32 / N;
    float scale = (1 << (bits - is_signed)) - 1;
    vec<float, N> v(0);
    for (int i = 0; i < N; i++) {
        int field = is_signed ? metal::extract_bits(int(word), i * bits, bits)
                              : int(metal::extract_bits(word, i * bits, bits));
        v[i] = metal::max(field / scale, -1.0f);
    }
    return v;
}

} // namespace stand_in

namespace metal {

#define STAND_IN_PACKING(format, N, is_signed)                                                     \
    inline uint pack_float_to_##format(float##N v) { return stand_in::pack(v, is_signed); }        \
    inline float##N unpack_##format##_to_float(uint word) {                                        \
        return stand_in::unpack<N>(word, is_signed);                                               \
    }

STAND_IN_PACKING(snorm2x16, 2, true)
STAND_IN_PACKING(unorm2x16, 2, false)
STAND_IN_PACKING(snorm4x8, 4, true)
STAND_IN_PACKING(unorm4x8, 4, false)

} // namespace metal
