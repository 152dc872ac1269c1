//! Times the interpreter. naga has none, so these rows stand alone.

use std::time::{Duration, Instant};
use tinct::run::{Options, Value};
use tinct::{Diagnostics, Program};

const SHADER: &str = "
@group(0) @binding(0) var<storage, read_write> data: array<f32>;
var<workgroup> tile: array<f32, 64>;

@compute @workgroup_size(64)
fn scale(@builtin(global_invocation_id) id: vec3u) {
    data[id.x] = data[id.x] * 2 + 1;
}

@compute @workgroup_size(64)
fn reduce(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) i: u32) {
    tile[i] = data[id.x];
    for (var step = 32u; step > 0; step /= 2) {
        workgroupBarrier();
        if i < step { tile[i] += tile[i + step]; }
    }
    data[id.x] = tile[i];
}";

/// Each time is the best of `rounds`, from a checked program to its results as bytes.
pub(crate) fn print(rounds: u32) -> Result<(), Diagnostics> {
    let program = Program::from_wgsl(SHADER)?;
    println!("dispatch   invocations   races         ms   million steps a second");
    for (entry_point, workgroups) in
        [("scale", 1), ("scale", 16_384), ("reduce", 1), ("reduce", 1024)]
    {
        for (detect_races, races) in [(true, "sought"), (false, "let be")] {
            let invocations = 64 * workgroups;
            let mut options =
                Options::default().with("data", Value::Bytes(vec![0; 4 * invocations as usize]));
            (options.workgroups, options.detect_races) = ([workgroups, 1, 1], detect_races);
            let (mut best, mut steps) = (Duration::MAX, 0);
            for _ in 0..rounds {
                let start = Instant::now();
                steps = program.run(entry_point, &options)?.steps;
                best = best.min(start.elapsed());
            }
            let (milliseconds, rate) =
                (best.as_secs_f64() * 1e3, steps as f64 / best.as_secs_f64() / 1e6);
            println!(
                "{entry_point:<8} {invocations:>13}   {races} {milliseconds:>9.3} {rate:>24.0}"
            );
        }
    }
    Ok(())
}
