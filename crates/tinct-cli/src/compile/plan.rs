//! What the command line and the `--config` file ask for, together.

use crate::arguments::{Compile, Format};
use crate::config::{self, Config};
use crate::input;
use anyhow::{Result, bail, ensure};
use std::fs;
use std::io::{self, IsTerminal};
use std::path::Path;
use tinct::Features;
use tinct::spirv::Options;

pub(super) struct Plan<'a> {
    pub format: Format,
    /// `None` is standard output.
    pub file: Option<&'a Path>,
    pub entry_point: Option<&'a str>,
    pub features: Features,
    pub options: Options,
    pub parse_only: bool,
    pub validate: bool,
    pub dump_ir: bool,
    pub dump_bindings: bool,
}

impl<'a> Plan<'a> {
    pub(super) fn new(arguments: &'a Compile, input: &Path) -> Result<Plan<'a>> {
        let file = arguments.output_name.as_deref().filter(|path| !input::is_standard_stream(path));
        let config = config::read(arguments.config.as_deref())?;
        let plan = Plan {
            format: arguments.format.map_or_else(|| format_of(file), Ok)?,
            file,
            entry_point: arguments.entry_point.as_deref(),
            features: config.target.features,
            options: spirv_options(arguments, &config),
            parse_only: arguments.parse_only == Some(true),
            validate: arguments.validate == Some(true),
            dump_ir: arguments.dump_ir == Some(true),
            dump_bindings: arguments.dump_inspector_bindings == Some(true),
        };
        if let Some(Ok(output)) = file.map(fs::canonicalize) {
            let is_input = fs::canonicalize(input).is_ok_and(|input| input == output);
            ensure!(!is_input, "the output would take the place of the input, {}", input.display());
        }
        if plan.format == Format::Spirv && file.is_none() && !plan.parse_only {
            let is_text = io::stdout().is_terminal() || plan.dump_ir || plan.dump_bindings;
            ensure!(!is_text, "SPIR-V is binary: name a file with -o, or use --format spvasm");
        }
        Ok(plan)
    }

    /// Whether the output is made of entry points, and not of the program as a whole.
    pub(super) fn is_for_entry_points(&self) -> bool {
        matches!(self.format, Format::Spirv | Format::Spvasm)
            || self.entry_point.is_some()
            || !self.options.overrides.is_empty()
    }
}

fn format_of(file: Option<&Path>) -> Result<Format> {
    let Some(file) = file else { return Ok(Format::Spvasm) };
    match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("spv") => Ok(Format::Spirv),
        Some("spvasm") => Ok(Format::Spvasm),
        _ => bail!("{} does not end in .spv or .spvasm: choose a --format", file.display()),
    }
}

fn spirv_options(arguments: &Compile, config: &Config) -> Options {
    let mut options = config.with_target(config.target.spirv);
    options.overrides.extend(arguments.overrides.iter().cloned());
    for (option, disable) in [
        (&mut options.robustness, arguments.disable_robustness),
        (&mut options.zero_workgroup_memory, arguments.disable_workgroup_init),
        (&mut options.demote_to_helper, arguments.disable_demote_to_helper),
    ] {
        *option = disable.map_or(*option, |disable| !disable);
    }
    let spirv = &mut options.target;
    spirv.version = arguments.spirv_version.unwrap_or(spirv.version);
    spirv.storage_input_output_16 =
        arguments.use_storage_input_output_16.unwrap_or(spirv.storage_input_output_16);
    if arguments.minify == Some(true) || arguments.rename_all == Some(true) {
        spirv.debug_names = false;
    }
    options
}
