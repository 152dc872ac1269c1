//! What needs naga but no clock. It is a program apart, as its allocator counts.

mod contender;
mod writers;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use contender::{Job, TASKS, Task};
use corpus::Row;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use stress::heap::{self, Usage};
use writers::NagaWriter;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Compare Tinct's use of the heap with naga's
    Heap {
        /// The corpus folder
        corpus: PathBuf,
    },
    /// Compile a compute shader on standard input with naga, as safely as Tinct would
    NagaSpirv { entry_point: String },
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Heap { corpus } => compare_heaps(&corpus),
        Command::NagaSpirv { entry_point } => write_spirv(entry_point),
    }
}

fn compare_heaps(corpus: &Path) -> Result<()> {
    println!("{:<22}peak / naga's   worst   over half   allocations per KB   naga's", "");
    for set in ["real-world", "unity"] {
        let rows = corpus::shaders(corpus, set)?;
        for task in TASKS {
            print!("{:<22}", format!("{set}, {}", task.name));
            compare_heaps_on(&rows, task)?;
        }
    }
    println!("\nThe first column is the geometric mean over the shaders that naga accepts.");
    Ok(())
}

fn compare_heaps_on(rows: &[Row], task: &Task) -> Result<()> {
    let (mut shares, mut allocations, mut bytes) = (Vec::new(), [0, 0], 0);
    for row in rows {
        let Some((tinct, naga)) = task.jobs(row)? else { continue };
        let (tinct, naga) = (usage(&tinct, row)?, usage(&naga, row)?);
        shares.push(tinct.peak as f64 / naga.peak as f64);
        allocations = [allocations[0] + tinct.allocations, allocations[1] + naga.allocations];
        bytes += row.wgsl.len();
    }
    ensure!(!shares.is_empty(), "naga accepts no shader");
    let mean = (shares.iter().map(|share| share.ln()).sum::<f64>() / shares.len() as f64).exp();
    let worst = shares.iter().copied().fold(0.0, f64::max);
    let over = format!("{}/{}", shares.iter().filter(|&&share| share > 0.5).count(), shares.len());
    let [tinct, naga] = allocations.map(|count| count as f64 * 1e3 / bytes as f64);
    println!("{mean:>13.2} {worst:>7.2} {over:>11} {tinct:>20.1} {naga:>8.1}");
    Ok(())
}

fn usage(job: &Job, row: &Row) -> Result<Usage> {
    let (outcome, usage) = heap::measure(|| job(&row.wgsl));
    outcome.map(|()| usage)
}

fn write_spirv(entry_point: String) -> Result<()> {
    let source = io::read_to_string(io::stdin()).context("cannot read the shader")?;
    let (module, info) = contender::naga_front_end(&source)?;
    let options = tinct::spirv::Settings::options(&module);
    let shader_stage = naga::ShaderStage::Compute;
    let pipeline = naga::back::spv::PipelineOptions { shader_stage, entry_point };
    let words = naga::back::spv::write_vec(&module, &info, &options, Some(&pipeline))?;
    Ok(io::stdout().write_all(&Vec::from_iter(words.into_iter().flat_map(u32::to_le_bytes)))?)
}
