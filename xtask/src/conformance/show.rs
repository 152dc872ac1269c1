//! `cargo xtask show`: prints the source behind a failure, ready for the `tinct` command.

use super::Set;
use crate::gpu;
use anyhow::{Result, bail};
use clap::ValueEnum;
use corpus::Row;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The corpus folder
    corpus: PathBuf,
    /// The row's whole id, as the conformance run prints it
    id: String,
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    for &set in Set::value_variants() {
        let source = if set == Set::Gpu {
            gpu::cases()?.into_iter().find(|case| case.id == arguments.id).map(|case| case.wgsl)
        } else {
            let rows: Vec<Row> = corpus::read(&arguments.corpus, &set.to_string())?;
            rows.iter().find(|row| row.id == arguments.id).map(with_settings)
        };
        if let Some(source) = source {
            println!("{source}");
            return Ok(());
        }
    }
    bail!("no row has the id `{}`", arguments.id)
}

/// The row's override values follow its source, so that line numbers stay as they are.
fn with_settings(row: &Row) -> String {
    let constants = row.pipeline.as_ref().map_or(&row.constants, |pipeline| &pipeline.constants);
    if constants.is_empty() {
        return row.wgsl.clone();
    }
    let values = constants.iter().map(|(name, value)| format!("{name}={value:?}"));
    format!("{}\n// --overrides {}", row.wgsl, Vec::from_iter(values).join(","))
}
