//! The command line. It keeps the spellings of Tint's, so that it can take that one's place in a
//! build script.

use crate::config::Settings;
use crate::{help, usage};
use clap::{Args, CommandFactory, FromArgMatches, Parser, ValueEnum};
use std::ffi::OsString;
use std::path::PathBuf;
use tinct::spirv::Version;

/// Checks WGSL shaders and compiles them
#[derive(Parser)]
#[command(name = "tinct", version, after_help = help::COMPILE, arg_required_else_help = true)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(args_override_self = true)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub subcommand: Option<Subcommand>,
    #[command(flatten)]
    pub compile: Compile,
}

// Only the subcommand that is asked for has its options defined, as that takes time.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(crate) enum Subcommand {
    /// Compile every entry point of many shaders, for several targets, with a manifest
    #[command(after_help = help::BUILD)]
    Build(crate::build::Arguments),
    /// Check files, and every .wgsl file in folders, in parallel
    #[command(after_help = help::CHECK)]
    Check(Check),
    /// Print a script that gives a shell completions for this command
    #[command(after_help = help::COMPLETIONS)]
    Completions { shell: clap_complete::Shell },
    /// Format files, and every .wgsl file in folders, in place
    #[command(after_help = help::FMT)]
    Fmt(crate::format::Arguments),
    /// Be an editor's language server, over standard input and output
    #[command(after_help = help::LSP)]
    Lsp(crate::lsp::Arguments),
    /// Print a shader's entry points, bindings, overrides and struct layouts, as JSON
    #[command(after_help = help::REFLECT)]
    Reflect(Reflect),
    /// Run a compute shader, or call a function, on the CPU
    #[command(after_help = help::RUN)]
    Run(crate::run::Arguments),
}

#[derive(Args)]
pub(crate) struct Reflect {
    /// The shader; `-` is standard input
    pub input: PathBuf,
    #[command(flatten)]
    pub settings: Settings,
    #[command(flatten)]
    pub presentation: Presentation,
}

#[derive(Args)]
pub(crate) struct Check {
    /// Files and folders; `-` is standard input
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The library's options, as JSON, of which checking uses `features`
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    #[command(flatten)]
    pub presentation: Presentation,
}

#[derive(Args)]
pub(crate) struct Compile {
    /// The shader; `-` is standard input
    #[arg(required = true)]
    pub input: Option<PathBuf>,
    /// The language of the input [default: spirv for a .spv file or by the magic number, else wgsl]
    #[arg(long, value_name = "FORMAT")]
    pub input_format: Option<InputFormat>,
    /// What to write [default: by the output's extension; with no output, spvasm]
    #[arg(long, short)]
    pub format: Option<Format>,
    /// The file to write, whole or not at all [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    pub output_name: Option<PathBuf>,
    /// Compile this entry point alone; also spelt -ep [default: all of them]
    #[arg(long, value_name = "NAME")]
    pub entry_point: Option<String>,
    #[command(flatten)]
    pub settings: Settings,
    /// 310es, 320es, 430, 440, 450 or 460 [default: 310es]
    #[arg(long, value_name = "VERSION")]
    pub glsl_version: Option<tinct::glsl::Version>,
    /// 1.3, 1.4 or 1.5 [default: 1.3]
    #[arg(long, value_name = "VERSION")]
    pub spirv_version: Option<Version>,
    /// 6.0 to 6.10, also spelt 60 or 6_0 [default: the lowest that the shader needs]
    #[arg(long, value_name = "MODEL")]
    pub hlsl_shader_model: Option<tinct::hlsl::ShaderModel>,
    /// 2.3, 2.4, 3.0, 3.1 or 3.2 [default: 2.3]
    #[arg(long, value_name = "VERSION")]
    pub msl_version: Option<tinct::msl::Version>,

    /// Stop once the syntax is checked
    #[arg(long)]
    pub parse_only: Option<bool>,
    /// Pass the output to the target's own validator or compiler, which must be on PATH
    #[arg(long)]
    pub validate: Option<bool>,
    /// Print the IR as checked, and again after each transform that changes it
    #[arg(long, alias = "emit-ir")]
    pub dump_ir: Option<bool>,
    /// Print the resources that each entry point uses
    #[arg(long, alias = "emit-inspector-bindings")]
    pub dump_inspector_bindings: Option<bool>,
    /// Replace the shader's names, but for those that the host refers to; SPIR-V leaves them out
    #[arg(long)]
    pub rename_all: Option<bool>,
    /// Make the output as small as it can be; in SPIR-V, the same as --rename-all
    #[arg(long)]
    pub minify: Option<bool>,
    /// Write GLSL 4.60 for desktop OpenGL, and not GLSL ES 3.10
    #[arg(long, conflicts_with = "glsl_version")]
    pub glsl_desktop: Option<bool>,
    /// For SPIR-V input, allow derivatives and sampling in control flow that may not be uniform
    #[arg(long)]
    pub allow_non_uniform_derivatives: Option<bool>,
    /// Do not keep accesses in bounds
    #[arg(long)]
    pub disable_robustness: Option<bool>,
    /// Do not set workgroup variables to zero
    #[arg(long)]
    pub disable_workgroup_init: Option<bool>,
    /// Let `discard` end the invocation, though its neighbours' derivatives may suffer
    #[arg(long)]
    pub disable_demote_to_helper: Option<bool>,
    /// Keep f16 inputs and outputs as they are, for a device that takes them
    #[arg(long = "use-storage-input-output-16")]
    pub use_storage_input_output_16: Option<bool>,
    /// In MSL, pass each bind group as one argument buffer
    #[arg(long)]
    pub use_argument_buffers: Option<bool>,

