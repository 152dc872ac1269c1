//! The `--config` file.

use crate::input;
use anyhow::{Context, Result};
use std::path::Path;
use tinct::Config;

pub(crate) fn read(path: Option<&Path>) -> Result<Config> {
    let Some(path) = path else { return Ok(Config::default()) };
    serde_json::from_str(&input::read(path)?)
        .with_context(|| format!("{} is not a valid JSON config file", input::name(path)))
}
