//! Times Tinct and naga in one process, in turns, on one thread, with the system allocator.
//!
//! Every run starts from source text and ends by dropping all that it made. In each round, each
//! compiler passes over the whole set, as an engine does when it loads. So no shader is timed twice
//! in a row. Each shader keeps its best time.

mod contender;
mod dispatches;
mod reading;
mod table;
mod transforms;
mod writers;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use contender::{Job, TASKS, Task};
use corpus::Row;
use std::hint::black_box;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use table::Timing;

/// One compiler's job on one shader.
type Work<'a> = Box<dyn Fn() -> Result<()> + 'a>;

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
    /// Change compiler after every shader, so that each finds the caches full of the other's code
    #[arg(long)]
    cold: bool,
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
            let timings = measure(&rows, task, &arguments)?;
            if !timings.is_empty() {
                let refused = rows.len() - timings.len();
                lines.push(table::Line { set, task: task.name, timings, refused });
            }
        }
    }
    if arguments.sets.iter().any(|set| set == reading::SET)
        && reading::TASK.contains(&arguments.task)
    {
        let mut modules = corpus::modules(&arguments.corpus)?;
        modules.retain(|it| it.id.starts_with(reading::SET) && it.id.contains(&arguments.filter));
        let timings = measure_reading(&modules, &arguments)?;
        if !timings.is_empty() {
            let refused = modules.len() - timings.len();
            lines.push(table::Line { set: reading::SET, task: reading::TASK, timings, refused });
        }
    }
    ensure!(!lines.is_empty(), "no shader was chosen that naga accepts");
    table::print(&lines, arguments.worst);
    Ok(())
}

/// Leaves out the shaders that naga refuses.
fn measure(rows: &[Row], task: &Task, arguments: &Arguments) -> Result<Vec<Timing>> {
    let mut races = Vec::new();
    for row in rows {
        if let Some((tinct, naga)) = task.jobs(row)? {
            let jobs =
                [tinct, naga].map(|job: Job| Box::new(move || job(black_box(&row.wgsl))) as Work);
            races.push((jobs, Timing::new(&row.id, row.wgsl.len())));
        }
    }
    race(races, arguments)
}

fn measure_reading(modules: &[corpus::Module], arguments: &Arguments) -> Result<Vec<Timing>> {
    let mut races = Vec::new();
    for corpus::Module { id, words } in modules {
        reading::tinct(words).with_context(|| format!("Tinct refuses {id}"))?;
        if reading::naga(words).is_ok() {
            let jobs = [reading::tinct, reading::naga]
                .map(|read| Box::new(move || read(black_box(words))) as Work);
            races.push((jobs, Timing::new(id, size_of_val(&words[..]))));
        }
    }
    race(races, arguments)
}

/// Each race is Tinct's work, then naga's.
fn race(mut races: Vec<([Work; 2], Timing)>, arguments: &Arguments) -> Result<Vec<Timing>> {
    let turn = if arguments.cold { 1 } else { races.len().max(1) };
    for round in 0..arguments.rounds.get() {
        // The second to run finds the source in the processor's cache, so they take turns at that.
        let order = [round % 2 == 0, round % 2 == 1];
        for races in races.chunks_mut(turn) {
            for is_tinct in order {
                for ([tinct, naga], best) in &mut *races {
                    match is_tinct {
                        true => best.tinct = best.tinct.min(time(tinct)?),
                        false => best.naga = best.naga.min(time(naga)?),
                    }
                }
            }
        }
    }
    Ok(races.into_iter().map(|(.., timing)| timing).collect())
}

fn time(work: &Work) -> Result<Duration> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed())
}
