//! Each thing that Tinct can be asked to do with a shader.

use std::hint::black_box;
use tinct::transforms::*;
use tinct::{Binding, Config, Diagnostics, Program, Style, Target};

/// A shader that has been checked, so that each later task is measured alone.
pub struct Input {
    pub source: String,
    pub checked: Result<Program, Diagnostics>,
    /// Of the entry point `main`.
    spirv: Result<Vec<u32>, Diagnostics>,
}

impl Input {
    pub fn new(source: String) -> Input {
        let checked = Program::from_wgsl(&source);
        let spirv = checked.as_ref().map_err(Diagnostics::clone).and_then(|program| {
            let mut options = tinct::spirv::Options::default();
            options.overrides.extend(override_values(program));
            Ok(program.to_spirv("main", &options)?.words)
        });
        Input { source, checked, spirv }
    }

    fn program(&self) -> Result<&Program, Diagnostics> {
        self.checked.as_ref().map_err(Diagnostics::clone)
    }
}

type Outcome = Result<(), Diagnostics>;

pub struct Task {
    pub name: &'static str,
    pub run: Box<dyn Fn(&Input) -> Outcome + Sync>,
}

impl Task {
    fn new(name: &'static str, run: impl Fn(&Input) -> Outcome + Sync + 'static) -> Task {
        Task { name, run: Box::new(run) }
    }
}

/// Checking, and each kind of output.
pub fn targets() -> Vec<Task> {
    vec![
        Task::new("check", |input| Program::from_wgsl(&input.source).map(discard)),
        Task::new("reflect", |input| input.program().map(Program::reflect).map(discard)),
        Task::new("SPIR-V", |input| compile(input, Target::Spirv)),
        Task::new("HLSL", |input| compile(input, Target::Hlsl)),
        Task::new("GLSL", |input| compile(input, Target::Glsl)),
        Task::new("MSL", |input| compile(input, Target::Msl)),
        Task::new("WGSL", |input| print_wgsl(input, false)),
        Task::new("minify", |input| print_wgsl(input, true)),
    ]
}

/// The targets, the SPIR-V reader, the rendering of diagnostics, the formatter, and each transform
/// that suits any shader.
pub fn tasks() -> Vec<Task> {
    let place = Place::Spare;
    let (from, to) = (Binding { group: 0, binding: 0 }, Binding { group: 3, binding: 0 });
    let steps: [Step; _] = [
        ArrayLengthFromUniform { place }.into(),
        BoundLoops.into(),
        ClampFragDepth { place }.into(),
        ExternalTexture::default().into(),
        FirstIndexOffset { place }.into(),
        Polyfill::default().into(),
        RemapBindings { bindings: vec![BindingMove { from, to }] }.into(),
        RemoveUnused.into(),
        Rename::default().into(),
        Robustness::default().into(),
        SingleEntryPoint { entry_point: Some("main".into()) }.into(),
        SubstituteOverrides::default().into(),
        ZeroWorkgroupMemory.into(),
    ];
    let transforms = steps.map(|step| {
        let (name, pipeline) = (step.name(), Pipeline::new().then(step));
        Task::new(name, move |input| pipeline.run(input.program()?).map(discard))
    });
    let format =
        |input: &Input| tinct::format_wgsl(&input.source, &Default::default()).map(discard);
    let others = [
        Task::new("from SPIR-V", read_spirv),
        Task::new("diagnostics", render),
        Task::new("format", format),
    ];
    targets().into_iter().chain(others).chain(transforms).collect()
}

fn discard<T>(result: T) {
    black_box(result);
}

fn render(input: &Input) -> Outcome {
    let diagnostics = input.checked.as_ref().map_or_else(|errors| errors, Program::warnings);
    // The original would keep its table of lines for the next run.
    discard(diagnostics.clone().render("shader.wgsl", Style::Plain));
    Ok(())
}

fn read_spirv(input: &Input) -> Outcome {
    let mut options = tinct::spirv_input::Options::default();
    options.allow_non_uniform_derivatives = true;
    let words = input.spirv.as_ref().map_err(Diagnostics::clone)?;
    Program::from_spirv_with(words, &options)?.to_wgsl(&Default::default()).map(discard)
}

/// One value is given even if none is needed, so that it has to be looked up.
fn override_values(program: &Program) -> impl Iterator<Item = (String, f64)> {
    let required = program.overrides().filter(|it| !it.has_default());
    program.overrides().take(1).chain(required).map(|it| (it.name().to_owned(), 1.0))
}

/// Every entry point, each on its own.
fn compile(input: &Input, target: Target) -> Outcome {
    let (program, mut options) = (input.program()?, Config::default());
    options.overrides.extend(override_values(program));
    program
        .entry_points()
        .try_for_each(|it| program.compile(target, Some(it.name()), &options).map(discard))
}

fn print_wgsl(input: &Input, minify: bool) -> Outcome {
    let mut options = tinct::wgsl::Options::default();
    options.target.minify = minify;
    input.program()?.to_wgsl(&options).map(discard)
}
