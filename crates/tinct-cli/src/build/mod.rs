//! `tinct build`: many shaders, to many targets, with a manifest.

mod depfile;
mod folder;
mod manifest;
mod names;
mod paths;
mod round;
mod shader;
mod watch;

use crate::arguments::{Presentation, parse_overrides};
use crate::report::Report;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use round::Builder;
use std::collections::BTreeMap;
use std::path::PathBuf;
use tinct::Target;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Files, and folders of .wgsl files
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The folder for the outputs and manifest.json
    #[arg(long, short, value_name = "FOLDER")]
    output: PathBuf,
    /// What to write for each entry point, or in WGSL for each shader
    #[arg(long, short, value_name = "FORMAT,...", value_delimiter = ',')]
    #[arg(default_value = "spirv", value_parser = targets())]
    format: Vec<Target>,
    /// Values for overrides, by name or by @id; each shader takes those that it declares
    #[arg(long, value_name = "KEY=VALUE,...", value_parser = parse_overrides)]
    overrides: Vec<BTreeMap<String, f64>>,
    /// The library's options, as JSON
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// For Make or Ninja: write a rule for FOLDER/tinct.stamp, and touch that on success
    #[arg(long, value_name = "FILE")]
    depfile: Option<PathBuf>,
    /// Build again whenever a shader or the config changes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    presentation: Presentation,
}

fn targets() -> impl TypedValueParser<Value = Target> {
    PossibleValuesParser::new(Target::ALL.iter().map(|target| target.name()))
        .try_map(|name| name.parse::<Target>())
}

pub(crate) fn run(arguments: &Arguments) -> Report {
    if arguments.watch { watch::run(arguments) } else { Builder::new(arguments).round().report }
}
