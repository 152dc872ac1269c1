//! Holds what each task spends on real shaders to the counts in `budget.txt`.

use anyhow::{Context, Result, ensure};
use clap::Parser;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};
use stress::{Input, Task, heap};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/budget.txt");
const COLUMNS: [&str; 3] = ["instructions", "allocations", "peak bytes"];
/// Room for another processor, C library or release of Rust.
const TOLERANCE: f64 = 1.1;

/// Count instructions, allocations and peak heap on `real-world`, and fail if any has grown
#[derive(Parser)]
#[command(bin_name = "cargo xtask budget")]
struct Arguments {
    /// The corpus folder
    corpus: PathBuf,
    /// Take the counts as the new budget
    #[arg(long)]
    update: bool,
    /// Do this task and nothing else, for Valgrind to watch
    #[arg(long, hide = true)]
    watched: Option<String>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let rows = corpus::shaders(&arguments.corpus, "real-world")?;
    let inputs = Vec::from_iter(rows.into_iter().map(|row| Input::new(row.wgsl)));
    if let Some(name) = &arguments.watched {
        let task = stress::targets().into_iter().find(|task| task.name == name);
        run_counted(&task.context("there is no such task")?, &inputs);
        return Ok(());
    }

    let mut table = format!("{:<12}{}\n", "per KB", COLUMNS.map(|it| format!("{it:>14}")).concat());
    let kilobytes = inputs.iter().map(|input| input.source.len()).sum::<usize>() as f64 / 1e3;
    for task in stress::targets() {
        let [allocations, peak] = run_counted(&task, &inputs);
        let counts = [count_instructions(&arguments, task.name)?, allocations, peak];
        let cells = counts.map(|count| format!("{:>14.1}", count as f64 / kilobytes));
        table += &format!("{:<12}{}\n", task.name, cells.concat());
    }
    print!("{table}");
    match arguments.update {
        true => Ok(fs::write(FILE, table)?),
        false => compare(&table, &fs::read_to_string(FILE).context(FILE)?),
    }
}

/// Gives the sums of allocations and of peaks. Valgrind finds it by its name.
#[inline(never)]
fn run_counted(task: &Task, inputs: &[Input]) -> [usize; 2] {
    let usages = inputs.iter().map(|input| heap::measure(|| (task.run)(input)).1);
    usages.fold([0, 0], |[count, peak], usage| [count + usage.allocations, peak + usage.peak])
}

fn count_instructions(arguments: &Arguments, task: &str) -> Result<usize> {
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--tool=callgrind", "--callgrind-out-file=/dev/null"]);
    valgrind.arg("--toggle-collect=*run_counted*").arg(env::current_exe()?);
    valgrind.arg(&arguments.corpus).args(["--watched", task]);
    let output = valgrind.output().context("cannot start Valgrind")?;
    let log = String::from_utf8_lossy(&output.stderr);
    let count = log.lines().find_map(|line| line.split_once("Collected : ")?.1.parse().ok());
    let count = count.filter(|&count| count > 0 && output.status.success());
    count.with_context(|| format!("Valgrind gave no count:\n{log}"))
}

fn compare(table: &str, budget: &str) -> Result<()> {
    let mut excesses = String::new();
    for row in table.lines().skip(1) {
        let mut counts = row.split_whitespace();
        let task = counts.next().expect("a row starts with its task");
        let allowed = budget.lines().find_map(|line| line.strip_prefix(task)?.strip_prefix(' '));
        let allowed = allowed.with_context(|| format!("`{task}` has no budget"))?;
        for ((count, allowed), column) in counts.zip(allowed.split_whitespace()).zip(COLUMNS) {
            if count.parse::<f64>()? > allowed.parse::<f64>()? * TOLERANCE {
                excesses += &format!("{task} takes {count} {column} per KB, and took {allowed}\n");
            }
        }
    }
    ensure!(excesses.is_empty(), "{excesses}If that is worth it, run this again with `--update`.");
    Ok(())
}

#[test]
fn only_growth_past_the_tolerance_fails() {
    let budget = "per KB\ncheck 100.0 10.0 50.0\n";
    assert!(compare("per KB\ncheck 109.0 1.0 50.0\n", budget).is_ok());
    let error = compare("per KB\ncheck 100.0 12.0 50.0\n", budget).unwrap_err().to_string();
    assert!(error.starts_with("check takes 12.0 allocations per KB, and took 10.0\n"));
    assert!(compare("per KB\nMSL 1.0 1.0 1.0\n", budget).is_err());
}
