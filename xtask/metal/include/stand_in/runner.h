// What kernels and the program that runs them share. Addresses are integers here, as a pointer has
// an address space on one side and none on the other.

namespace stand_in {

using Address = unsigned long;

constexpr unsigned simd_size = 32;
// A vector of four words is the most that threads exchange.
constexpr unsigned value_size = 16;

// The members are named after the attributes that they stand for.
struct Thread {
    unsigned thread_position_in_grid[3];
    unsigned thread_position_in_threadgroup[3];
    unsigned threadgroup_position_in_grid[3];
    unsigned threadgroups_per_grid[3];
    unsigned thread_index_in_threadgroup;
    unsigned thread_index_in_simdgroup;
    unsigned threads_per_simdgroup;
    unsigned simdgroup_index_in_threadgroup;
    unsigned simdgroups_per_threadgroup;
    Address threadgroup_memory;
    Address buffers[64];
};

// Waits for the whole threadgroup.
extern "C" void stand_in_barrier();

// Waits for the threads of the SIMD-group that get to the same `site`, and puts each one's `value`
// in its place in `values`. Gives the mask of those threads.
extern "C" unsigned stand_in_exchange(Address site, Address value, Address values);

extern "C" unsigned stand_in_lane();

} // namespace stand_in
