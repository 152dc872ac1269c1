//! Every valid module is printed as WGSL in several ways, and Tinct and Tint must accept each.

use super::report::{Fault, Outcome};
use super::{Run, pipelines};
use crate::compiler::{self, first_error};
use crate::differential::Tint;
use crate::targets::Exception;
use anyhow::Result;
use corpus::Row;
use rayon::prelude::*;
use std::collections::HashSet;
use tinct::wgsl::Options;
use tinct::{Pipeline, Polyfill, Program, Robustness};

type Problem = (Fault, String);

/// Starts the message of a row that Tint refuses both as it is written and as it is printed.
const SOURCE_TOO: &str = "as does the source";

const EXCEPTIONS: &[Exception] =
    &[Exception { id: "", message: SOURCE_TOO, reason: "this Tint refuses the source too" }];

pub(super) fn run(run: Run, rows: &[Row]) -> Result<Outcome> {
    let (folder, count) = (run.tools.tint_folder()?, rayon::current_num_threads());
    let share = rows.len().div_ceil(count).max(1);
    let shards = rows.par_chunks(share).map(|rows| {
        // Generated tests that differ only in a constant often come to the same text.
        let (mut tint, mut accepted) = (Tint::start(&folder)?, HashSet::new());
        rows.iter().map(|row| check(row, &mut tint, &mut accepted)).collect::<Result<Vec<_>>>()
    });
    let problems = shards.collect::<Result<Vec<_>>>()?.into_iter().flatten();
    let mut outcome = Outcome::default();
    rows.iter().zip(problems).for_each(|(row, problem)| outcome.add(&row.id, problem));
    outcome.excuse(EXCEPTIONS);
    Ok(outcome)
}

fn check(row: &Row, tint: &mut Tint, accepted: &mut HashSet<String>) -> Result<Option<Problem>> {
    let forms = match compiler::catch_panic(|| print(row)) {
        Ok(Ok(forms)) => forms,
        Ok(Err(problem)) => return Ok(Some(problem)),
        Err(message) => return Ok(Some((Fault::Panicked, message))),
    };
    for (form, text) in forms {
        if accepted.contains(&text) {
            continue;
        }
        let verdict = tint.verdict(&text)?.unwrap_or_else(|| Err("it crashed".to_owned()));
        if let Err(error) = verdict {
            let is_old = tint.verdict(&row.wgsl)? != Some(Ok(()));
            let too = if is_old { SOURCE_TOO } else { "" };
            return Ok(Some((Fault::InvalidOutput, format!("{form} fails Tint {too}: {error}"))));
        }
        accepted.insert(text);
    }
    Ok(None)
}

/// Each form's name and text, once Tinct has accepted it.
fn print(row: &Row) -> Result<Vec<(&'static str, String)>, Problem> {
    let program = compiler::check(&row.wgsl).map_err(|error| (Fault::WronglyRejected, error))?;
    let form = |name: &'static str, transforms, minify| {
        let mut options = Options::default();
        (options.transforms, options.target.minify) = (transforms, minify);
        let fault = |fault, errors| (fault, format!("{name}: {}", first_error(&errors)));
        let text = program.to_wgsl(&options).map_err(|e| fault(Fault::WronglyRejected, e))?.text;
        Program::from_wgsl(&text).map_err(|errors| fault(Fault::InvalidOutput, errors))?;
        Ok((name, text))
    };
    let guarded = Pipeline::new().then(Robustness::default()).then(Polyfill::default());
    Ok(vec![
        form("plain", Pipeline::new(), false)?,
        form("minified", Pipeline::new(), true)?,
        form("guarded", guarded, false)?,
        form("transformed", pipelines::everything(&program), false)?,
    ])
}
