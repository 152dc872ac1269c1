//! The CTS's execution vectors. The corpus brings its own runner, which drives the `tinct` command.

use super::report::{Failure, Fault, Outcome};
use super::{Run, Set};
use crate::{vector, workspace};
use anyhow::Result;
use rayon::prelude::*;
use serde_json::Value;
use std::path::Path;

pub(super) fn run(run: Run) -> Result<Outcome> {
    let vectors: Vec<Value> = corpus::read(&run.arguments.corpus, "cts-execution")?;
    let vectors = run.select(vectors, |vector| vector["id"].as_str().unwrap_or_default());
    let mut failures = Vec::new();
    if !vectors.is_empty() {
        let tinct = workspace::build_cli()?;
        let count = rayon::current_num_threads().min(vectors.len());
        // Dealt in turn, as neighbouring vectors are alike in cost.
        let shard = |first| Vec::from_iter(vectors.iter().skip(first).step_by(count));
        let results = (0..count).into_par_iter().map(|first| run_shard(run, &tinct, &shard(first)));
        failures.extend(results.collect::<Result<Vec<_>>>()?.into_iter().flatten());
    }
    Ok(Outcome { rows: vectors.len(), failures, ..Outcome::default() })
}

fn run_shard(run: Run, tinct: &Path, vectors: &[&Value]) -> Result<Vec<Failure>> {
    let input = match run.set {
        Set::WgslExecution => {
            r#"{input} --transform robustness,polyfill -f wgsl | "$TINCT" - --disable-robustness"#
        }
        _ => "{input}",
    };
    let compile =
        format!(r#""$TINCT" {input} -ep {{entry}} {{overrides}} --validate -o {{output}}"#);
    let compile = match run.set {
        Set::SpirvExecution => {
            r#""$TINCT" {input} -ep {entry} {overrides} -f spirv | "$TINCT" - -f wgsl | "$TINCT" - --validate -o {output}"#
        }
        _ => &compile,
    };
    let compile = format!("{compile} --spirv-version {}", run.route.version);
    let failures = vector::run(run.tools, vectors, &compile, ("TINCT", tinct))?;
    Ok(Vec::from_iter(failures.iter().map(|(id, why)| Failure::new(id, Fault::FailedToRun, why))))
}
