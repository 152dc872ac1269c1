//! `tinct build`: many shaders, to many targets, with a manifest.

mod depfile;
mod folder;
mod manifest;
mod names;
mod round;
mod shader;
mod watch;

use crate::arguments::Presentation;
use crate::config::Settings;
use crate::report::Report;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use round::Builder;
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
    #[command(flatten)]
    settings: Settings,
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