    #[command(flatten)]
    pub presentation: Presentation,
}

// How diagnostics are shown. A doc comment would take the place of each subcommand's own.
#[derive(Args, Clone, Copy, Default)]
pub(crate) struct Presentation {
    /// How to write diagnostics to standard error
    #[arg(long, value_name = "FORMAT", default_value = "plain")]
    pub diagnostics_format: DiagnosticsFormat,
    /// Colours for a dark or a light background [default: dark on a terminal, else off]
    #[arg(long)]
    pub color: Option<Color>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum InputFormat {
    Wgsl,
    Spirv,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Format {
    /// A SPIR-V module for each entry point
    Spirv,
    /// The same, disassembled
    Spvasm,
    /// HLSL for DXC, for each entry point
    Hlsl,
    /// HLSL for FXC, which is shader model 5.1
    HlslFxc,
    /// Metal Shading Language, for each entry point
    Msl,
    /// WGSL, for the whole module unless an entry point is given
    Wgsl,
    /// GLSL for each entry point
    Glsl,
    /// Tinct's IR: as checked, or as lowered for SPIR-V if an entry point or overrides are given
    Ir,
    /// Nothing: only check the shader, and any entry point or overrides that are given
    None,
}

impl Format {
    pub(crate) const EXTENSIONS: &[(&str, Format)] = &[
        // Each format that a file's name can ask for.
        ("hlsl", Format::Hlsl),
        ("metal", Format::Msl),
        ("spv", Format::Spirv),
        ("spvasm", Format::Spvasm),
        ("wgsl", Format::Wgsl),
        ("glsl", Format::Glsl),
    ];

    pub(crate) fn has_a_file_per_entry_point(self) -> bool {
        !matches!(self, Format::Wgsl | Format::Ir | Format::None)
    }
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(crate) enum DiagnosticsFormat {
    #[default]
    Plain,
    Json,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Color {
    Off,
    Dark,
    Light,
}

impl Arguments {
    /// Exits with a message if the command line is wrong, or asks for help.
    pub(crate) fn from_environment() -> Arguments {
        let command = command();
        let words = respell(&command, std::env::args_os());
        let matches = command.try_get_matches_from(&words);
        matches.and_then(|matches| Arguments::from_arg_matches(&matches)).unwrap_or_else(|error| {
            if !error.use_stderr() {
                error.exit();
            }
            let error = usage::explain(error, &words);
            // It quotes the arguments, and a pattern in the shell can put any file's name there.
            eprint!("{}", tinct::printable(&error.to_string()));
            std::process::exit(error.exit_code())
        })
    }
}

pub(crate) fn command() -> clap::Command {
    Arguments::command().mut_args(|option| match is_switch(&option) {
        true => option
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true")
            .value_name("BOOL")
            .hide_possible_values(true)
            .help_heading("Switches"),
        false => option,
    })
}

/// An option that is `true`, `false` or left out.
fn is_switch(option: &clap::Arg) -> bool {
    option.get_value_parser().type_id() == std::any::TypeId::of::<bool>()
}

/// Rewrites the two spellings that clap cannot take: `-ep`, and a switch whose value follows a
/// space, where any other word is the input.
fn respell(command: &clap::Command, words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let names_switch = |word: &str| {
        let mut switches = command.get_arguments().filter(|option| is_switch(option));
        switches.any(|switch| word.strip_prefix("--") == switch.get_long())
    };
    let mut words = words.peekable();
    let mut respelt = Vec::new();
    while let Some(word) = words.next_if(|word| word != "--") {
        let text = word.to_str().unwrap_or_default();
        respelt.push(if text == "-ep" || text.starts_with("-ep=") {
            text.replacen("-ep", "--entry-point", 1).into()
        } else if names_switch(text)
            && let Some(value) = words.next_if(|next| next == "true" || next == "false")
        {
            format!("{text}={}", value.display()).into()
        } else {
            word
        });
    }
    respelt.extend(words);
    respelt
}
