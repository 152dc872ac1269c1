//! The `--config` file, and the options that amend it.

use crate::input;
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use tinct::{Config, Pipeline, Step};

// A doc comment would take the place of each subcommand's own.
#[derive(clap::Args)]
pub(crate) struct Settings {
    /// Values for overrides, by name or by @id, such as `size=64,7=0.5,fast=true`
    #[arg(long, value_name = "KEY=VALUE,...", value_parser = parse_overrides)]
    overrides: Vec<BTreeMap<String, f64>>,
    /// Transforms to run first, in this order, such as `robustness,polyfill`
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    transform: Vec<Step>,
    /// The library's options, as JSON; options on the command line take precedence
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
}

impl Settings {
    pub(crate) fn read(&self) -> Result<Config> {
        let mut config = read(self.config.as_deref())?;
        config.overrides.extend(self.overrides.iter().flat_map(Clone::clone));
        config.transforms = merge(&config.transforms, &self.transform);
        Ok(config)
    }
}

pub(crate) fn read(path: Option<&Path>) -> Result<Config> {
    let Some(path) = path else { return Ok(Config::default()) };
    tinct_files::read::config(&input::read(path)?, input::name(path))
}

/// Puts the transforms that are `named` after the file's. One that both have keeps the file's
/// settings, and takes the command line's place.
fn merge(configured: &Pipeline, named: &[Step]) -> Pipeline {
    let mut steps = configured.steps().to_vec();
    let with_settings = |bare: &Step| {
        let configured = steps.iter().position(|step| step.name() == bare.name());
        configured.map_or_else(|| bare.clone(), |index| steps.remove(index))
    };
    let named = Vec::from_iter(named.iter().map(with_settings));
    steps.into_iter().chain(named).collect()
}

/// The list may be empty, as a build script's variable often is.
fn parse_overrides(list: &str) -> Result<BTreeMap<String, f64>, String> {
    list.split(',').filter(|item| !item.trim().is_empty()).map(parse_override).collect()
}

fn parse_override(text: &str) -> Result<(String, f64), String> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE")?;
    let value = match value.trim() {
        "true" => 1.0,
        "false" => 0.0,
        number => {
            number.parse().map_err(|_| format!("`{number}` is not `true`, `false` or a number"))?
        }
    };
    Ok((key.trim().to_owned(), value))
}
