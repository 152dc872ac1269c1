//! Reports what each task spends on each generated shader.

use clap::{Parser, ValueEnum};
use cpu_time::ThreadTime;
use std::time::Duration;
use stress::shapes::{self, Shape};
use stress::{Input, Task, heap};

/// Measure Tinct on generated shaders
#[derive(Parser)]
#[command(bin_name = "cargo xtask stress")]
struct Arguments {
    report: Report,
    /// Only the shape of this name, or else those whose name contains it
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    shape: String,
    /// Only the tasks whose name contains this text
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    task: String,
    /// How many runs to take the best time of
    #[arg(long, value_name = "N", default_value_t = 5)]
    rounds: u32,
    /// Scale each shape's size by this much
    #[arg(long, value_name = "N", default_value_t = 100)]
    percent: usize,
}

#[derive(Clone, Copy, ValueEnum)]
enum Report {
    /// Time and peak heap, and their ratios to those at a tenth of the size
    Growth,
    /// Time and peak heap on shaders that expand exponentially, or nest to the limits
    Extremes,
    /// The shaders themselves
    Source,
}

struct Cost {
    time: Duration,
    peak: usize,
    refusal: Option<String>,
}

fn main() {
    let arguments = Arguments::parse();
    let extremes = || shapes::EXPONENTIAL.iter().chain(shapes::NESTED);
    let shapes: Vec<_> = match arguments.report {
        Report::Growth => shapes::growing().collect(),
        Report::Extremes => extremes().collect(),
        Report::Source => shapes::growing().chain(extremes()).collect(),
    };
    let is_whole_name = shapes.iter().any(|shape| shape.name == arguments.shape);
    let is_chosen = |shape: &&Shape| match is_whole_name {
        true => shape.name == arguments.shape,
        false => shape.name.contains(&arguments.shape),
    };
    for shape in shapes.into_iter().filter(is_chosen) {
        stress::on_small_stack(shape.name, || report(shape, &arguments));
    }
}

fn report(shape: &Shape, arguments: &Arguments) {
    let source = |divisor| (shape.source)(shape.size * arguments.percent / 100 / divisor);
    let small = match arguments.report {
        Report::Growth => Some(Input::new(source(10))),
        Report::Extremes => None,
        Report::Source => return println!("{}", source(1)),
    };
    let large = Input::new(source(1));
    for task in stress::tasks().iter().filter(|task| task.name.contains(&arguments.task)) {
        let Cost { time, peak, refusal } = cost(task, &large, arguments.rounds);
        let (milliseconds, mebibytes) =
            (time.as_secs_f64() * 1e3, peak as f64 / f64::from(1 << 20));
        print!(
            "{:<40}\t{:<26}\t{milliseconds:>9.3} ms\t{mebibytes:>7.2} MiB",
            shape.name, task.name
        );
        if let Some(small) = small.as_ref().map(|small| cost(task, small, arguments.rounds)) {
            let heap_ratio = peak.max(1) as f64 / small.peak.max(1) as f64;
            print!("\t{:>5.1}x time\t{heap_ratio:>5.1}x heap", time.div_duration_f64(small.time));
        }
        println!("\t{}", refusal.unwrap_or_default());
    }
}

/// The time is the thread's own, so that other programs disturb it less.
fn cost(task: &Task, input: &Input, rounds: u32) -> Cost {
    let run = || {
        let start = ThreadTime::now();
        let (outcome, usage) = heap::measure(|| (task.run)(input));
        let time = start.elapsed();
        let refusal = outcome.err().and_then(|errors| Some(errors.last()?.message.to_string()));
        Cost { time, peak: usage.peak, refusal }
    };
    (1..rounds).fold(run(), |best, _| std::cmp::min_by_key(best, run(), |cost| cost.time))
}
