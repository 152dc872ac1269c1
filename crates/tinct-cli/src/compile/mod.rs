//! `tinct INPUT`: one shader to one format.

mod assembly;
mod bindings;
mod plan;
mod transforms;
mod validate;

use crate::arguments::{Compile, Format, Presentation};
use crate::report::{Report, Status};
use crate::{input, output};
use anyhow::anyhow;
use plan::Plan;
use std::path::Path;
use tinct::{Diagnostics, Program, Target};
use tinct_files::shader::Shader;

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
    let shader = input::shader(path, arguments.input_format)?;
    if let (true, Shader::Wgsl(source)) = (plan.parse_only, &shader) {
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
        Format::Hlsl | Format::HlslFxc => compile_entry_points(&program, Target::Hlsl, &plan)?,
        Format::Msl => compile_entry_points(&program, Target::Msl, &plan)?,
        Format::Glsl => compile_entry_points(&program, Target::Glsl, &plan)?,
        Format::Spirv | Format::Spvasm | Format::Ir | Format::None => {
            compile_entry_points(&program, Target::Spirv, &plan)?
        }
    };
    let bytes = match plan.format {
        Format::None => return Ok(()),
        Format::Ir if !plan.is_for_entry_points() => program.to_ir().into_bytes(),
        _ => outputs.join(&b'\n'),
    };
    Ok(plan.file.map_or_else(|| output::to_stdout(&bytes), |file| output::to_file(file, &bytes))?)
}

fn print_wgsl(program: &Program, plan: &Plan) -> Result<String, Failure> {
    let text = program.to_wgsl(&plan.config.with_target(plan.config.target.wgsl))?.text;
    if plan.dump_bindings {
        for entry in program.entry_points() {
            let compiled = program.compile(Target::Spirv, Some(entry.name()), &plan.config)?;
            output::to_stdout(bindings::list(&compiled).as_bytes())?;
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

fn compile_entry_points(
    program: &Program,
    target: Target,
    plan: &Plan,
) -> Result<Vec<Vec<u8>>, Failure> {
    let names = choose_entry_points(program, plan)?;
    // Text can be shown one after another, but modules that are joined are no module.
    let is_for_a_tool = plan.file.is_some() || plan.format == Format::Spirv;
    if names.len() > 1 && is_for_a_tool && plan.format.has_a_file_per_entry_point() {
        let names = names.join(", ");
        return Err(
            anyhow!("the output holds one entry point: use -ep to choose from {names}").into()
        );
    }
    names.into_iter().map(|name| compile_entry_point(program, target, name, plan)).collect()
}

fn compile_entry_point(
    program: &Program,
    target: Target,
    name: &str,
    plan: &Plan,
) -> Result<Vec<u8>, Failure> {
    let mut steps = Vec::new();
    let compiled = if plan.dump_ir || plan.format == Format::Ir {
        let record = |transform: &str, ir: &str| steps.push((transform.to_owned(), ir.to_owned()));
        program.compile_traced(target, Some(name), &plan.config, record)
    } else {
        program.compile(target, Some(name), &plan.config)
    };
    if plan.dump_ir {
        for (transform, ir) in &steps {
            dump_ir(&format!("of {name} after {transform}"), ir)?;
        }
    }
    let compiled = compiled?;
    if plan.dump_bindings {
        output::to_stdout(bindings::list(&compiled).as_bytes())?;
    }
    if plan.validate
        && let Some(complaint) = validate::complaint(&compiled, &plan.config.target)?
    {
        let error = anyhow!("the output for `{name}` is rejected by {complaint}");
        return Err(Failure::Other(Status::Rejected, error));
    }
    Ok(match plan.format {
        Format::Ir => steps.pop().map_or_else(|| program.to_ir(), |(_, ir)| ir).into_bytes(),
        Format::Spvasm => assembly::disassemble(compiled.words().unwrap_or_default())?.into_bytes(),
        _ => compiled.bytes().into_owned(),
    })
}

fn dump_ir(moment: &str, ir: &str) -> anyhow::Result<()> {
    output::to_stdout(format!("== IR {moment} ==\n{ir}\n").as_bytes())
}
