// Counts how many samples fall in each bin. A workgroup tallies its own share first, so that it
// touches the shared totals only once for each bin.

const BINS = 64u;

// The value at the top of the last bin.
override limit = 1.0;

@group(0) @binding(0) var<storage> samples: array<f32>;
@group(0) @binding(1) var<storage, read_write> totals: array<atomic<u32>, BINS>;

var<workgroup> tally: array<atomic<u32>, BINS>;

fn bin_of(value: f32) -> u32 {
    return min(u32(value / limit * f32(BINS)), BINS - 1);
}

@compute @workgroup_size(BINS)
fn count(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) bin: u32) {
    if id.x < arrayLength(&samples) {
        atomicAdd(&tally[bin_of(samples[id.x])], 1);
    }
    workgroupBarrier();
    atomicAdd(&totals[bin], atomicLoad(&tally[bin]));
}
