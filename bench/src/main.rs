//! Times Tinct and naga in one process, in turns, on one thread, with the system allocator.
//!
//! Every run starts from source text and ends by dropping all that it made. A round passes over the
//! whole set, so no shader is timed twice in a row, and each shader keeps its best time.

mod contender;
mod dispatches;
mod table;
mod transforms;
mod writers;

use anyhow::{Result, ensure};
use clap::Parser;
use contender::{Job, TASKS, Task};
use corpus::Row;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use table::Timing;

/// Time Tinct against naga
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Arguments {
    /// The corpus folder
    corpus: PathBuf,
    /// The sets to time
    #[arg(long = "set", value_delimiter = ',', default_value = "real-world,unity")]
    sets: Vec<String>,
    /// Time only the shaders whose id contains this text
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    filter: String,
    /// Time only the tasks whose name contains this text
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    task: String,
    /// How many times to pass over each set
    #[arg(long, value_name = "N", default_value = "10")]
    rounds: NonZeroU32,
    /// How many of the shaders with the worst ratios to list
    #[arg(long, value_name = "N", default_value_t = 5)]
    worst: usize,
    /// Time the interpreter on small and large dispatches, and nothing else
    #[arg(long)]
    dispatches: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    if arguments.dispatches {
        return Ok(dispatches::print(arguments.rounds.get())?);
    }
    let mut lines = Vec::new();
    for set in &arguments.sets {
        let mut rows = corpus::shaders(&arguments.corpus, set)?;
        rows.retain(|row| row.id.contains(&arguments.filter));
        for task in
            TASKS.iter().chain(transforms::TASKS).filter(|task| task.name.contains(&arguments.task))
        {
            let timings = measure(&rows, task, arguments.rounds)?;
            if !timings.is_empty() {
                let refused = rows.len() - timings.len();
                lines.push(table::Line { set, task: task.name, timings, refused });
            }
        }
    }
    ensure!(!lines.is_empty(), "no shader was chosen that naga accepts");
    table::print(&lines, arguments.worst);
    Ok(())
}

/// Leaves out the shaders that naga refuses.
fn measure(rows: &[Row], task: &Task, rounds: NonZeroU32) -> Result<Vec<Timing>> {
    let mut races = Vec::new();
    for row in rows {
        if let Some((tinct, naga)) = task.jobs(row)? {
            let (id, bytes) = (row.id.clone(), row.wgsl.len());
            let timing = Timing { id, bytes, tinct: Duration::MAX, naga: Duration::MAX };
            races.push((&row.wgsl, tinct, naga, timing));
        }
    }
    for round in 0..rounds.get() {
        // The second to run finds the source in the processor's cache, so they take turns at that.
        let order = [round % 2 == 0, round % 2 == 1];
        for (source, tinct, naga, best) in &mut races {
            for is_tinct in order {
                match is_tinct {
                    true => best.tinct = best.tinct.min(time(tinct, source)?),
                    false => best.naga = best.naga.min(time(naga, source)?),
                }
            }
        }
    }
    Ok(races.into_iter().map(|(.., timing)| timing).collect())
}

fn time(job: &Job, source: &str) -> Result<Duration> {
    let start = Instant::now();
    job(std::hint::black_box(source))?;
    Ok(start.elapsed())
}
