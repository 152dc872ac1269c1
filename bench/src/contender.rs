//! The same work, asked of each compiler.

use crate::writers::NagaWriter;
use anyhow::{Context, Result};
use corpus::Row;
use naga::back::{PipelineConstants, pipeline_constants, wgsl};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use std::borrow::Cow;
use std::hint::black_box;
use std::panic::{self, UnwindSafe};

/// What an override with no default is set to.
const OVERRIDE_VALUE: f64 = 1.0;

/// A compiler's work on one shader. It holds settings, and nothing that an earlier run has made.
pub(crate) type Job = Box<dyn Fn(&str) -> Result<()>>;

/// One row of the table: how to set each compiler up for a shader.
pub(crate) struct Task {
    pub name: &'static str,
    pub tinct: fn(&str) -> Result<Job>,
    pub naga: fn(&str) -> Result<Job>,
}

pub(crate) const TASKS: &[Task] = &[
    Task { name: "check", tinct: tinct_check, naga: naga_check },
    // naga has no such call. Its validator works out the layouts, and what each function uses.
    Task { name: "reflect", tinct: tinct_reflect, naga: naga_check },
    Task::compile::<tinct::spirv::Settings>("SPIR-V"),
    Task::compile::<tinct::hlsl::Settings>("HLSL"),
    Task::compile::<tinct::msl::Settings>("MSL"),
    Task::compile::<tinct::glsl::Settings>("GLSL"),
    Task { name: "WGSL", tinct: tinct_print, naga: naga_print },
    // naga has no formatter. Printing WGSL, which drops the comments, is the nearest that it does.
    Task { name: "format", tinct: tinct_format, naga: naga_print },
];

impl Task {
    /// Tinct's job and naga's, or none if naga refuses the shader. If Tinct does, that is an error.
    pub(crate) fn jobs(&self, row: &Row) -> Result<Option<(Job, Job)>> {
        let Some(Ok(naga)) = catch_panic(|| ready(self.naga, row)) else { return Ok(None) };
        let tinct = ready(self.tinct, row).with_context(|| format!("Tinct refuses {}", row.id))?;
        Ok(Some((tinct, naga)))
    }

    /// Source text to the output for every entry point, with all safety measures and names.
    const fn compile<T: NagaWriter + 'static>(name: &'static str) -> Task {
        Task { name, tinct: tinct_compile::<T>, naga: naga_compile::<T> }
    }
}

/// naga panics on a few valid shaders. That counts as a refusal, and is not printed.
fn catch_panic<T>(work: impl FnOnce() -> T + UnwindSafe) -> Option<T> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = panic::catch_unwind(work);
    panic::set_hook(hook);
    result.ok()
}

/// Fails if the compiler cannot do the task on this shader.
fn ready(set_up: fn(&str) -> Result<Job>, row: &Row) -> Result<Job> {
    let job = set_up(&row.wgsl)?;
    job(&row.wgsl)?;
    Ok(job)
}

fn tinct_check(_: &str) -> Result<Job> {
    Ok(Box::new(|source| Ok(black_box(tinct::Program::from_wgsl(source)).map(drop)?)))
}

fn tinct_reflect(_: &str) -> Result<Job> {
    Ok(Box::new(|source| {
        black_box(tinct::Program::from_wgsl(source)?.reflect());
        Ok(())
    }))
}

fn tinct_print(_: &str) -> Result<Job> {
    Ok(Box::new(|source| {
        black_box(tinct::Program::from_wgsl(source)?.to_wgsl(&Default::default())?);
        Ok(())
    }))
}

fn tinct_format(_: &str) -> Result<Job> {
    Ok(Box::new(|source| Ok(black_box(tinct::format_wgsl(source, &Default::default())).map(drop)?)))
}

pub(crate) fn required_overrides(program: &tinct::Program) -> corpus::Constants {
    let required = program.overrides().filter(|found| !found.has_default());
    required.map(|found| (found.name().to_owned(), OVERRIDE_VALUE)).collect()
}

fn tinct_compile<T: NagaWriter + 'static>(source: &str) -> Result<Job> {
    let mut options = tinct::Config::default();
    // naga asks for a driver's extensions whenever it needs them.
    options.target.glsl.driver_extensions = true;
    options.overrides = required_overrides(&tinct::Program::from_wgsl(source)?);
    Ok(Box::new(move |source| {
        let program = black_box(tinct::Program::from_wgsl(source)?);
        for entry in program.entry_points() {
            black_box(program.compile(T::TARGET, Some(entry.name()), &options)?);
        }
        Ok(())
    }))
}

pub(crate) fn naga_front_end(source: &str) -> Result<(naga::Module, naga::valid::ModuleInfo)> {
    let module = naga::front::wgsl::parse_str(source)?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module)?;
    Ok(black_box((module, info)))
}

pub(crate) fn naga_check(_: &str) -> Result<Job> {
    Ok(Box::new(|source| naga_front_end(source).map(drop)))
}

fn naga_print(_: &str) -> Result<Job> {
    Ok(Box::new(|source| {
        let (module, info) = naga_front_end(source)?;
        black_box(wgsl::write_string(&module, &info, wgsl::WriterFlags::empty())?);
        Ok(())
    }))
}

fn naga_compile<T: NagaWriter + 'static>(source: &str) -> Result<Job> {
    let module = naga::front::wgsl::parse_str(source)?;
    let required = module.overrides.iter().filter(|(_, found)| found.init.is_none());
    let keys =
        required.filter_map(|(_, found)| found.id.map(|id| id.to_string()).or(found.name.clone()));
    let constants: PipelineConstants = keys.map(|key| (key, OVERRIDE_VALUE)).collect();
    let options = T::options(&module);
    Ok(Box::new(move |source| {
        let (module, info) = naga_front_end(source)?;
        for entry in &module.entry_points {
            // `process_overrides` copies the module and validates it again, so it is worth avoiding.
            let (module, info) = if module.overrides.is_empty() {
                (Cow::Borrowed(&module), Cow::Borrowed(&info))
            } else {
                let entry = Some((entry.stage, entry.name.as_str()));
                pipeline_constants::process_overrides(&module, &info, entry, &constants)?
            };
            T::write(&options, &module, &info, entry)?;
        }
        Ok(())
    }))
}
