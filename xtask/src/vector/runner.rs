//! The corpus's own runner of vectors on Vulkan.

use super::Vector;
use crate::targets::Verdict;
use crate::tools::{Tools, cannot_start};
use anyhow::{Context, Result, ensure};
use serde::Serialize;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// Why each vector that fails does so, by id. `compile` is the runner's template of a shell command,
/// which can use the environment variable `variable`.
pub(crate) fn run(
    tools: &Tools,
    vectors: &[impl Serialize],
    compile: &str,
    variable: (&str, &Path),
) -> Result<BTreeMap<String, String>> {
    if vectors.is_empty() {
        return Ok(BTreeMap::new());
    }
    let file = tempfile::NamedTempFile::new()?;
    let lines = vectors.iter().map(serde_json::to_string).collect::<Result<Vec<_>, _>>()?;
    fs::write(&file, lines.join("\n"))?;
    let mut command = tools.with_vulkan("python3")?;
    command.arg(tools.corpus_tool("run-vectors")?).arg(file.path()).args(["--compile", compile]);
    let output = command.envs([variable]).output().with_context(|| cannot_start(&command))?;
    let text = String::from_utf8_lossy(&output.stdout);
    let failures = text.lines().filter_map(|line| line.strip_prefix("FAIL ")?.split_once('\t'));
    let failures = BTreeMap::from_iter(failures.map(|(id, reason)| (id.into(), reason.into())));

    let summary = format!("{} passed, {} failed", vectors.len() - failures.len(), failures.len());
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(text.lines().last() == Some(&summary), "run-vectors did not finish: {errors}");
    Ok(failures)
}

/// The verdict on each vector, given its SPIR-V.
pub(crate) fn run_spirv<'a>(
    tools: &Tools,
    jobs: impl Iterator<Item = &'a (Vector, Vec<u8>)>,
) -> Result<Vec<Verdict>> {
    let (folder, mut vectors) = (tempfile::tempdir()?, Vec::new());
    for (number, (vector, spirv)) in jobs.enumerate() {
        // The "source" is the name of a file, and "compiling" it is a copy.
        fs::write(folder.path().join(number.to_string()), spirv)?;
        vectors.push(Vector { wgsl: format!("{number}\n"), ..vector.clone() });
    }
    let copy = r#"read -r name < {input} && cp "$MODULES/$name" {output}"#;
    let mut failures = run(tools, &vectors, copy, ("MODULES", folder.path()))?;
    Ok(vectors.iter().map(|vector| failures.remove(&vector.id).map_or(Ok(()), Err)).collect())
}
