// Textures are only declared, with the signatures that the specification gives them. A shader that
// uses one is type-checked, and cannot be run.

namespace metal {

enum class access { sample, read, write, read_write };
enum class component { x, y, z, w };

struct sampler {};

struct bias {
    explicit bias(float);
};
struct level {
    explicit level(float);
};
struct gradient2d {
    gradient2d(float2, float2);
};
struct gradient3d {
    gradient3d(float3, float3);
};
struct gradientcube {
    gradientcube(float3, float3);
};

// Each starts the declaration of a method that only some access modes have.
#define STAND_IN_IF(test) template <access B = A, class = typename stand_in::when<(test)>::type>
#define STAND_IN_SAMPLED STAND_IN_IF(B == access::sample)
#define STAND_IN_READ STAND_IN_IF(B != access::write)
#define STAND_IN_WRITTEN STAND_IN_IF(B == access::write || B == access::read_write)

#define STAND_IN_SPREAD(...) __VA_ARGS__

// `place` is the parameters that say where, and `last` is any that end the list. Both are in
// brackets.
#define STAND_IN_SAMPLE(Texel, name, place, Gradient, last)                                        \
    STAND_IN_SAMPLED Texel name(sampler, STAND_IN_SPREAD place STAND_IN_SPREAD last) const;        \
    STAND_IN_SAMPLED Texel name(sampler, STAND_IN_SPREAD place, bias STAND_IN_SPREAD last) const;  \
    STAND_IN_SAMPLED Texel name(sampler, STAND_IN_SPREAD place, level STAND_IN_SPREAD last) const; \
    STAND_IN_SAMPLED Texel name(sampler, STAND_IN_SPREAD place, Gradient STAND_IN_SPREAD last)     \
        const;
#define STAND_IN_COLOR(place, Gradient, last)                                                      \
    STAND_IN_SAMPLE(Texel, sample, place, Gradient, last)                                          \
    STAND_IN_SAMPLED Texel gather(sampler, STAND_IN_SPREAD place STAND_IN_SPREAD last,             \
                                  component = component::x) const;
#define STAND_IN_DEPTH(place, Gradient, last)                                                      \
    static_assert(__is_same(T, float));                                                            \
    STAND_IN_SAMPLE(T, sample, place, Gradient, last)                                              \
    STAND_IN_SAMPLE(T, sample_compare, (STAND_IN_SPREAD place, float), Gradient, last)             \
    STAND_IN_SAMPLED Texel gather(sampler, STAND_IN_SPREAD place STAND_IN_SPREAD last) const;      \
    STAND_IN_SAMPLED Texel gather_compare(sampler, STAND_IN_SPREAD place,                          \
                                          float STAND_IN_SPREAD last) const;
#define STAND_IN_STORAGE(...)                                                                      \
    STAND_IN_READ Texel read(__VA_ARGS__, uint lod = 0) const;                                     \
    STAND_IN_WRITTEN void write(Texel, __VA_ARGS__, uint lod = 0) const;                           \
    STAND_IN_IF(B == access::read_write) void fence();
#define STAND_IN_LEVELS                                                                            \
    using Texel = vec<T, 4>;                                                                       \
    uint get_width(uint lod = 0) const;                                                            \
    uint get_height(uint lod = 0) const;                                                           \
    uint get_num_mip_levels() const;
#define STAND_IN_SAMPLES(Texel)                                                                    \
    static_assert(A == access::read);                                                              \
    Texel read(uint2, uint sample) const;                                                          \
    uint get_width() const;                                                                        \
    uint get_height() const;                                                                       \
    uint get_num_samples() const;

// It has no mip levels, so Metal takes no level but a literal zero.
template <class T, access A = access::sample> struct texture1d {
    using Texel = vec<T, 4>;
    STAND_IN_SAMPLED Texel sample(sampler, float) const;
    STAND_IN_READ Texel read(uint) const;
    STAND_IN_WRITTEN void write(Texel, uint) const;
    STAND_IN_IF(B == access::read_write) void fence();
    uint get_width() const;
    uint get_num_mip_levels() const;
};

template <class T, access A = access::sample> struct texture2d {
    STAND_IN_LEVELS
    STAND_IN_COLOR((float2), gradient2d, (, int2 offset = 0))
    STAND_IN_STORAGE(uint2)
};

template <class T, access A = access::sample> struct texture2d_array {
    STAND_IN_LEVELS
    STAND_IN_COLOR((float2, uint), gradient2d, (, int2 offset = 0))
    STAND_IN_STORAGE(uint2, uint)
    uint get_array_size() const;
};

template <class T, access A = access::sample> struct texture3d {
    STAND_IN_LEVELS
    STAND_IN_SAMPLE(Texel, sample, (float3), gradient3d, (, int3 offset = 0))
    STAND_IN_STORAGE(uint3)
    uint get_depth(uint lod = 0) const;
};

template <class T, access A = access::sample> struct texturecube {
    STAND_IN_LEVELS
    STAND_IN_COLOR((float3), gradientcube, ())
};

template <class T, access A = access::sample> struct texturecube_array {
    STAND_IN_LEVELS
    STAND_IN_COLOR((float3, uint), gradientcube, ())
    uint get_array_size() const;
};

template <class T, access A = access::read> struct texture2d_ms {
    using Texel = vec<T, 4>;
    STAND_IN_SAMPLES(Texel)
};

template <class T, access A = access::sample> struct depth2d {
    STAND_IN_LEVELS
    STAND_IN_DEPTH((float2), gradient2d, (, int2 offset = 0))
    T read(uint2, uint lod = 0) const;
};

template <class T, access A = access::sample> struct depth2d_array {
    STAND_IN_LEVELS
    STAND_IN_DEPTH((float2, uint), gradient2d, (, int2 offset = 0))
    T read(uint2, uint array, uint lod = 0) const;
    uint get_array_size() const;
};

template <class T, access A = access::sample> struct depthcube {
    STAND_IN_LEVELS
    STAND_IN_DEPTH((float3), gradientcube, ())
};

template <class T, access A = access::sample> struct depthcube_array {
    STAND_IN_LEVELS
    STAND_IN_DEPTH((float3, uint), gradientcube, ())
    uint get_array_size() const;
};

template <class T, access A = access::read> struct depth2d_ms {
    STAND_IN_SAMPLES(T)
};

} // namespace metal
