//! `tinct run`: a compute shader or one function, on the CPU.

use crate::arguments::Presentation;
use crate::compile::{Failure, report_on};
use crate::config::Settings;
use crate::report::{Report, Status};
use crate::reserved::Reserved;
use crate::{input, output};
use anyhow::{Context, anyhow};
use serde::de::DeserializeOwned;
use std::path::PathBuf;
use tinct::run::{Data, Options, Output, Value};
use tinct::{Diagnostics, Program, Stage};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The shader; `-` is standard input
    input: PathBuf,
    /// Buffers and textures by variable name, as JSON, such as `{"out": [0, 0]}`
    #[arg(long, value_name = "FILE")]
    data: Option<PathBuf>,
    /// A buffer's bytes, from a file
    #[arg(long, value_name = "NAME=FILE", value_parser = parse_file)]
    raw: Vec<(String, PathBuf)>,
    /// Write a buffer that came from --raw to a file, and do not print it
    #[arg(long, value_name = "NAME=FILE", value_parser = parse_file)]
    save: Vec<(String, PathBuf)>,
    /// The compute shader to run; also spelt -ep [default: the only one]
    #[arg(long, value_name = "NAME")]
    entry_point: Option<String>,
    /// How many workgroups to run [default: 1]
    #[arg(long, value_name = "X[,Y[,Z]]", value_parser = parse_workgroups)]
    workgroups: Option<[u32; 3]>,
    /// Call this function once, and run no workgroup
    #[arg(long, value_name = "FUNCTION", conflicts_with_all = ["entry_point", "workgroups"])]
    call: Option<String>,
    /// The arguments of the call, as a JSON array
    #[arg(long, value_name = "JSON", requires = "call")]
    args: Option<String>,
    #[command(flatten)]
    settings: Settings,
    /// Keep accesses in bounds as compiled output does, and do not report them
    #[arg(long)]
    robustness: bool,
    /// Do not look for data races
    #[arg(long)]
    allow_races: bool,
    /// The invocations in a subgroup
    #[arg(long, value_name = "N", default_value_t = Options::default().subgroup_size)]
    subgroup_size: u32,
    /// The steps that one workgroup may take
    #[arg(long, value_name = "N", default_value_t = Options::default().step_limit)]
    step_limit: u64,
    /// The memory that the run may take
    #[arg(long, value_name = "BYTES", default_value_t = Options::default().memory_limit)]
    memory_limit: u64,
    #[command(flatten)]
    presentation: Presentation,
}

pub(crate) fn run(arguments: &Arguments) -> Report {
    report_on(&arguments.input, arguments.presentation, |warn| execute(arguments, warn))
}

fn execute(arguments: &Arguments, warn: &mut dyn FnMut(&Diagnostics)) -> Result<(), Failure> {
    arguments.check_saves()?;
    let config = arguments.settings.read()?.settled().into_owned();
    let mut options = arguments.options()?;
    options.overrides = config.overrides;
    let values: Vec<Value> = from_json(arguments.args.as_deref().unwrap_or("[]"), "--args")?;

    let program = input::shader(&arguments.input, None)?.check(&config.target)?;
    warn(program.warnings());
    let program = config.transforms.run(&program)?.program;
    let mut results = match (&arguments.call, &arguments.entry_point) {
        (Some(function), _) => program.call(function, &values, &options)?,
        (_, Some(entry_point)) => program.run(entry_point, &options)?,
        _ => program.run(only_compute_shader(&program)?, &options)?,
    };

    let bytes = arguments.save.iter().map(|(name, path)| match results.data.remove(name) {
        Some(Value::Bytes(bytes)) => Ok((path, bytes)),
        _ => Err(anyhow!("cannot save `{name}`: it is no writable buffer that came from --raw")),
    });
    for (path, bytes) in bytes.collect::<Result<Vec<_>, _>>()? {
        output::to_file(path, &bytes)?;
    }
    let printed = if arguments.call.is_some() { describe_call(results) } else { results.data };
    if printed.is_empty() && !arguments.save.is_empty() {
        return Ok(());
    }
    Ok(output::to_stdout(to_json(&printed)?.as_bytes())?)
}

