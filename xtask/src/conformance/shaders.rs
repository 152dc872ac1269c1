//! The sets whose rows are single shaders: checks each verdict, then validates the SPIR-V.

use super::Run;
use super::report::{Failure, Fault, Outcome};
use crate::{compiler, gpu, validator};
use anyhow::Result;
use corpus::{Row, Verdict};
use rayon::prelude::*;
use tinct::{Diagnostic, Severity};

/// Bounds the SPIR-V that is held in memory while it waits for the validator.
const ROWS_PER_ROUND: usize = 20_000;

struct Module {
    entry_point: String,
    words: Vec<u32>,
}

pub(super) fn run(run: Run, rows: &[Row]) -> Result<Outcome> {
    let mut failures = Vec::new();
    let mut size = Size::default();
    for rows in rows.chunks(ROWS_PER_ROUND) {
        let compiled: Vec<_> = rows.par_iter().map(|row| compile_guarded(run, row)).collect();
        let modules = compiled.iter().flatten().flatten().map(|module| &module.words[..]);
        let complaints = validator::validate(run.tools, run.route.version, modules)?;
        let complaint = |module: &Module| {
            Some(format!("`{}`: {}", module.entry_point, complaints.get(&module.words[..])?))
        };
        for (row, result) in rows.iter().zip(&compiled) {
            let problem = match result {
                Err(problem) => Some(problem.clone()),
                Ok(modules) => {
                    size.add(row, modules);
                    match modules.iter().find_map(complaint) {
                        Some(reason) => Some((Fault::InvalidOutput, reason)),
                        None => execute(run, row)?,
                    }
                }
            };
            failures.extend(problem.map(|(fault, reason)| Failure::new(&row.id, fault, reason)));
        }
    }
    let remarks = Vec::from_iter(size.remark());
    Ok(Outcome { rows: rows.len(), failures, remarks, ..Outcome::default() })
}

type Problem = (Fault, String);

fn compile_guarded(run: Run, row: &Row) -> Result<Vec<Module>, Problem> {
    if run.arguments.trace {
        eprintln!("{}", row.id);
    }
    compiler::catch_panic(|| compile(run, row)).map_err(|message| (Fault::Panicked, message))?
}

fn compile(run: Run, row: &Row) -> Result<Vec<Module>, Problem> {
    let Some(program) = judge("module", row.expect, compiler::check(&row.wgsl))? else {
        return Ok(Vec::new());
    };
    let is_warning = |diagnostic: &Diagnostic| diagnostic.severity == Severity::Warning;
    if row.expect == Verdict::Warning && !program.warnings().iter().any(is_warning) {
        return Err((Fault::MissingWarning, "the module has no warning".to_owned()));
    }
    let compile_entry = |name: &str, constants| {
        let words = run.route.compile(&program, name, constants)?;
        Ok(Module { entry_point: name.to_owned(), words })
    };
    if let Some(pipeline) = &row.pipeline {
        let result = compile_entry(&pipeline.entry, &pipeline.constants);
        return Ok(Vec::from_iter(judge("pipeline", pipeline.expect, result)?));
    }
    let constants = compiler::complete_overrides(&program, &row.constants);
    let results = program.entry_points().map(|entry| compile_entry(entry.name(), &constants));
    if run.set.must_compile() {
        results.filter_map(|result| judge("pipeline", Verdict::Valid, result).transpose()).collect()
    } else {
        // A valid module need not make a valid pipeline, least of all with made-up override values.
        Ok(results.flatten().collect())
    }
}

/// Holds a verdict against the expected one. Gives `None` for a rightful rejection.
fn judge<T>(
    what: &str,
    expected: Verdict,
    result: Result<T, String>,
) -> Result<Option<T>, Problem> {
    match (result, expected) {
        (Ok(_), Verdict::Error) => {
            Err((Fault::WronglyAccepted, format!("the {what} was accepted")))
        }
        (Ok(value), _) => Ok(Some(value)),
        (Err(_), Verdict::Error) => Ok(None),
        (Err(message), _) => Err((Fault::WronglyRejected, format!("{what}: {message}"))),
    }
}

fn execute(run: Run, row: &Row) -> Result<Option<Problem>> {
    let Some(out) = &row.out else { return Ok(None) };
    let verdict = gpu::check(run.tools, &gpu::Case::on_zeroed_buffer(&row.wgsl, out), run.route)?;
    Ok(verdict.err().map(|reason| (Fault::FailedToRun, reason)))
}

/// Instructions in function bodies, over the entry points for which Tint's count is known.
#[derive(Default)]
struct Size {
    tinct: usize,
    tint: usize,
}

impl Size {
    fn add(&mut self, row: &Row, modules: &[Module]) {
        for module in modules {
            if let Some(count) = row.tint_instructions.get(&module.entry_point) {
                self.tinct += count_function_instructions(&module.words);
                self.tint += count;
            }
        }
    }

    fn remark(&self) -> Option<String> {
        let Size { tinct, tint } = *self;
        let ratio = tinct as f64 / tint as f64;
        (tint > 0).then(|| format!("{tinct} instructions, {ratio:.3} of Tint's {tint}"))
    }
}

fn count_function_instructions(words: &[u32]) -> usize {
    const HEADER_WORDS: usize = 5;
    const OP_FUNCTION: u16 = 54;
    let mut rest = words.get(HEADER_WORDS..).unwrap_or_default();
    let opcodes = std::iter::from_fn(|| {
        let first = *rest.first()?;
        rest = rest.get((first as usize >> 16).max(1)..)?;
        Some(first as u16)
    });
    opcodes.skip_while(|&opcode| opcode != OP_FUNCTION).count()
}
