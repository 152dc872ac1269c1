// Runs compute kernels on the CPU. Each thread of a threadgroup is a coroutine, and each dispatch a
// process of its own, so that a crash or a hang is one dispatch's failure.
//
// Usage: runner MEMORY < JOBS
//
// MEMORY is a file that holds every buffer, and is changed in place. Each line of JOBS is the name
// of a function that calls a kernel, the grid in threadgroups, a threadgroup's size, and then the
// offset in MEMORY of each buffer. The reply to each is a line: `ok`, or what went wrong.

#include "include/stand_in/runner.h"

#include <algorithm>
#include <cstring>
#include <dlfcn.h>
#include <err.h>
#include <fcntl.h>
#include <iostream>
#include <sstream>
#include <sys/mman.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>
#include <vector>

using namespace stand_in;

namespace {

constexpr unsigned time_limit_seconds = 60;
constexpr size_t stack_size = 16 << 20;
constexpr size_t threadgroup_memory_size = 1 << 18;

enum class State { ready, at_barrier, at_exchange, done };

struct Coroutine {
    Thread thread;
    ucontext_t context;
    State state;
    // The arguments and result of the exchange that it waits at.
    Address site, value, values;
    unsigned peers;
};

void (*launch)(const Thread&);
ucontext_t scheduler;
Coroutine* current;

void wait_in(State state) {
    current->state = state;
    swapcontext(&current->context, &scheduler);
}

void start() {
    launch(current->thread);
    wait_in(State::done);
}

void* map(size_t size, int flags, int file) {
    void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, flags, file, 0);
    if (memory == MAP_FAILED) {
        err(2, "cannot map memory");
    }
    return memory;
}

// Completes one exchange of a SIMD-group, if any is waited at. It is the one that comes first in
// the code, so that threads which have taken different branches meet again after them.
bool exchange(Coroutine* first, Coroutine* last) {
    std::vector<Coroutine*> peers;
    for (Coroutine* waiter = first; waiter != last; waiter++) {
        if (waiter->state != State::at_exchange) {
            continue;
        }
        if (!peers.empty() && waiter->site < peers[0]->site) {
            peers.clear();
        }
        if (peers.empty() || waiter->site == peers[0]->site) {
            peers.push_back(waiter);
        }
    }
    for (Coroutine* taker : peers) {
        taker->state = State::ready;
        taker->peers = 0;
        for (Coroutine* giver : peers) {
            unsigned lane = giver - first;
            taker->peers |= 1u << lane;
            memcpy(reinterpret_cast<char*>(taker->values) + lane * value_size,
                   reinterpret_cast<char*>(giver->value), value_size);
        }
    }
    return !peers.empty();
}

// Lets waiting threads go on. False once all are done.
bool release(std::vector<Coroutine>& group) {
    bool has_exchanged = false;
    for (size_t first = 0; first < group.size(); first += simd_size) {
        size_t last = std::min(first + simd_size, group.size());
        has_exchanged |= exchange(group.data() + first, group.data() + last);
    }
    if (has_exchanged) {
        return true;
    }
    for (Coroutine& waiter : group) {
        if (waiter.state != group[0].state) {
            errx(1, "some threads missed a barrier");
        }
    }
    bool is_at_barrier = group[0].state == State::at_barrier;
    for (Coroutine& waiter : group) {
        waiter.state = State::ready;
    }
    return is_at_barrier;
}

void run(std::vector<Coroutine>& group) {
    do {
        for (Coroutine& next : group) {
            if (next.state == State::ready) {
                current = &next;
                swapcontext(&scheduler, &next.context);
            }
        }
    } while (release(group));
}

void unflatten(unsigned index, const unsigned (&extent)[3], unsigned (&position)[3]) {
    for (int axis = 0; axis < 3; axis++) {
        position[axis] = index % extent[axis];
        index /= extent[axis];
    }
}

void prepare(Coroutine& coroutine, Thread thread, unsigned index, const unsigned (&size)[3],
             char* stack) {
    unflatten(index, size, thread.thread_position_in_threadgroup);
    for (int axis = 0; axis < 3; axis++) {
        thread.thread_position_in_grid[axis] =
            thread.threadgroup_position_in_grid[axis] * size[axis] +
            thread.thread_position_in_threadgroup[axis];
    }
    thread.thread_index_in_threadgroup = index;
    thread.thread_index_in_simdgroup = index % simd_size;
    thread.simdgroup_index_in_threadgroup = index / simd_size;
    coroutine.thread = thread;
    coroutine.state = State::ready;
    getcontext(&coroutine.context);
    coroutine.context.uc_stack.ss_sp = stack;
    coroutine.context.uc_stack.ss_size = stack_size;
    makecontext(&coroutine.context, start, 0);
}

void dispatch(std::istringstream job, Address memory) {
    Thread thread = {};
    auto& grid = thread.threadgroups_per_grid;
    std::string name;
    unsigned size[3];
    job >> name >> grid[0] >> grid[1] >> grid[2] >> size[0] >> size[1] >> size[2];
    for (Address& buffer : thread.buffers) {
        Address offset;
        buffer = job >> offset ? memory + offset : 0;
    }
    launch = reinterpret_cast<decltype(launch)>(dlsym(RTLD_DEFAULT, name.c_str()));
    if (!launch) {
        errx(1, "%s", dlerror());
    }

    std::vector<Coroutine> group(size[0] * size[1] * size[2]);
    int unbacked = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    char* stacks = static_cast<char*>(map(group.size() * stack_size, unbacked, -1));
    void* shared = map(threadgroup_memory_size, unbacked, -1);
    thread.threadgroup_memory = reinterpret_cast<Address>(shared);
    thread.threads_per_simdgroup = simd_size;
    thread.simdgroups_per_threadgroup = (group.size() + simd_size - 1) / simd_size;
    for (unsigned number = 0; number < grid[0] * grid[1] * grid[2]; number++) {
        // Setting it to zero is the kernel's job.
        memset(shared, 0xab, threadgroup_memory_size);
        unflatten(number, grid, thread.threadgroup_position_in_grid);
        for (unsigned index = 0; index < group.size(); index++) {
            prepare(group[index], thread, index, size, stacks + index * stack_size);
        }
        run(group);
    }
}

} // namespace

void stand_in::stand_in_barrier() { wait_in(State::at_barrier); }

unsigned stand_in::stand_in_exchange(Address site, Address value, Address values) {
    current->site = site;
    current->value = value;
    current->values = values;
    wait_in(State::at_exchange);
    return current->peers;
}

unsigned stand_in::stand_in_lane() { return current->thread.thread_index_in_simdgroup; }

int main(int count, char** arguments) {
    int file = count == 2 ? open(arguments[1], O_RDWR) : -1;
    if (file < 0) {
        err(2, "cannot open the memory file");
    }
    void* memory = map(lseek(file, 0, SEEK_END), MAP_SHARED, file);
    for (std::string job; std::getline(std::cin, job);) {
        pid_t child = fork();
        if (child == 0) {
            alarm(time_limit_seconds);
            dispatch(std::istringstream(job), reinterpret_cast<Address>(memory));
            _exit(0);
        }
        int status;
        if (child < 0 || waitpid(child, &status, 0) < 0) {
            err(2, "cannot start a dispatch");
        }
        const char* failure = WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "Gave up";
        std::cout << (status == 0 ? "ok" : failure) << std::endl;
    }
}
