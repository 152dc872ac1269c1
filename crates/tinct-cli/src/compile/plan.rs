//! What the command line and the `--config` file ask for, together.

use super::targets::Target;
use crate::arguments::{Compile, Format};
use crate::config::{self, Config};
use crate::input;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::io::{self, IsTerminal};
use std::path::Path;

pub(super) struct Plan<'a> {
    pub format: Format,
    /// `None` is standard output.
    pub file: Option<&'a Path>,
    pub entry_point: Option<&'a str>,
    pub arguments: &'a Compile,
    /// With the command line's values for the options that all targets share.
    pub config: Config,
    pub parse_only: bool,
    pub validate: bool,
    pub dump_ir: bool,
    pub dump_bindings: bool,
}

impl<'a> Plan<'a> {
    pub(super) fn new(arguments: &'a Compile, input: &Path) -> Result<Plan<'a>> {
        let file = arguments.output_name.as_deref().filter(|path| !input::is_standard_stream(path));
        let plan = Plan {
            format: arguments.format.map_or_else(|| format_of(file), Ok)?,
            file,
            entry_point: arguments.entry_point.as_deref(),
            arguments,
            config: amend(config::read(arguments.config.as_deref())?, arguments),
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
        self.format.has_a_file_per_entry_point()
            || self.arguments.entry_point.is_some()
            || !self.config.overrides.is_empty()
    }

    pub(super) fn options<T: Target>(&self) -> tinct::Options<T> {
        self.config.with_target(T::configure(&self.config.target, self.arguments))
    }
}

fn format_of(file: Option<&Path>) -> Result<Format> {
    let Some(file) = file else { return Ok(Format::Spvasm) };
    let extension = file.extension().unwrap_or_default();
    let known = Format::EXTENSIONS.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known));
    known.map(|&(_, format)| format).with_context(|| {
        let all = Vec::from_iter(Format::EXTENSIONS.iter().map(|&(known, _)| known)).join(", .");
        format!("{} does not end in any of .{all}: choose a --format", file.display())
    })
}

fn amend(mut options: Config, arguments: &Compile) -> Config {
    options.overrides.extend(arguments.overrides.iter().flat_map(Clone::clone));
    super::transforms::merge(&mut options, &arguments.transform);
    for (option, disable) in [
        (&mut options.robustness, arguments.disable_robustness),
        (&mut options.zero_workgroup_memory, arguments.disable_workgroup_init),
        (&mut options.demote_to_helper, arguments.disable_demote_to_helper),
    ] {
        *option = disable.map_or(*option, |disable| !disable);
    }
    let allowed = &mut options.target.spirv_input.allow_non_uniform_derivatives;
    *allowed = arguments.allow_non_uniform_derivatives.unwrap_or(*allowed);
    options
}
