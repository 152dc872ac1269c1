//! The sets that say what running a shader must give, on Tinct's own interpreter.

use super::Run;
use super::report::{Fault, Outcome};
use crate::compiler;
use crate::vector::Vector;
use anyhow::Result;
use corpus::Row;
use rayon::prelude::*;

pub(super) fn vectors(run: Run) -> Result<Outcome> {
    let vectors: Vec<Vector> = corpus::read(&run.arguments.corpus, "cts-execution")?;
    Ok(check(&run.select(vectors, |vector| &vector.id)))
}

pub(super) fn pitfalls(run: Run) -> Result<Outcome> {
    let vector = |Row { id, wgsl, out, .. }| {
        let expected = Vec::from_iter(out?.into_iter().flat_map(u32::to_le_bytes));
        let mut vector = Vector::new(id, wgsl, [(false, vec![0; expected.len()])]);
        vector.expect(vec![expected]);
        Some(vector)
    };
    let rows = run.select(corpus::shaders(&run.arguments.corpus, "pitfalls")?, |row| &row.id);
    Ok(check(&Vec::from_iter(rows.into_iter().filter_map(vector))))
}

fn check(vectors: &[Vector]) -> Outcome {
    let problem = |vector: &Vector| {
        let run = || vector.compare(&vector.interpret(&compiler::check(&vector.wgsl)?, true)?);
        match compiler::catch_panic(run) {
            Ok(verdict) => verdict.err().map(|reason| (Fault::FailedToRun, reason)),
            Err(message) => Some((Fault::Panicked, message)),
        }
    };
    let problems: Vec<_> = vectors.par_iter().map(problem).collect();
    let mut outcome = Outcome::default();
    vectors.iter().zip(problems).for_each(|(vector, problem)| outcome.add(&vector.id, problem));
    outcome
}
