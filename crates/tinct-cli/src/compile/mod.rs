//! `tinct INPUT`: one shader to one format.

mod assembly;
mod plan;

use crate::arguments::{Compile, Format, Presentation};
use crate::report::{Report, Status};
use crate::{input, output, validate};
use anyhow::anyhow;
use plan::Plan;
use std::path::Path;
use tinct::{Diagnostics, Interface, Part, Program};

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
    let plan = Plan::new(arguments, path)?;
    let source = input::read(path)?;
    if plan.parse_only {
        warn(&tinct::check_syntax(&source)?);
        return Ok(());
    }
    let program = Program::from_wgsl_with(&source, plan.features)?;
    warn(program.warnings());
    if plan.dump_ir {
        dump_ir("as checked", &program.to_ir())?;
    }

    let outputs = choose_entry_points(&program, &plan)?.into_iter();
    let outputs = outputs.map(|name| compile_entry_point(&program, name, &plan));
    let outputs = outputs.collect::<Result<Vec<_>, _>>()?;
    let bytes = match plan.format {
        Format::None => return Ok(()),
        Format::Ir if !plan.is_for_entry_points() => program.to_ir().into_bytes(),
        Format::Ir | Format::Spvasm => outputs.join(&b'\n'),
        Format::Spirv => outputs.concat(),
    };
    Ok(plan.file.map_or_else(|| output::to_stdout(&bytes), |file| output::to_file(file, &bytes))?)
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
    if all.len() > 1 && plan.file.is_some() && matches!(plan.format, Format::Spirv | Format::Spvasm)
    {
        let names = all.join(", ");
        let error = anyhow!("a SPIR-V file holds one entry point: use -ep to choose from {names}");
        return Err(error.into());
    }
    Ok(all)
}

fn compile_entry_point(program: &Program, name: &str, plan: &Plan) -> Result<Vec<u8>, Failure> {
    let mut steps = Vec::new();
    let compiled = if plan.dump_ir || plan.format == Format::Ir {
        let record = |transform: &str, ir: &str| steps.push((transform.to_owned(), ir.to_owned()));
        program.to_spirv_traced(name, &plan.options, record)
    } else {
        program.to_spirv(name, &plan.options)
    };
    if plan.dump_ir {
        for (transform, ir) in &steps {
            dump_ir(&format!("of {name} after {transform}"), ir)?;
        }
    }
    let compiled = compiled?;
    if plan.dump_bindings {
        output::to_stdout(list_bindings(&compiled.interface).as_bytes())?;
    }
    let binary: Vec<u8> = compiled.words.iter().flat_map(|word| word.to_le_bytes()).collect();
    if plan.validate
        && let Some(complaint) = validate::spirv(&binary, plan.options.target.version)?
    {
        let error = anyhow!("spirv-val rejects the output for `{name}`: {complaint}");
        return Err(Failure::Other(Status::Rejected, error));
    }
    Ok(match plan.format {
        Format::Spirv | Format::None => binary,
        Format::Spvasm => assembly::disassemble(&compiled.words)?.into_bytes(),
        Format::Ir => steps.pop().map_or_else(|| program.to_ir(), |(_, ir)| ir).into_bytes(),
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
        format!("  @group({group}) @binding({binding}) {}{part}\n", resource.name)
    });
    format!("entry point {}\n{}", interface.entry_point, String::from_iter(lines))
}
