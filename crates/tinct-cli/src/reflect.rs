//! `tinct reflect`: what a shader asks of its host, as JSON.

use crate::arguments::Reflect;
use crate::compile::{Failure, report_on};
use crate::report::Report;
use crate::{input, output};
use tinct::Diagnostics;

pub(crate) fn run(arguments: &Reflect) -> Report {
    report_on(&arguments.input, arguments.presentation, |warn| reflect(arguments, warn))
}

fn reflect(arguments: &Reflect, warn: &mut dyn FnMut(&Diagnostics)) -> Result<(), Failure> {
    let config = arguments.settings.read()?;
    let program = input::shader(&arguments.input, None)?.check(&config.target)?;
    warn(program.warnings());
    let reflection = program.reflect_for(&config)?;
    let json = serde_json::to_string_pretty(&reflection).map_err(anyhow::Error::from)?;
    Ok(output::to_stdout((json + "\n").as_bytes())?)
}
