//! SPIR-V as input: the corpus's modules must become valid WGSL, and GLSL and HLSL shaders must
//! compute the same by way of WGSL as they do directly.

use super::Run;
use super::report::{Fault, Outcome};
use crate::compiler::{self, first_error};
use crate::differential::Tint;
use crate::tools::{self, Tools};
use crate::{gpu, targets};
use anyhow::{Result, anyhow};
use rayon::prelude::*;
use std::fs;
use std::process::Command;
use tinct::Program;

type Problem = (Fault, String);

macro_rules! foreign_shaders {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../foreign/", $name)))),*] };
}

/// Compute shaders, each for the buffers of [`gpu::Case::on_noise`].
const FOREIGN: &[(&str, &str)] = &foreign_shaders!(
    "control.comp",
    "control.hlsl",
    "floats.comp",
    "integers.comp",
    "layouts.comp",
    "packing.hlsl",
    "together.comp"
);

/// Tinct and Tint must accept each module as WGSL, both as it is and after `spirv-opt -O`.
pub(super) fn to_wgsl(run: Run) -> Result<Outcome> {
    let rows = run.select(corpus::modules(&run.arguments.corpus)?, |row| &row.id);
    let folder = run.tools.tint_folder()?;
    let share = rows.len().div_ceil(rayon::current_num_threads()).max(1);
    let shards = rows.par_chunks(share).map(|rows| {
        let (mut tint, mut problems) = (Tint::start(&folder)?, Vec::new());
        for row in rows {
            problems.push((row.id.clone(), check(&row.words, &mut tint)?));
            let optimised = optimise(run.tools, &row.words)?;
            problems.push((format!("{}, optimised", row.id), check(&optimised, &mut tint)?));
        }
        Ok(problems)
    });
    let mut outcome = Outcome::default();
    for (id, problem) in shards.collect::<Result<Vec<_>>>()?.into_iter().flatten() {
        outcome.add(&id, problem);
    }
    Ok(outcome)
}

fn check(words: &[u32], tint: &mut Tint) -> Result<Option<Problem>> {
    let text = match compiler::catch_panic(|| compiler::spirv_to_wgsl(words)) {
        Ok(Ok(text)) => text,
        Ok(Err(error)) => return Ok(Some((Fault::WronglyRejected, error))),
        Err(message) => return Ok(Some((Fault::Panicked, message))),
    };
    if let Err(errors) = Program::from_wgsl(&text) {
        return Ok(Some((Fault::InvalidOutput, first_error(&errors))));
    }
    let verdict = tint.verdict(&text)?.unwrap_or_else(|| Err("it crashed".to_owned()));
    Ok(verdict.err().map(|error| (Fault::InvalidOutput, format!("Tint: {error}"))))
}

pub(super) fn foreign(run: Run) -> Result<Outcome> {
    let mut outcome = Outcome::default();
    for (name, source) in run.select(FOREIGN.to_vec(), |(name, _)| name) {
        let words = compile_foreign(run.tools, name, source)?;
        let optimised = optimise(run.tools, &words)?;
        outcome.add(name, compare(run, &words)?);
        outcome.add(&format!("{name}, optimised"), compare(run, &optimised)?);
    }
    Ok(outcome)
}

fn compare(run: Run, words: &[u32]) -> Result<Option<Problem>> {
    let case = gpu::Case::on_noise();
    let direct =
        gpu::dispatch(run.tools, &case, words.to_vec())?.map_err(|error| anyhow!(error))?;
    let results = match compiler::catch_panic(|| run.route.by_way_of_wgsl(words)).flatten() {
        Ok(words) => gpu::dispatch(run.tools, &case, words)?,
        Err(error) => return Ok(Some((Fault::WronglyRejected, error))),
    };
    let difference = results.and_then(|results| case.compare_runs(&direct, &results));
    Ok(difference.err().map(|difference| (Fault::FailedToRun, difference)))
}

/// Every shader of `xtask/foreign` that glslang compiles.
pub(crate) fn glsl_modules(tools: &Tools) -> Result<Vec<Vec<u32>>> {
    let mut modules = Vec::new();
    for (name, source) in FOREIGN.iter().filter(|(name, _)| name.ends_with(".comp")) {
        modules.push(compile_foreign(tools, name, source)?);
    }
    Ok(modules)
}

fn compile_foreign(tools: &Tools, name: &str, source: &str) -> Result<Vec<u32>> {
    if name.ends_with(".hlsl") {
        return targets::hlsl::compute_to_spirv(tools, source).map(|bytes| corpus::words(&bytes));
    }
    let mut glslang = Command::new(tools.glslang()?);
    glslang.args(["-V", "--quiet", "--target-env", "vulkan1.1"]);
    filter(glslang, name, source.as_bytes())
}

pub(crate) fn optimise(tools: &Tools, words: &[u32]) -> Result<Vec<u32>> {
    let mut optimiser = Command::new(tools.spirv_opt()?);
    optimiser.args(["-O", "--skip-validation"]);
    filter(optimiser, "in.spv", &Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes())))
}

/// Runs a tool that makes a module from one file.
fn filter(mut tool: Command, name: &str, input: &[u8]) -> Result<Vec<u32>> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join(name), input)?;
    tools::run(tool.args([name, "-o", "out.spv"]).current_dir(folder.path()))?;
    Ok(corpus::words(&fs::read(folder.path().join("out.spv"))?))
}
