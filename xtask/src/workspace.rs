//! Builds and runs the workspace's other programs.

use crate::tools::run;
use anyhow::{Context, Result};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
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

/// Builds a fuzz target in `folder`, with `flags` for all but build scripts, and returns its path.
pub(crate) fn build_instrumented(target: &str, flags: &str, folder: &Path) -> Result<PathBuf> {
    let host = cargo().arg("-vV").output()?.stdout;
    let host = str::from_utf8(&host)?.lines().find_map(|line| line.strip_prefix("host: "));
    let host = host.context("cargo does not name its host")?;
    let mut command = cargo();
    command.args(["build", "--profile", "checked", "--package", "fuzz", "--bin", target]);
    run(command.args(["--target", host, "--target-dir"]).arg(folder).env("RUSTFLAGS", flags))?;
    Ok(folder.join(host).join("checked").join(target))
}

/// The benchmarks are programs of their own, so that only they need naga and link-time optimisation.
pub(crate) fn run_benchmark(package: &str, program: &str, arguments: &[OsString]) -> Result<()> {
    run(cargo().args(["run", "--release", "-p", package, "--bin", program, "--"]).args(arguments))
}

/// Builds the program that runs naga for other tasks, and returns its path.
pub(crate) fn build_untimed() -> Result<PathBuf> {
    run(cargo().args(["build", "--release", "-p", "bench", "--bin", "untimed"]))?;
    Ok(target_folder()?.join("release/untimed"))
}