impl Arguments {
    /// A buffer may go back to the file that it came from, but over no other that the run uses.
    fn check_saves(&self) -> anyhow::Result<()> {
        for (index, (name, file)) in self.save.iter().enumerate() {
            let others = self.raw.iter().filter(|(other, _)| other != name).map(|(_, file)| file);
            let inputs = others.chain([&self.input]).chain(&self.data).chain(&self.settings.config);
            Reserved::inputs(inputs).spare(file)?;
            Reserved::outputs(self.save[..index].iter().map(|(_, file)| file)).spare(file)?;
        }
        Ok(())
    }

    fn options(&self) -> Result<Options, Failure> {
        let mut options = Options::default();
        if let Some(path) = &self.data {
            options.data = from_json(&input::read(path)?, &input::name(path))?;
        }
        for (name, path) in &self.raw {
            let bytes = input::read_bytes(path, self.memory_limit.saturating_add(1))?;
            options.data.insert(name.clone(), Value::Bytes(bytes));
        }
        options.workgroups = self.workgroups.unwrap_or(options.workgroups);
        options.robustness = self.robustness;
        options.detect_races = !self.allow_races;
        options.subgroup_size = self.subgroup_size;
        options.step_limit = self.step_limit;
        options.memory_limit = self.memory_limit;
        Ok(options)
    }
}

fn only_compute_shader(program: &Program) -> Result<&str, Failure> {
    let shaders = program.entry_points().filter(|entry| entry.stage() == Stage::Compute);
    match Vec::from_iter(shaders.map(|entry| entry.name()))[..] {
        [only] => Ok(only),
        [] => {
            let error = anyhow!("the shader has no compute entry point; --call runs any function");
            Err(Failure::Other(Status::Rejected, error))
        }
        ref all => Err(anyhow!("use -ep to choose from {}", all.join(", ")).into()),
    }
}

/// Only the parts that have something to say.
fn describe_call(output: Output) -> Data {
    let group = |data: Data| (!data.is_empty()).then(|| Value::Struct(data.into_iter().collect()));
    let parts = [
        ("result", output.result),
        ("arguments", group(output.arguments)),
        ("data", group(output.data)),
        ("discarded", output.discarded.then_some(true.into())),
    ];
    parts.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
}

/// Text that is not JSON cannot be read. JSON that no shader could take is bad data.
fn from_json<T: DeserializeOwned>(text: &str, source: &str) -> Result<T, Failure> {
    let json: serde_json::Value =
        tinct_files::read::json(text).with_context(|| format!("{source} is not JSON"))?;
    serde_path_to_error::deserialize(json)
        .map_err(|error| Failure::Other(Status::Rejected, anyhow!("bad data in {source}: {error}")))
}

/// A line for each entry.
fn to_json(data: &Data) -> anyhow::Result<String> {
    let line = |(name, value): (&String, &Value)| {
        Ok(format!("\n  {}: {}", serde_json::to_string(name)?, serde_json::to_string(value)?))
    };
    let lines = data.iter().map(line).collect::<anyhow::Result<Vec<_>>>()?;
    Ok(format!("{{{}\n}}\n", lines.join(",")))
}

fn parse_file(text: &str) -> Result<(String, PathBuf), &'static str> {
    let (name, path) = text.split_once('=').ok_or("expected NAME=FILE")?;
    Ok((name.to_owned(), path.into()))
}

fn parse_workgroups(text: &str) -> Result<[u32; 3], String> {
    let mut counts = [1; 3];
    for (axis, count) in text.split(',').enumerate() {
        let slot = counts.get_mut(axis).ok_or("there are only three axes")?;
        *slot = count.trim().parse().map_err(|error| format!("{error}"))?;
    }
    Ok(counts)
}
