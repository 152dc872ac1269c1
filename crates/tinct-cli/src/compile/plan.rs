//! What the command line and the `--config` file ask for, together.

use crate::arguments::{Compile, Format};
use crate::input;
use crate::reserved::Reserved;
use anyhow::{Context, Result, ensure};
use std::io::{self, IsTerminal};
use std::path::Path;
use tinct::{Config, Sections, glsl, hlsl};

pub(super) struct Plan<'a> {
    pub format: Format,
    /// `None` is standard output.
    pub file: Option<&'a Path>,
    pub entry_point: Option<&'a str>,
    pub arguments: &'a Compile,
    /// With the command line's options on top.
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
            config: amend(arguments.settings.read()?.settled().into_owned(), arguments),
            parse_only: arguments.parse_only == Some(true),
            validate: arguments.validate == Some(true),
            dump_ir: arguments.dump_ir == Some(true),
            dump_bindings: arguments.dump_inspector_bindings == Some(true),
        };
        if let Some(file) = file {
            let inputs = [Some(input), arguments.settings.config.as_deref()];
            Reserved::inputs(inputs.into_iter().flatten()).spare(file)?;
        }
        if let (Format::HlslFxc, Some(model)) = (plan.format, arguments.hlsl_shader_model) {
            let is_fxc = model == hlsl::ShaderModel::V5_1;
            ensure!(is_fxc, "hlsl-fxc is shader model 5.1: for {model}, use --format hlsl");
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
    for (option, disable) in [
        (&mut options.robustness, arguments.disable_robustness),
        (&mut options.zero_workgroup_memory, arguments.disable_workgroup_init),
        (&mut options.demote_to_helper, arguments.disable_demote_to_helper),
    ] {
        *option = disable.map_or(*option, |disable| !disable);
    }
    amend_sections(&mut options.target, arguments);
    options
}

fn amend_sections(sections: &mut Sections, arguments: &Compile) {
    fn set<T>(option: &mut T, argument: Option<T>) {
        if let Some(value) = argument {
            *option = value;
        }
    }
    let Sections { spirv_input, spirv, hlsl, msl, glsl, wgsl, .. } = sections;
    set(&mut spirv_input.allow_non_uniform_derivatives, arguments.allow_non_uniform_derivatives);
    set(&mut spirv.version, arguments.spirv_version);
    set(&mut spirv.storage_input_output_16, arguments.use_storage_input_output_16);
    spirv.debug_names &= arguments.minify != Some(true) && arguments.rename_all != Some(true);
    hlsl.shader_model = match arguments.format {
        Some(Format::HlslFxc) => Some(hlsl::ShaderModel::V5_1),
        _ => arguments.hlsl_shader_model.or(hlsl.shader_model),
    };
    set(&mut msl.version, arguments.msl_version);
    set(&mut msl.argument_buffers, arguments.use_argument_buffers);
    glsl.version = match (arguments.glsl_version, arguments.glsl_desktop) {
        (Some(version), _) => version,
        (None, Some(true)) if glsl.version.is_es() => glsl::Version::Desktop460,
        (None, Some(false)) if !glsl.version.is_es() => glsl::Version::Es310,
        _ => glsl.version,
    };
    set(&mut wgsl.minify, arguments.minify);
}
