// Threads take turns, and only at barriers, so plain reads and writes are atomic here.

namespace metal {

enum memory_order { memory_order_relaxed };

template <class T> struct atomic {
    T stand_in_value;
    atomic() = default;
    atomic(const atomic&) = delete;
    void operator=(const atomic&) = delete;
};

using atomic_int = atomic<int>;
using atomic_uint = atomic<uint>;

#define STAND_IN_UPDATE(name, space, T, updated)                                                   \
    inline T atomic_##name##_explicit(space atomic<T>* a, T value, memory_order) {                 \
        T old = a->stand_in_value;                                                                 \
        a->stand_in_value = updated;                                                               \
        return old;                                                                                \
    }

#define STAND_IN_ATOMICS(space, T)                                                                 \
    STAND_IN_UPDATE(exchange, space, T, value)                                                     \
    STAND_IN_UPDATE(fetch_add, space, T, uint(old) + uint(value))                                  \
    STAND_IN_UPDATE(fetch_sub, space, T, uint(old) - uint(value))                                  \
    STAND_IN_UPDATE(fetch_max, space, T, max(old, value))                                          \
    STAND_IN_UPDATE(fetch_min, space, T, min(old, value))                                          \
    STAND_IN_UPDATE(fetch_and, space, T, (old & value))                                            \
    STAND_IN_UPDATE(fetch_or, space, T, (old | value))                                             \
    STAND_IN_UPDATE(fetch_xor, space, T, (old ^ value))                                            \
    inline T atomic_load_explicit(const space atomic<T>* a, memory_order) {                        \
        return a->stand_in_value;                                                                  \
    }                                                                                              \
    inline void atomic_store_explicit(space atomic<T>* a, T value, memory_order) {                 \
        a->stand_in_value = value;                                                                 \
    }                                                                                              \
    inline bool atomic_compare_exchange_weak_explicit(space atomic<T>* a, thread T* expected,      \
                                                      T value, memory_order, memory_order) {       \
        bool is_equal = a->stand_in_value == *expected;                                            \
        *expected = a->stand_in_value;                                                             \
        a->stand_in_value = is_equal ? value : *expected;                                          \
        return is_equal;                                                                           \
    }

STAND_IN_ATOMICS(device, int)
STAND_IN_ATOMICS(device, uint)
STAND_IN_ATOMICS(threadgroup, int)
STAND_IN_ATOMICS(threadgroup, uint)

} // namespace metal
