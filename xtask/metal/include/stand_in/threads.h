// Barriers, and the functions of SIMD-groups and quads.

#include "runner.h"

namespace stand_in {

template <class T> struct alignas(value_size) cell {
    T value;
};

// The values of the threads that make one call together.
template <class T> struct peers {
    cell<T> cells[simd_size];
    uint active;
    uint self = stand_in_lane();

    peers(Address site, T own) {
        cell<T> given = {own};
        active = stand_in_exchange(site, Address(&given), Address(cells));
    }

    // What an inactive thread gives is undefined, and no error.
    T at(uint lane) const { return cells[lane < simd_size && is_active(lane) ? lane : self].value; }
    bool is_active(uint lane) const { return active >> lane & 1; }
    uint first() const { return metal::ctz(active); }
};

// `type` is `T`, if that is a number or a vector of them.
template <class T> struct number : when<__is_arithmetic(T) && !__is_same(T, bool), T> {};
template <class T, int N> struct number<vec<T, N>> : when<!__is_same(T, bool), vec<T, N>> {};

// Sums and products across threads wrap.
template <class T> struct wrapping : when<true, T> {};
template <> struct wrapping<int> : when<true, uint> {};
template <int N> struct wrapping<vec<int, N>> : when<true, vec<uint, N>> {};

inline uint3 triple(const uint* lanes) { return uint3(lanes[0], lanes[1], lanes[2]); }

} // namespace stand_in

namespace metal {

enum class mem_flags { mem_none, mem_device, mem_threadgroup, mem_texture };

inline void threadgroup_barrier(mem_flags) { stand_in::stand_in_barrier(); }

void discard_fragment();

#define STAND_IN_PEERS(T, own)                                                                     \
    stand_in::peers<T> peers(stand_in::Address(__builtin_return_address(0)), own)

#define STAND_IN_SHUFFLE(name, lane)                                                               \
    template <class T> typename stand_in::number<T>::type name(T own, ushort operand) {            \
        STAND_IN_PEERS(T, own);                                                                    \
        return peers.at(lane);                                                                     \
    }

STAND_IN_SHUFFLE(simd_broadcast, operand)
STAND_IN_SHUFFLE(simd_shuffle, operand)
STAND_IN_SHUFFLE(simd_shuffle_down, peers.self + operand)
STAND_IN_SHUFFLE(simd_shuffle_up, peers.self - operand)
STAND_IN_SHUFFLE(simd_shuffle_xor, peers.self ^ operand)
STAND_IN_SHUFFLE(quad_broadcast, peers.self / 4 * 4 + operand)
STAND_IN_SHUFFLE(quad_shuffle_xor, peers.self ^ operand)

template <class T> typename stand_in::number<T>::type simd_broadcast_first(T own) {
    STAND_IN_PEERS(T, own);
    return peers.at(peers.first());
}

// Joins the values `a` and `b` of the active threads before lane `end`. `W` is `T`, made to wrap.
#define STAND_IN_FOLD(name, start, end, joined)                                                    \
    template <class T> typename stand_in::number<T>::type name(T own) {                            \
        using W [[maybe_unused]] = typename stand_in::wrapping<T>::type;                           \
        STAND_IN_PEERS(T, own);                                                                    \
        T a = start;                                                                               \
        for (uint lane = 0; lane < end; lane++) {                                                  \
            T b = peers.at(lane);                                                                  \
            if (peers.is_active(lane)) {                                                           \
                a = T(joined);                                                                     \
            }                                                                                      \
        }                                                                                          \
        return a;                                                                                  \
    }

STAND_IN_FOLD(simd_sum, T(0), stand_in::simd_size, W(a) + W(b))
STAND_IN_FOLD(simd_prefix_exclusive_sum, T(0), peers.self, W(a) + W(b))
STAND_IN_FOLD(simd_prefix_inclusive_sum, T(0), peers.self + 1, W(a) + W(b))
STAND_IN_FOLD(simd_product, T(1), stand_in::simd_size, W(a) * W(b))
STAND_IN_FOLD(simd_prefix_exclusive_product, T(1), peers.self, W(a) * W(b))
STAND_IN_FOLD(simd_prefix_inclusive_product, T(1), peers.self + 1, W(a) * W(b))
STAND_IN_FOLD(simd_max, own, stand_in::simd_size, max(a, b))
STAND_IN_FOLD(simd_min, own, stand_in::simd_size, min(a, b))
STAND_IN_FOLD(simd_and, own, stand_in::simd_size, (a & b))
STAND_IN_FOLD(simd_or, own, stand_in::simd_size, (a | b))
STAND_IN_FOLD(simd_xor, T(0), stand_in::simd_size, (a ^ b))

struct simd_vote {
    using vote_t = ulong;
    explicit simd_vote(vote_t votes) : votes(votes) {}
    explicit operator vote_t() const { return votes; }

  private:
    vote_t votes;
};

#define STAND_IN_VOTE(Result, name, result)                                                        \
    inline Result name(bool own) {                                                                 \
        STAND_IN_PEERS(bool, own);                                                                 \
        uint votes = 0;                                                                            \
        for (uint lane = 0; lane < stand_in::simd_size; lane++) {                                  \
            votes |= uint(peers.is_active(lane) && peers.at(lane)) << lane;                        \
        }                                                                                          \
        return result;                                                                             \
    }

STAND_IN_VOTE(simd_vote, simd_ballot, simd_vote(votes))
STAND_IN_VOTE(bool, simd_all, votes == peers.active)
STAND_IN_VOTE(bool, simd_any, votes != 0)

inline bool simd_is_first() {
    STAND_IN_PEERS(bool, true);
    return peers.self == peers.first();
}

} // namespace metal
