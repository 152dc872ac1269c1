//! What holds of any pipeline: it leaves its source alone, it gives the same whether or not its
//! transforms share walks, and it gives the same every time and on every thread.

use super::Run;
use super::report::{Fault, Outcome};
use crate::compiler::{self, first_error};
use crate::validator;
use anyhow::Result;
use corpus::Row;
use rayon::prelude::*;
use std::hash::{DefaultHasher, Hash, Hasher};
use tinct::transforms::*;
use tinct::{Binding, Config, Diagnostics, Program, Target, spirv};

/// In a group above any that the corpus or its vertex buffers use.
const HOST_DATA: Place = Place::Uniform(Binding { group: 901, binding: 0 });

/// Every transform that needs no entry point's name or override's value, with settings to suit.
pub(super) fn everything(program: &Program) -> Pipeline {
    let first = Binding { group: 0, binding: 0 };
    let moved = BindingMove { from: first, to: Binding { group: 902, ..first } };
    corpus::vertex_pulling(program)
        .then(FirstIndexOffset { place: HOST_DATA })
        .then(ClampFragDepth { place: HOST_DATA })
        .then(ExternalTexture::default())
        .then(BoundLoops)
        .then(Robustness::default())
        .then(ZeroWorkgroupMemory)
        .then(Polyfill::default())
        .then(ArrayLengthFromUniform { place: HOST_DATA })
        .then(RemapBindings { bindings: vec![moved] })
        .then(RemoveUnused)
        .then(Rename::default())
}

/// A program's text and SPIR-V. Where no pipeline can be made, the error stands in for the words.
#[derive(Hash, PartialEq)]
struct Outputs {
    wgsl: String,
    spirv: Vec<Result<Vec<u32>, String>>,
}

pub(super) fn run(run: Run, rows: &[Row]) -> Result<Outcome> {
    let results: Vec<_> = rows.par_iter().map(|row| compiler::catch_panic(|| check(row))).collect();
    let outputs = || results.iter().flatten().flatten();
    let modules = outputs().flat_map(|outputs| outputs.spirv.iter().flatten().map(Vec::as_slice));
    let complaints = validator::validate(run.tools, spirv::Version::default(), modules)?;
    let mut outcome = Outcome::default();
    for (row, result) in rows.iter().zip(&results) {
        let problem = match result {
            Err(message) => Some((Fault::Panicked, message.clone())),
            Ok(Err(reason)) => Some((Fault::InvalidOutput, reason.clone())),
            Ok(Ok(Outputs { spirv, .. })) => {
                let complaint = spirv.iter().flatten().find_map(|words| complaints.get(&words[..]));
                complaint.map(|complaint| (Fault::InvalidOutput, complaint.clone()))
            }
        };
        outcome.add(&row.id, problem);
    }
    // For comparing one run of this program with another.
    let mut digest = DefaultHasher::new();
    outputs().for_each(|outputs| outputs.hash(&mut digest));
    outcome.remarks.push(format!("digest {:016x}", digest.finish()));
    Ok(outcome)
}

/// Gives the outputs of the transformed program.
fn check(row: &Row) -> Result<Outputs, String> {
    let require = |holds: bool, fault: &str| holds.then_some(()).ok_or(fault.to_owned());
    let program = compiler::check(&row.wgsl)?;
    let pipeline = everything(&program);
    let before = (program.to_ir(), outputs(&program, row, false)?);
    require(outputs(&program, row, true)? == before.1, "SPIR-V's own steps differ when fused")?;

    let fused = pipeline.run(&program).map_err(error)?.program;
    let step = |so_far: Program, step: &Step| {
        Pipeline::new().then(step.clone()).run(&so_far).map(|result| result.program)
    };
    let stepwise = pipeline.steps().iter().try_fold(program.clone(), step).map_err(error)?;
    let after = outputs(&fused, row, false)?;
    require(outputs(&stepwise, row, true)? == after, "the pipeline differs when fused")?;
    let mut pairs = before.1.spirv.iter().zip(&after.spirv);
    require(pairs.all(|(old, new)| old.is_err() || new.is_ok()), "the result does not compile")?;
    let source_now = (program.to_ir(), outputs(&program, row, false)?);
    require(source_now == before, "the pipeline changed its source")?;

    // A new check has hash tables with new seeds.
    let again =
        |program: &Program| outputs(&pipeline.run(program).map_err(error)?.program, row, false);
    let (fresh, shared) = std::thread::scope(|scope| {
        let other = scope.spawn(|| again(&program));
        (compiler::check(&row.wgsl).and_then(|fresh| again(&fresh)), other.join())
    });
    require(fresh? == after, "a second run differs")?;
    require(
        shared.is_ok_and(|other| other.as_ref() == Ok(&after)),
        "another thread's run differs",
    )?;
    Ok(after)
}

fn outputs(program: &Program, row: &Row, is_stepwise: bool) -> Result<Outputs, String> {
    let mut options = Config::default();
    // `rename` leaves only the id of an override that has one, so each is set to 1 by its new name.
    let has_ids = program.overrides().any(|declaration| declaration.id().is_some());
    let given = if has_ids { &Default::default() } else { &row.constants };
    options.overrides = compiler::complete_overrides(program, given);
    let spirv = program.entry_points().map(|entry| {
        let output = match is_stepwise {
            true => program.compile_traced(Target::Spirv, Some(entry.name()), &options, |_, _| {}),
            false => program.compile(Target::Spirv, Some(entry.name()), &options),
        };
        output.map(|output| output.words().expect("it is SPIR-V").to_vec()).map_err(error)
    });
    let wgsl = program.to_wgsl(&Default::default()).map_err(error)?.text;
    Ok(Outputs { wgsl, spirv: spirv.collect() })
}

fn error(errors: Diagnostics) -> String {
    first_error(&errors)
}
