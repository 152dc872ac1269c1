//! `tinct INPUT`: one shader to one format.

mod plan;
mod targets;
pub(crate) mod transforms;

use crate::arguments::{Compile, Format, Presentation};
use crate::report::{Report, Status};
use crate::{input, output};
use anyhow::anyhow;
use plan::Plan;
use std::path::Path;
use targets::Target;
use tinct::{Diagnostics, Interface, Options, Part, Program};

pub(crate) enum Failure {
    Shader(Diagnostics),
    Other(Status, anyhow::Error),
}

impl From<Diagnostics> for Failure {
    fn from(errors: Diagnostics) -> Failure {
        Failure::Shader(errors)
    }
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Failure {
        Failure::Other(Status::Trouble, error)
    }
}

pub(crate) fn run(arguments: &Compile) -> Report {
    let path = arguments.input.as_deref().expect("without a subcommand, an input is required");
    report_on(path, arguments.presentation, |warn| compile(arguments, path, warn))
}

/// Does some work on one shader, and gathers its warnings and its failure.
pub(crate) fn report_on(
    path: &Path,
    presentation: Presentation,
    work: impl FnOnce(&mut dyn FnMut(&Diagnostics)) -> Result<(), Failure>,
) -> Report {
    let (name, mut report) = (input::name(path), Report::new(presentation));
    match work(&mut |warnings| report.add(&name, warnings)) {
        Ok(()) => {}
        Err(Failure::Shader(errors)) => report.add(&name, &errors),
        Err(Failure::Other(status, error)) => report.fail(status, &name, &error),
    }
    report
}

fn compile(
    arguments: &Compile,
    path: &Path,
    warn: impl FnOnce(&Diagnostics),
) -> Result<(), Failure> {
    let mut plan = Plan::new(arguments, path)?;
    let shader = input::Shader::read(path, arguments.input_format)?;
    if let (true, input::Shader::Wgsl(source)) = (plan.parse_only, &shader) {
        warn(&tinct::check_syntax(source)?);
        return Ok(());
    }
    let program = shader.check(&plan.config.target)?;
    if plan.parse_only {
        return Ok(());
    }
    warn(program.warnings());
    if plan.dump_ir {
        dump_ir("as checked", &program.to_ir())?;
    }

    let program = transforms::apply(program, &mut plan)?;
    let outputs = match plan.format {
        Format::Wgsl => vec![print_wgsl(&program, &plan)?.into_bytes()],
        Format::Hlsl | Format::HlslFxc => {
            compile_entry_points::<tinct::hlsl::Settings>(&program, &plan)?
        }
        Format::Msl => compile_entry_points::<tinct::msl::Settings>(&program, &plan)?,
        Format::Glsl => compile_entry_points::<tinct::glsl::Settings>(&program, &plan)?,
        Format::Spirv | Format::Spvasm | Format::Ir | Format::None => {
            compile_entry_points::<tinct::spirv::Settings>(&program, &plan)?
        }
    };
    let bytes = match plan.format {
        Format::None => return Ok(()),
        Format::Ir if !plan.is_for_entry_points() => program.to_ir().into_bytes(),
        Format::Spirv => outputs.concat(),
        _ => outputs.join(&b'\n'),
    };
    Ok(plan.file.map_or_else(|| output::to_stdout(&bytes), |file| output::to_file(file, &bytes))?)
}

fn print_wgsl(program: &Program, plan: &Plan) -> Result<String, Failure> {
    let mut options = plan.config.with_target(plan.config.target.wgsl);
    options.target.minify = plan.arguments.minify.unwrap_or(options.target.minify);
    let text = program.to_wgsl(&options)?.text;
    if plan.dump_bindings {
        for entry in program.entry_points() {
            let compiled = program.to_spirv(entry.name(), &plan.options())?;
            output::to_stdout(list_bindings(&compiled.interface).as_bytes())?;
        }
    }
    if plan.validate
        && let Err(errors) = Program::from_wgsl(&text)
    {
        return Err(Failure::Other(Status::Rejected, anyhow!("the output is not valid: {errors}")));
    }
    Ok(text)
}

/// The entry points that have to be compiled, for the output or for a switch.
fn choose_entry_points<'a>(program: &'a Program, plan: &Plan<'a>) -> Result<Vec<&'a str>, Failure> {
    if let Some(name) = plan.entry_point {
        return Ok(vec![name]);
    }
    let all = Vec::from_iter(program.entry_points().map(|entry| entry.name()));
    if !plan.is_for_entry_points() {
        return Ok(if plan.validate || plan.dump_ir || plan.dump_bindings {
            all
        } else {
            Vec::new()
        });
    }
    if all.is_empty() {
        let message = "the shader has no entry point to compile; `tinct check` only checks it";
        return Err(Failure::Other(Status::Rejected, anyhow!(message)));
    }
    Ok(all)
}

fn compile_entry_points<T: Target>(
    program: &Program,
    plan: &Plan,
) -> Result<Vec<Vec<u8>>, Failure> {
    let (names, options) = (choose_entry_points(program, plan)?, plan.options::<T>());
    if names.len() > 1 && plan.file.is_some() && plan.format.has_a_file_per_entry_point() {
        let (language, names) = (T::LANGUAGE, names.join(", "));
        let error =
            anyhow!("a file of {language} holds one entry point: use -ep to choose from {names}");
        return Err(error.into());
    }
    names.into_iter().map(|name| compile_entry_point(program, name, plan, &options)).collect()
}

fn compile_entry_point<T: Target>(
    program: &Program,
    name: &str,
    plan: &Plan,
    options: &Options<T>,
) -> Result<Vec<u8>, Failure> {
    let mut steps = Vec::new();
    let compiled = if plan.dump_ir || plan.format == Format::Ir {
        let record = |transform: &str, ir: &str| steps.push((transform.to_owned(), ir.to_owned()));
        program.compile_traced(name, options, record)
    } else {
        program.compile(name, options)
    };
    if plan.dump_ir {
        for (transform, ir) in &steps {
            dump_ir(&format!("of {name} after {transform}"), ir)?;
        }
    }
    let compiled = compiled?;
    if plan.dump_bindings {
        let listing = list_bindings(T::interface(&compiled)) + &T::more_bindings(&compiled);
        output::to_stdout(listing.as_bytes())?;
    }
    if plan.validate
        && let Some(complaint) = options.target.validate(&compiled, plan.arguments)?
    {
        let error = anyhow!("the output for `{name}` is rejected by {complaint}");
        return Err(Failure::Other(Status::Rejected, error));
    }
    Ok(match plan.format {
        Format::Ir => steps.pop().map_or_else(|| program.to_ir(), |(_, ir)| ir).into_bytes(),
        format => T::bytes(&compiled, format)?,
    })
}

fn dump_ir(moment: &str, ir: &str) -> anyhow::Result<()> {
    output::to_stdout(format!("== IR {moment} ==\n{ir}\n").as_bytes())
}

fn list_bindings(interface: &Interface) -> String {
    let lines = interface.resources.iter().map(|resource| {
        let part = match resource.part {
            Part::Plane1 => ", second plane",
            Part::Params => ", parameters",
            _ => "",
        };
        let tinct::Binding { group, binding } = resource.binding;
        let slot = resource.slot.map(|slot| format!(": {} slot {}", slot.kind.name(), slot.index));
        format!(
            "  @group({group}) @binding({binding}) {}{part}{}\n",
            resource.name,
            slot.unwrap_or_default()
        )
    });
    format!("entry point {}\n{}", interface.entry_point, String::from_iter(lines))
}
