//! The `tinct` command.

mod arguments;
mod build;
mod check;
mod compile;
mod completions;
mod config;
mod format;
mod help;
mod input;
mod lsp;
mod many;
mod output;
mod reflect;
mod report;
mod reserved;
mod run;
mod usage;

use arguments::{Arguments, Subcommand};
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments = Arguments::from_environment();
    let report = match &arguments.subcommand {
        Some(Subcommand::Build(build)) => build::run(build),
        Some(Subcommand::Check(check)) => check::run(check),
        Some(Subcommand::Completions { shell }) => completions::run(*shell),
        Some(Subcommand::Fmt(fmt)) => format::run(fmt),
        Some(Subcommand::Lsp(_)) => return lsp::run(),
        Some(Subcommand::Reflect(reflect)) => reflect::run(reflect),
        Some(Subcommand::Run(run)) => run::run(run),
        None => compile::run(&arguments.compile),
    };
    report.print()
}
