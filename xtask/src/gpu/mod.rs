//! Tests that run Tinct's SPIR-V on a Vulkan driver and assert pixel and buffer values.
//!
//! The driver runs in a process of its own, one for each case: wrong SPIR-V can crash it, hang it
//! or write over its memory.

mod case;
pub(crate) mod kernels;
pub(crate) mod opengl;
mod values;
pub(crate) mod vertex_formats;
#[expect(unsafe_code, reason = "Vulkan is a C interface")]
mod vulkan;

pub(crate) use case::{Case, cases};

use crate::compiler::{self, Route};
use crate::tools::Tools;
use crate::validator;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::fs;
use std::path::Path;
use std::process::Stdio;
use tinct::Stage;

/// The hidden task that [`work`] answers to.
pub(crate) const WORKER_TASK: &str = "gpu-worker";

/// The failure of a case that asks the driver for a vertex format that it does not have.
pub(crate) const NO_SUCH_FORMAT: &str = "the driver lacks the vertex format";

/// A case with its entry points compiled.
#[derive(Deserialize, Serialize)]
struct Job {
    case: Case,
    modules: Vec<Module>,
}

#[derive(Deserialize, Serialize)]
pub(crate) struct Module {
    pub name: String,
    pub stage: Stage,
    pub words: Vec<u32>,
}

/// Compiles, validates and runs a case. The inner error says why it failed; the outer one, why it
/// could not be tried.
pub(crate) fn check(tools: &Tools, case: &Case, route: Route) -> Result<Result<(), String>> {
    let modules = match compiler::catch_panic(|| compile(case, route)).flatten() {
        Ok(modules) => modules,
        Err(reason) => return Ok(Err(reason)),
    };
    let words = modules.iter().map(|module| &module.words[..]);
    if let Some(complaint) = validator::validate(tools, route.version, words)?.into_values().min() {
        return Ok(Err(format!("invalid SPIR-V: {complaint}")));
    }
    run(tools, case, modules)
}

/// Runs a case with modules that are known to be valid.
pub(crate) fn run(tools: &Tools, case: &Case, modules: Vec<Module>) -> Result<Result<(), String>> {
    let contents = run_in_worker(tools, &Job { case: case.clone(), modules })?;
    Ok(contents.and_then(|contents| case.compare(&contents)))
}

/// Runs a compute shader called `main` on the resources of a case, and gives what they then hold.
pub(crate) fn dispatch(
    tools: &Tools,
    case: &Case,
    words: Vec<u32>,
) -> Result<Result<Vec<Vec<u8>>, String>> {
    let modules = vec![Module { name: "main".to_owned(), stage: Stage::Compute, words }];
    run_in_worker(tools, &Job { case: case.clone(), modules })
}

fn compile(case: &Case, route: Route) -> Result<Vec<Module>, String> {
    let program = case.program()?;
    let modules = program.entry_points().map(|entry| {
        let words = route.compile(&program, entry.name(), &case.overrides)?;
        Ok(Module { name: entry.name().to_owned(), stage: entry.stage(), words })
    });
    modules.collect()
}

/// The bytes that each resource holds after the job.
fn run_in_worker(tools: &Tools, job: &Job) -> Result<Result<Vec<Vec<u8>>, String>> {
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, serde_json::to_vec(job)?)?;
    let mut command = tools.with_vulkan(std::env::current_exe()?)?;
    // Lavapipe keeps workgroup memory by thread: with one, a dispatch finds what the last one left.
    command.env("LP_NUM_THREADS", "1");
    let output = command.arg(WORKER_TASK).arg(file.path()).stdout(Stdio::inherit()).output()?;
    if !output.status.success() {
        let errors = String::from_utf8_lossy(&output.stderr);
        return Ok(Err(format!("the driver's process failed ({}): {errors}", output.status)));
    }
    Ok(Ok(serde_json::from_slice(&fs::read(&file)?).context("unreadable reply from the worker")?))
}

/// The worker process. It puts the results in the place of the job, as drivers and validation
/// layers write to standard output.
pub(crate) fn work(file: &Path) -> Result<()> {
    let job = serde_json::from_slice(&fs::read(file)?)?;
    Ok(fs::write(file, serde_json::to_vec(&vulkan::run(&job)?)?)?)
}
