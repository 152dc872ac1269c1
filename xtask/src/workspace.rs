//! Builds and runs the workspace's other programs.

use crate::tools::run;
use anyhow::Result;
use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// Cargo's output folder: this program is `<target>/<profile>/xtask`.
pub(crate) fn target_folder() -> Result<PathBuf> {
    let mut path = env::current_exe()?;
    path.pop();
    path.pop();
    Ok(path)
}

/// Builds the `tinct` command with the IR verifier on, and returns its path.
pub(crate) fn build_cli() -> Result<PathBuf> {
    run(cargo().args(["build", "--quiet", "--profile", "checked", "--package", "tinct-cli"]))?;
    Ok(target_folder()?.join("checked/tinct"))
}

/// The benchmark is a program of its own, so that only it needs naga and link-time optimisation.
pub(crate) fn run_benchmark(arguments: &[OsString]) -> Result<()> {
    run(cargo().args(["run", "--release", "--package", "bench", "--"]).args(arguments))
}
