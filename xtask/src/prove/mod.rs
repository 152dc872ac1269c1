//! `cargo xtask prove`: generated programs must leave the same bytes by every route as they do on
//! the interpreter.

mod faults;
mod route;

use crate::compiler;
use crate::differential::shrink::shrink;
use crate::tools::Tools;
use crate::vector::Vector;
use anyhow::{Result, anyhow};
use faults::Fault;
use programs::Indices;
use rayon::prelude::*;
use route::Route;
use std::ops::Range;
use std::path::PathBuf;
use std::time::Instant;

/// How many programs share one start of a driver or an outside compiler.
const BATCH: usize = 200;

/// How many programs a planted fault has to show itself in.
const TRIES_FOR_A_FAULT: u64 = 300;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The corpus folder, beside which is the runner of SPIR-V
    corpus: PathBuf,
    /// `wgsl`, or any target of the conformance run
    #[arg(
        long = "route",
        value_delimiter = ',',
        value_name = "ROUTE,...",
        default_value = "wgsl,spirv"
    )]
    routes: Vec<Route>,
    /// How many programs to run
    #[arg(long, value_name = "N", default_value_t = 200)]
    count: u64,
    /// The seed of the first program
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Shrink and print this many findings of each route
    #[arg(long, value_name = "N", default_value_t = 1)]
    shrink: usize,
    /// Plant faults in the output, one at a time, and pass only if each is caught
    #[arg(long)]
    plant: bool,
    /// Print the program of this seed, and run nothing
    #[arg(long)]
    show: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<bool> {
    if arguments.show {
        print!("{}", programs::generate(arguments.seed, Indices::Any).wgsl);
        return Ok(true);
    }
    let (tools, mut passed) = (&Tools::locate()?.with_corpus(Some(&arguments.corpus)), true);
    for &route in &arguments.routes {
        passed &= match arguments.plant {
            true => catch_faults(tools, route, arguments.seed)?,
            false => prove(tools, route, arguments)?,
        };
    }
    Ok(passed)
}

fn prove(tools: &Tools, route: Route, arguments: &Arguments) -> Result<bool> {
    let (start, seeds) = (Instant::now(), arguments.seed..arguments.seed + arguments.count);
    let size = BATCH.min((arguments.count as usize).div_ceil(rayon::current_num_threads())).max(1);
    let firsts = Vec::from_iter(seeds.clone().step_by(size));
    let batches = firsts.par_iter().map(|&first| {
        let found = findings(tools, route, None, first..seeds.end.min(first + size as u64))?;
        for (vector, reason) in &found {
            println!("{route}, {}: {reason}", vector.id);
        }
        Ok(found)
    });
    let found = Vec::from_iter(batches.collect::<Result<Vec<_>>>()?.into_iter().flatten());
    for (vector, reason) in found.iter().take(arguments.shrink) {
        println!(
            "\n// {route}, {}, shrunk\n{}\n",
            vector.id,
            minimal(tools, route, vector, reason)?
        );
    }
    let (agreed, seconds) = (arguments.count - found.len() as u64, start.elapsed().as_secs_f64());
    println!("{route}: {agreed} programs agreed, {} did not, in {seconds:.1} s", found.len());
    Ok(found.is_empty())
}

/// Only a wrong value counts: a fault that made the output invalid would prove nothing.
fn catch_faults(tools: &Tools, route: Route, seed: u64) -> Result<bool> {
    const STEP: u64 = 20;
    let catch = |fault: &Fault| {
        for first in (seed..seed + TRIES_FOR_A_FAULT).step_by(STEP as usize) {
            let found = findings(tools, route, Some(fault), first..first + STEP)?;
            if let Some((vector, _)) = found.iter().find(|(_, reason)| is_wrong_value(reason)) {
                println!("{route}: {} caught `{}`", vector.id, fault.name);
                return Ok(true);
            }
        }
        println!("{route}: {TRIES_FOR_A_FAULT} programs MISSED `{}`", fault.name);
        Ok(false)
    };
    let caught = faults::of(route).par_iter().map(catch).collect::<Result<Vec<_>>>()?;
    Ok(!caught.contains(&false))
}

fn is_wrong_value(reason: &str) -> bool {
    reason.starts_with("group 0 binding")
}

fn findings(
    tools: &Tools,
    route: Route,
    fault: Option<&Fault>,
    seeds: Range<u64>,
) -> Result<Vec<(Vector, String)>> {
    let generate = |seed| {
        let programs::Program { wgsl, buffers } = programs::generate(seed, Indices::Any);
        let buffers = buffers.into_iter().map(|buffer| (buffer.is_uniform, buffer.contents));
        let vector = with_results(Vector::new(format!("seed {seed}"), wgsl, buffers));
        vector.map_err(|reason| anyhow!("seed {seed} does not run on the interpreter: {reason}"))
    };
    let vectors = seeds.map(generate).collect::<Result<Vec<_>>>()?;
    let verdicts = route.run(tools, &vectors, fault)?;
    let pairs = vectors.into_iter().zip(verdicts);
    Ok(pairs.filter_map(|(vector, verdict)| Some((vector, verdict.err()?))).collect())
}

/// The vector, expecting what the interpreter gives.
fn with_results(mut vector: Vector) -> Result<Vector, String> {
    let run = || vector.interpret(&compiler::check(&vector.wgsl)?, true);
    let contents = compiler::catch_panic(run).flatten()?;
    vector.expect(contents);
    Ok(vector)
}

fn minimal(tools: &Tools, route: Route, vector: &Vector, reason: &str) -> Result<String> {
    shrink(&vector.wgsl, |wgsl| {
        let mut candidate = vector.clone();
        candidate.wgsl = wgsl.to_owned();
        let Ok(candidate) = with_results(candidate) else { return Ok(false) };
        let verdict = route.run(tools, &[candidate], None)?.remove(0);
        Ok(verdict.is_err_and(|other| is_wrong_value(&other) == is_wrong_value(reason)))
    })
}
