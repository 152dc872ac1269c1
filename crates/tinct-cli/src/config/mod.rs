//! The `--config` file: the options that all targets share, and a section for each of the rest.

mod sections;

pub(crate) use sections::Sections;

use crate::input;
use anyhow::{Context, Result};
use std::path::Path;

pub(crate) type Config = tinct::Options<Sections>;

pub(crate) fn read(path: Option<&Path>) -> Result<Config> {
    let Some(path) = path else { return Ok(Config::default()) };
    serde_json::from_str(&input::read(path)?)
        .with_context(|| format!("{} is not a valid JSON config file", input::name(path)))
}
