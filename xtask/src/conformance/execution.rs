//! The CTS's execution vectors. The corpus brings its own runner, which drives the `tinct` command.

use super::report::{Failure, Fault, Outcome};
use super::{Run, Set};
use crate::tools::cannot_start;
use crate::workspace;
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde_json::Value;
use std::io::Write;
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
    let mut file = tempfile::NamedTempFile::new()?;
    for vector in vectors {
        file.write_all(format!("{vector}\n").as_bytes())?;
    }
    let runner = run.arguments.corpus.join("../tools/run-vectors");
    ensure!(runner.exists(), "{} is missing", runner.display());
    let input = match run.set {
        Set::WgslExecution => {
            r#"{input} --transform robustness,polyfill -f wgsl | "$TINCT" - --disable-robustness"#
        }
        _ => "{input}",
    };
    let compile =
        format!(r#""$TINCT" {input} -ep {{entry}} {{overrides}} --validate -o {{output}}"#);
    let compile = format!("{compile} --spirv-version {}", run.route.version);

    let mut command = run.tools.with_vulkan("python3")?;
    command.arg(runner).arg(file.path()).args(["--compile", &compile]).env("TINCT", tinct);
    let output = command.output().with_context(|| cannot_start(&command))?;
    let text = String::from_utf8_lossy(&output.stdout);
    let failures = text.lines().filter_map(|line| line.strip_prefix("FAIL ")?.split_once('\t'));
    let failures =
        Vec::from_iter(failures.map(|(id, reason)| Failure::new(id, Fault::FailedToRun, reason)));

    let summary = format!("{} passed, {} failed", vectors.len() - failures.len(), failures.len());
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(text.lines().last() == Some(&summary), "run-vectors did not finish: {errors}");
    Ok(failures)
}
