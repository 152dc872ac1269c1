//! The sets for a text target: an outside compiler must accept the output, and running it must
//! give the expected values.

use super::report::{Failure, Fault, Outcome};
use super::{Run, Set};
use crate::compiler;
use crate::gpu::{self, Case};
use crate::targets::{Name, Shader, Target};
use crate::vector::Vector;
use anyhow::{Result, ensure};
use corpus::{Constants, Row, Verdict};
use rayon::prelude::*;
use std::collections::HashMap;
use tinct::Program;

type Problem = (Fault, String);

#[derive(Clone, Copy)]
struct Check<'a> {
    run: Run<'a>,
    target: &'a dyn Target,
}

pub(super) fn run(run: Run, name: Name, target: &dyn Target) -> Result<Outcome> {
    let (check, folder) = (Check { run, target }, &run.arguments.corpus);
    let mut outcome = match run.set {
        // It tests the front end, which is the same for every target.
        Set::CtsValidation => Outcome::default(),
        Set::Gpu => check.cases(&run.select(gpu::cases()?, |case| &case.id))?,
        Set::CtsExecution => {
            let vectors: Vec<Vector> = corpus::read(folder, &run.set.to_string())?;
            check.vectors(&run.select(vectors, |vector| &vector.id))?
        }
        set => {
            let mut rows = corpus::shaders(folder, &set.to_string())?;
            let is_listed = |row: &Row| row.targets.contains(&name.as_listed());
            rows.retain(|row| row.expect != Verdict::Error);
            rows.retain(|row| set != Set::TintTests || is_listed(row));
            check.shaders(&run.select(rows, |row| &row.id))?
        }
    };
    outcome.excuse(target.exceptions());
    Ok(outcome)
}

impl Check<'_> {
    /// The result for the entry point `only`, or else for each one.
    fn compile(
        self,
        id: &str,
        program: impl FnOnce() -> Result<Program, String>,
        only: Option<&str>,
        constants: &Constants,
    ) -> Vec<Result<Shader, Problem>> {
        if self.run.arguments.trace {
            eprintln!("{id}");
        }
        let rejected = |message| (Fault::WronglyRejected, message);
        let results = compiler::catch_panic(|| {
            let program = program().map_err(rejected)?;
            let constants = compiler::complete_overrides(&program, constants);
            let names = program.entry_points().map(|entry| entry.name());
            let names = names.filter(|&name| only.is_none_or(|only| only == name));
            Ok(Vec::from_iter(names.map(|name| {
                let shader = self.target.compile(&program, name, &constants);
                shader.map_err(|errors| rejected(compiler::first_error(&errors)))
            })))
        });
        let results = results.map_err(|message| (Fault::Panicked, message)).flatten();
        results.unwrap_or_else(|problem| vec![Err(problem)])
    }

    /// The complaint about each invalid text. Identical texts are validated once.
    fn validate<'s>(
        self,
        shaders: impl IntoIterator<Item = &'s Shader>,
    ) -> Result<HashMap<&'s str, String>> {
        let mut distinct = Vec::from_iter(shaders);
        distinct.sort_by_key(|shader| &shader.text);
        distinct.dedup_by_key(|shader| &shader.text);
        let batches = distinct.par_chunks(self.batch_size(distinct.len()));
        let verdicts = batches.map(|batch| self.target.validate(self.run.tools, batch));
        let verdicts = verdicts.collect::<Result<Vec<_>>>()?.concat();
        ensure!(verdicts.len() == distinct.len(), "the validator skipped some shaders");
        let pairs = distinct.into_iter().zip(verdicts);
        Ok(pairs.filter_map(|(shader, verdict)| Some((&*shader.text, verdict.err()?))).collect())
    }

    /// No larger than keeps every thread busy.
    fn batch_size(self, total: usize) -> usize {
        total.div_ceil(rayon::current_num_threads()).clamp(1, self.target.batch_size())
    }

    /// Each entry point counts on its own, so that one exception hides no other's failure.
    fn shaders(self, rows: &[Row]) -> Result<Outcome> {
        let compile =
            |row: &Row| self.compile(&row.id, || compiler::check(&row.wgsl), None, &row.constants);
        let compiled: Vec<_> = rows.par_iter().map(compile).collect();
        let complaints = self.validate(compiled.iter().flatten().flatten())?;
        let mut outcome = Outcome::default();
        for (row, results) in rows.iter().zip(&compiled) {
            for result in results {
                let problem = match (result, &row.out) {
                    (Err(problem), _) => Some(problem.clone()),
                    (Ok(shader), None) => invalid(shader, &complaints),
                    (Ok(_), Some(out)) => self.case(&Case::on_zeroed_buffer(&row.wgsl, out))?,
                };
                outcome.add(&row.id, problem);
            }
        }
        Ok(outcome)
    }

    fn cases(self, cases: &[Case]) -> Result<Outcome> {
        let problems = cases.par_iter().map(|case| self.case(case)).collect::<Result<Vec<_>>>()?;
        let mut outcome = Outcome::default();
        cases.iter().zip(problems).for_each(|(case, problem)| outcome.add(&case.id, problem));
        Ok(outcome)
    }

    fn case(self, case: &Case) -> Result<Option<Problem>> {
        let results = self.compile(&case.id, || case.program(), None, &case.overrides);
        let shaders: Vec<_> = match results.into_iter().collect() {
            Ok(shaders) => shaders,
            Err(problem) => return Ok(Some(problem)),
        };
        let complaints = self.validate(&shaders)?;
        if let Some(problem) = shaders.iter().find_map(|shader| invalid(shader, &complaints)) {
            return Ok(Some(problem));
        }
        let verdict = self.target.run_case(self.run.tools, case, &shaders)?;
        Ok(verdict.err().map(|reason| (Fault::FailedToRun, reason)))
    }

    fn vectors(self, vectors: &[Vector]) -> Result<Outcome> {
        let batches = vectors.par_chunks(self.batch_size(vectors.len()));
        let failures = batches.map(|batch| self.vector_batch(batch)).collect::<Result<Vec<_>>>()?;
        let failures = failures.into_iter().flatten().collect();
        Ok(Outcome { rows: vectors.len(), failures, ..Outcome::default() })
    }

    fn vector_batch(self, vectors: &[Vector]) -> Result<Vec<Failure>> {
        let (mut jobs, mut failures) = (Vec::new(), Vec::new());
        for vector @ Vector { id, wgsl, entry, constants, .. } in vectors {
            let missing = || Err((Fault::WronglyRejected, format!("`{entry}` is missing")));
            match self
                .compile(id, || compiler::check(wgsl), Some(entry), constants)
                .pop()
                .unwrap_or_else(missing)
            {
                Ok(shader) => jobs.push((vector, shader)),
                Err((fault, reason)) => failures.push(Failure::new(id, fault, reason)),
            }
        }
        let verdicts = self.target.run_vectors(self.run.tools, &jobs)?;
        ensure!(verdicts.len() == jobs.len(), "the runner skipped some vectors");
        failures.extend(jobs.iter().zip(verdicts).filter_map(|((vector, _), verdict)| {
            Some(Failure::new(&vector.id, Fault::FailedToRun, verdict.err()?))
        }));
        Ok(failures)
    }
}

fn invalid(shader: &Shader, complaints: &HashMap<&str, String>) -> Option<Problem> {
    let complaint = complaints.get(&*shader.text)?;
    Some((Fault::InvalidOutput, format!("`{}`: {complaint}", shader.interface.entry_point)))
}
