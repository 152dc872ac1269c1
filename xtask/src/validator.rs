//! Passes SPIR-V to `spirv-val`, many modules to a process.

use crate::tools::Tools;
use anyhow::{Result, ensure};
use rayon::prelude::*;
use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::Path;
use std::process::Command;
use tinct::spirv::Version;

const MODULES_PER_PROCESS: usize = 500;

/// The validator's complaint about each invalid module. Identical modules are validated once.
pub(crate) fn validate<'a>(
    tools: &Tools,
    version: Version,
    modules: impl IntoIterator<Item = &'a [u32]>,
) -> Result<HashMap<&'a [u32], String>> {
    let program = tools.spirv_val()?;
    let distinct = Vec::from_iter(BTreeSet::from_iter(modules));
    let batches = distinct.par_chunks(MODULES_PER_PROCESS);
    let results = batches.map(|batch| validate_batch(&program, version, batch));
    Ok(results.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

fn validate_batch<'a>(
    program: &Path,
    version: Version,
    modules: &[&'a [u32]],
) -> Result<Vec<(&'a [u32], String)>> {
    let folder = tempfile::tempdir()?;
    for (index, words) in modules.iter().enumerate() {
        let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        fs::write(folder.path().join(format!("{index}.spv")), bytes)?;
    }
    let mut command = Command::new(program);
    command.args(["--target-env", version.target_environment(), "."]).current_dir(folder.path());
    let output = command.output()?;
    let text = String::from_utf8_lossy(&output.stderr);
    let complaints = complaints(&text);

    // A crash leaves the rest of the batch unseen, so it must not pass for a list of complaints.
    let expected_status = i32::from(!complaints.is_empty());
    let status = output.status;
    ensure!(status.code() == Some(expected_status), "spirv-val failed ({status}): {text}");
    Ok(complaints.into_iter().map(|(index, text)| (modules[index], text.to_owned())).collect())
}

/// Splits output of the form `error: ./<index>.spv:<line>: <text>`.
fn complaints(output: &str) -> Vec<(usize, &str)> {
    let entries = output.split("error: ./").filter_map(|entry| {
        let (index, rest) = entry.split_once(".spv:")?;
        Some((index.parse().ok()?, rest.split_once(' ')?.1.trim()))
    });
    entries.collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn complaints_are_traced_to_their_modules() {
        let output =
            "error: ./12.spv:3: Bad type.\n  %1 = OpTypeInt 7 0\n\nerror: ./4.spv:9: Bad.\n";
        let expected = [(12, "Bad type.\n  %1 = OpTypeInt 7 0"), (4, "Bad.")];
        assert_eq!(super::complaints(output), expected);
    }
}
