// Vectors are classes: clang's own convert by reinterpreting their bits, and compare to masks.
//
// Their operators and functions are friends, which are found only through their arguments. That
// keeps overload sets small and clang fast, and lets a scalar widen to a vector as it does in MSL.

namespace metal {
template <class T, int N> struct vec;
}

namespace stand_in {

using metal::vec;

// The body of a function that gives a vector, whose lane `i` is `lane`.
#define STAND_IN_LANES(result, lane)                                                               \
    {                                                                                              \
        result r(0);                                                                               \
        for (int i = 0; i < N; i++) {                                                              \
            r[i] = lane;                                                                           \
        }                                                                                          \
        return r;                                                                                  \
    }
#define STAND_IN_ASSIGNMENT(op, Right)                                                             \
    friend void operator op##=(V& a, Right b) { a = a op b; }
#define STAND_IN_OPERATOR(op)                                                                      \
    STAND_IN_ASSIGNMENT(op, V)                                                                     \
    friend V operator op(V a, V b) STAND_IN_LANES(V, a[i] op b[i])
#define STAND_IN_COMPARISON(op) friend B operator op(V a, V b) STAND_IN_LANES(B, a[i] op b[i])
#define STAND_IN_SHIFT(op)                                                                         \
    STAND_IN_ASSIGNMENT(op, U)                                                                     \
    friend V operator op(V a, U b) STAND_IN_LANES(V, (require(b[i] < 32), a[i] op b[i]))
#define STAND_IN_MAP_1(name) friend V name(V a) STAND_IN_LANES(V, metal::name(a[i]))
#define STAND_IN_MAP_2(name) friend V name(V a, V b) STAND_IN_LANES(V, metal::name(a[i], b[i]))
#define STAND_IN_MAP_3(name)                                                                       \
    friend V name(V a, V b, V c) STAND_IN_LANES(V, metal::name(a[i], b[i], c[i]))

template <class T, int N> struct any_functions {
    using V = vec<T, N>;
    using B = vec<bool, N>;
    STAND_IN_COMPARISON(==)
    STAND_IN_COMPARISON(!=)
    friend V select(V a, V b, B condition) STAND_IN_LANES(V, condition[i] ? b[i] : a[i])
};

template <class T, int N> struct number_functions : any_functions<T, N> {
    using V = vec<T, N>;
    using B = vec<bool, N>;
    STAND_IN_OPERATOR(+)
    STAND_IN_OPERATOR(-)
    STAND_IN_OPERATOR(*)
    STAND_IN_OPERATOR(/)
    STAND_IN_COMPARISON(<)
    STAND_IN_COMPARISON(<=)
    STAND_IN_COMPARISON(>)
    STAND_IN_COMPARISON(>=)
    STAND_IN_MAP_1(abs)
    STAND_IN_MAP_2(max)
    STAND_IN_MAP_2(min)
    STAND_IN_MAP_3(clamp)
    friend V operator-(V a) STAND_IN_LANES(V, -a[i])
};

template <class T, int N> struct float_functions : number_functions<T, N> {
    using V = vec<T, N>;
    using I = vec<int, N>;
    STAND_IN_EACH_LIBM(STAND_IN_MAP_1)
    STAND_IN_MAP_1(dfdx)
    STAND_IN_MAP_1(dfdy)
    STAND_IN_MAP_1(fract)
    STAND_IN_MAP_1(fwidth)
    STAND_IN_MAP_1(rsqrt)
    STAND_IN_MAP_1(saturate)
    STAND_IN_MAP_1(sign)
    STAND_IN_MAP_2(atan2)
    STAND_IN_MAP_2(fmod)
    STAND_IN_MAP_2(pow)
    STAND_IN_MAP_2(powr)
    STAND_IN_MAP_2(step)
    STAND_IN_MAP_3(fma)
    STAND_IN_MAP_3(mix)
    friend V ldexp(V a, I exponent) STAND_IN_LANES(V, metal::ldexp(a[i], exponent[i]))
    friend V frexp(V a, thread I& exponent)
        STAND_IN_LANES(V, T(__builtin_frexpf(a[i], &exponent[i])))
    friend V modf(V a, thread V& whole) { return a - (whole = trunc(a)); }
    friend T dot(V a, V b) {
        T sum = a[0] * b[0];
        for (int i = 1; i < N; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }
    friend T length(V a) { return metal::sqrt(dot(a, a)); }
    friend T distance(V a, V b) { return length(a - b); }
    friend V normalize(V a) { return a / length(a); }
    friend V faceforward(V normal, V ray, V reference) {
        return normal * T(dot(reference, ray) < 0 ? 1 : -1);
    }
    friend V reflect(V ray, V normal) { return ray - T(2) * dot(normal, ray) * normal; }
    friend V refract(V ray, V normal, T ratio) {
        T cosine = dot(normal, ray);
        T k = 1 - ratio * ratio * (1 - cosine * cosine);
        return select(ratio * ray - (ratio * cosine + metal::sqrt(k)) * normal, V(0), k < 0);
    }
};

template <class T, int N> struct integer_functions : number_functions<T, N> {
    using V = vec<T, N>;
    using U = vec<uint, N>;
    STAND_IN_OPERATOR(%)
    STAND_IN_OPERATOR(&)
    STAND_IN_OPERATOR(|)
    STAND_IN_OPERATOR(^)
    STAND_IN_SHIFT(<<)
    STAND_IN_SHIFT(>>)
    STAND_IN_MAP_1(clz)
    STAND_IN_MAP_1(ctz)
    STAND_IN_MAP_1(popcount)
    STAND_IN_MAP_1(reverse_bits)
    friend V operator~(V a) STAND_IN_LANES(V, ~a[i])
    friend V extract_bits(V a, uint offset, uint count)
        STAND_IN_LANES(V, metal::extract_bits(a[i], offset, count))
    friend V insert_bits(V a, V field, uint offset, uint count)
        STAND_IN_LANES(V, metal::insert_bits(a[i], field[i], offset, count))
};

template <class T, int N> struct functions : integer_functions<T, N> {};
template <int N> struct functions<float, N> : float_functions<float, N> {};
template <int N> struct functions<half, N> : float_functions<half, N> {};
template <int N> struct functions<bool, N> : any_functions<bool, N> {
    using V = vec<bool, N>;
    STAND_IN_OPERATOR(&)
    STAND_IN_OPERATOR(|)
    friend V operator!(V a) STAND_IN_LANES(V, !a[i])
    friend bool all(V a) { return !any(!a); }
    friend bool any(V a) {
        bool found = false;
        for (int i = 0; i < N; i++) {
            found |= a[i];
        }
        return found;
    }
};

// A swizzle is a property that can only be read. A macro cannot call itself, so there is a list of
// lanes for each place in the swizzle's name.
#define STAND_IN_SWIZZLE(N, name, ...)                                                             \
    vec<T, N> get_##name() const { return vec<T, N>(__VA_ARGS__); }                                \
    __declspec(property(get = get_##name)) vec<T, N> name;
#define STAND_IN_FOURTH(d, a, b, c) STAND_IN_SWIZZLE(4, a##b##c##d, a, b, c, d)
#define STAND_IN_THIRD(c, N, a, b)                                                                 \
    STAND_IN_SWIZZLE(3, a##b##c, a, b, c)                                                          \
    STAND_IN_FOURTH(x, a, b, c)                                                                    \
    STAND_IN_FOURTH(y, a, b, c)                                                                    \
    STAND_IN_IF_Z_##N(STAND_IN_FOURTH(z, a, b, c)) STAND_IN_IF_W_##N(STAND_IN_FOURTH(w, a, b, c))
#define STAND_IN_SECOND(b, N, a)                                                                   \
    STAND_IN_SWIZZLE(2, a##b, a, b)                                                                \
    STAND_IN_THIRD(x, N, a, b)                                                                     \
    STAND_IN_THIRD(y, N, a, b)                                                                     \
    STAND_IN_IF_Z_##N(STAND_IN_THIRD(z, N, a, b)) STAND_IN_IF_W_##N(STAND_IN_THIRD(w, N, a, b))
#define STAND_IN_SWIZZLES_FROM(a, N)                                                               \
    STAND_IN_SECOND(x, N, a)                                                                       \
    STAND_IN_SECOND(y, N, a)                                                                       \
    STAND_IN_IF_Z_##N(STAND_IN_SECOND(z, N, a)) STAND_IN_IF_W_##N(STAND_IN_SECOND(w, N, a))
#define STAND_IN_IF_Z_2(...)
#define STAND_IN_IF_Z_3(...) __VA_ARGS__
#define STAND_IN_IF_Z_4(...) __VA_ARGS__
#define STAND_IN_IF_W_2(...)
#define STAND_IN_IF_W_3(...)
#define STAND_IN_IF_W_4(...) __VA_ARGS__

// No scalar converts to one of these, so a constructor that takes them counts lanes exactly.
template <class T, int N> struct lanes;

template <class T> struct alignas(2 * sizeof(T)) lanes<T, 2> {
    T x, y;
    lanes() = default;
    lanes(T x, T y) : x(x), y(y) {}
    STAND_IN_SWIZZLES_FROM(x, 2)
    STAND_IN_SWIZZLES_FROM(y, 2)
};

template <class T> struct alignas(4 * sizeof(T)) lanes<T, 3> {
    T x, y, z;
    // Metal may store all four lanes. Junk here shows up wherever that would do harm.
    T padding;
    lanes() = default;
    lanes(T x, T y, T z) : x(x), y(y), z(z), padding(77) {}
    lanes(lanes<T, 2> a, T b) : lanes(a.x, a.y, b) {}
    lanes(T a, lanes<T, 2> b) : lanes(a, b.x, b.y) {}
    STAND_IN_SWIZZLES_FROM(x, 3)
    STAND_IN_SWIZZLES_FROM(y, 3)
    STAND_IN_SWIZZLES_FROM(z, 3)
};

template <class T> struct alignas(4 * sizeof(T)) lanes<T, 4> {
    T x, y, z, w;
    lanes() = default;
    lanes(T x, T y, T z, T w) : x(x), y(y), z(z), w(w) {}
    lanes(lanes<T, 2> a, T b, T c) : lanes(a.x, a.y, b, c) {}
    lanes(T a, lanes<T, 2> b, T c) : lanes(a, b.x, b.y, c) {}
    lanes(T a, T b, lanes<T, 2> c) : lanes(a, b, c.x, c.y) {}
    lanes(lanes<T, 2> a, lanes<T, 2> b) : lanes(a.x, a.y, b.x, b.y) {}
    lanes(lanes<T, 3> a, T b) : lanes(a.x, a.y, a.z, b) {}
    lanes(T a, lanes<T, 3> b) : lanes(a, b.x, b.y, b.z) {}
    STAND_IN_SWIZZLES_FROM(x, 4)
    STAND_IN_SWIZZLES_FROM(y, 4)
    STAND_IN_SWIZZLES_FROM(z, 4)
    STAND_IN_SWIZZLES_FROM(w, 4)
};

#define STAND_IN_SUBSCRIPT(N)                                                                      \
    T& operator[](uint i) { return stand_in::require(i < N), (&this->x)[i]; }                      \
    T operator[](uint i) const { return stand_in::require(i < N), (&this->x)[i]; }

template <class T> struct packed {
    T x, y, z;
    packed() = default;
    packed(vec<T, 3> v) : x(v.x), y(v.y), z(v.z) {}
    packed(T x, T y, T z) : x(x), y(y), z(z) {}
    explicit packed(T all) : packed(all, all, all) {}
    operator vec<T, 3>() const { return vec<T, 3>(x, y, z); }
    STAND_IN_SUBSCRIPT(3)
};

} // namespace stand_in

namespace metal {

template <class T, int N> struct vec : stand_in::lanes<T, N>, stand_in::functions<T, N> {
    using stand_in::lanes<T, N>::lanes;
    vec() = default;
    vec(T all) {
        for (uint i = 0; i < sizeof(vec) / sizeof(T); i++) {
            (&this->x)[i] = i < N ? all : T(77);
        }
    }
    template <class From> explicit vec(vec<From, N> from) : vec(T(0)) {
        for (int i = 0; i < N; i++) {
            (*this)[i] = T(from[i]);
        }
    }
    STAND_IN_SUBSCRIPT(N)
};

template <class T> vec<T, 3> cross(vec<T, 3> a, vec<T, 3> b) {
    return a.yzx * b.zxy - a.zxy * b.yzx;
} // namespace metal

} // namespace metal

// Asking for their sizes has them made once, in the precompiled header.
#define STAND_IN_VECTORS(T)                                                                        \
    using T##2 = metal::vec<T, 2>;                                                                 \
    using T##3 = metal::vec<T, 3>;                                                                 \
    using T##4 = metal::vec<T, 4>;                                                                 \
    using packed_##T##3 = stand_in::packed<T>;                                                     \
    static_assert(sizeof(T##2) == 2 * sizeof(T) && sizeof(T##3) == sizeof(T##4));                  \
    static_assert(alignof(T##3) == 4 * sizeof(T) && sizeof(packed_##T##3) == 3 * sizeof(T));

STAND_IN_VECTORS(bool)
STAND_IN_VECTORS(int)
STAND_IN_VECTORS(uint)
STAND_IN_VECTORS(float)
STAND_IN_VECTORS(half)
