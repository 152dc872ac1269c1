// Scalar types, and the library's functions of them. Where MSL leaves a result undefined, they
// trap.

using uchar = unsigned char;
using ushort = unsigned short;
using uint = unsigned int;
using ulong = unsigned long;
using size_t = ulong;
using int8_t = signed char;

namespace stand_in {

template <bool, class = void> struct when {};
template <class T> struct when<true, T> {
    using type = T;
};

inline void require(bool is_defined) {
    if (!is_defined) {
        __builtin_trap();
    }
}

inline uint field_mask(uint offset, uint count) {
    require(ulong(offset) + count <= 32);
    return uint(((1ul << count) - 1) << offset);
}

} // namespace stand_in

namespace metal {

template <class To, class From>
typename stand_in::when<sizeof(To) == sizeof(From), To>::type as_type(From value) {
    return __builtin_bit_cast(To, value);
}

#define STAND_IN_LIBM_1(name)                                                                      \
    inline float name(float x) { return __builtin_##name##f(x); }                                  \
    inline half name(half x) { return half(__builtin_##name##f(x)); }
#define STAND_IN_LIBM_2(name, libm)                                                                \
    inline float name(float x, float y) { return __builtin_##libm##f(x, y); }                      \
    inline half name(half x, half y) { return half(__builtin_##libm##f(x, y)); }

// Calls `F` with each function of one float that C has too.
#define STAND_IN_EACH_LIBM(F)                                                                      \
    F(acos)                                                                                        \
    F(acosh)                                                                                       \
    F(asin)                                                                                        \
    F(asinh)                                                                                       \
    F(atan)                                                                                        \
    F(atanh)                                                                                       \
    F(ceil)                                                                                        \
    F(cos)                                                                                         \
    F(cosh)                                                                                        \
    F(exp)                                                                                         \
    F(exp2)                                                                                        \
    F(floor)                                                                                       \
    F(log)                                                                                         \
    F(log2)                                                                                        \
    F(rint)                                                                                        \
    F(sin)                                                                                         \
    F(sinh)                                                                                        \
    F(sqrt)                                                                                        \
    F(tan)                                                                                         \
    F(tanh)                                                                                        \
    F(trunc)

STAND_IN_EACH_LIBM(STAND_IN_LIBM_1)
STAND_IN_LIBM_2(atan2, atan2)
STAND_IN_LIBM_2(fmod, fmod)
STAND_IN_LIBM_2(max, fmax)
STAND_IN_LIBM_2(min, fmin)
STAND_IN_LIBM_2(pow, pow)
STAND_IN_LIBM_2(powr, pow)

// `below_one` is the last value of the type before 1.
#define STAND_IN_FLOAT(T, below_one)                                                               \
    inline T abs(T x) { return T(__builtin_fabsf(x)); }                                            \
    inline T clamp(T x, T low, T high) { return min(max(x, low), high); }                          \
    inline T fma(T a, T b, T c) { return T(__builtin_fma(a, b, c)); }                              \
    inline T fract(T x) { return min(x - floor(x), below_one); }                                   \
    inline T ldexp(T x, int exponent) { return T(__builtin_ldexpf(x, exponent)); }                 \
    inline T mix(T a, T b, T blend) { return a + (b - a) * blend; }                                \
    inline T rsqrt(T x) { return T(1 / __builtin_sqrtf(x)); }                                      \
    inline T saturate(T x) { return clamp(x, T(0), T(1)); }                                        \
    inline T sign(T x) { return T((x > 0) - (x < 0)); }                                            \
    inline T step(T edge, T x) { return T(x >= edge); }                                            \
    inline T frexp(T x, thread int& exponent) { return T(__builtin_frexpf(x, &exponent)); }        \
    inline T modf(T x, thread T& whole) { return x - (whole = trunc(x)); }                         \
    T dfdx(T);                                                                                     \
    T dfdy(T);                                                                                     \
    T fwidth(T);

STAND_IN_FLOAT(float, 0x1.fffffep-1f)
STAND_IN_FLOAT(half, 0x1.ffcp-1h)

#define STAND_IN_INTEGER(T)                                                                        \
    inline T abs(T x) { return x > 0 ? x : -x; }                                                   \
    inline T max(T a, T b) { return a > b ? a : b; }                                               \
    inline T min(T a, T b) { return a < b ? a : b; }                                               \
    inline T clamp(T x, T low, T high) {                                                           \
        stand_in::require(low <= high);                                                            \
        return min(max(x, low), high);                                                             \
    }                                                                                              \
    inline T clz(T x) { return x ? __builtin_clz(x) : 32; }                                        \
    inline T ctz(T x) { return x ? __builtin_ctz(x) : 32; }                                        \
    inline T popcount(T x) { return __builtin_popcount(x); }                                       \
    inline T reverse_bits(T x) { return __builtin_bitreverse32(x); }                               \
    inline T extract_bits(T x, uint offset, uint count) {                                          \
        uint field = x & stand_in::field_mask(offset, count);                                      \
        return count ? T(field << (32 - offset - count)) >> (32 - count) : 0;                      \
    }                                                                                              \
    inline T insert_bits(T x, T field, uint offset, uint count) {                                  \
        uint mask = stand_in::field_mask(offset, count);                                           \
        return (x & ~mask) | (uint(field) << offset & mask);                                       \
    }                                                                                              \
    T addsat(T, T);

STAND_IN_INTEGER(int)
STAND_IN_INTEGER(uint)

#define STAND_IN_SELECT(T)                                                                         \
    inline T select(T otherwise, T chosen, bool condition) {                                       \
        return condition ? chosen : otherwise;                                                     \
    }

STAND_IN_SELECT(bool)
STAND_IN_SELECT(int)
STAND_IN_SELECT(uint)
STAND_IN_SELECT(float)
STAND_IN_SELECT(half)

inline bool all(bool x) { return x; }
inline bool any(bool x) { return x; }

} // namespace metal
