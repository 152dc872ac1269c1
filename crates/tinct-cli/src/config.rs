//! The `--config` file.

use crate::input;
use anyhow::Result;
use std::path::Path;
use tinct::Config;

pub(crate) fn read(path: Option<&Path>) -> Result<Config> {
    let Some(path) = path else { return Ok(Config::default()) };
    tinct_files::read::config(&input::read(path)?, input::name(path))
}
