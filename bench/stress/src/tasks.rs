//! Each thing that Tinct can be asked to do with a shader.

use std::hint::black_box;
use tinct::transforms::*;
use tinct::{Binding, Config, Diagnostics, Program, Style, Target};

/// A shader that has been checked, so that each later task is measured alone.
pub struct Input {
    pub source: String,
    pub checked: Result<Program, Diagnostics>,
}

impl Input {
    pub fn new(source: String) -> Input {
        Input { checked: Program::from_wgsl(&source), source }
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

/// The targets, the rendering of diagnostics, and each transform that suits any shader.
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
    targets().into_iter().chain([Task::new("diagnostics", render)]).chain(transforms).collect()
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

/// Every entry point, each on its own.
fn compile(input: &Input, target: Target) -> Outcome {
    let (program, mut options) = (input.program()?, Config::default());
    // One value is given even if none is needed, so that it has to be looked up.
    let required = program.overrides().filter(|it| !it.has_default());
    for given in program.overrides().take(1).chain(required) {
        options.overrides.insert(given.name().to_owned(), 1.0);
    }
    program
        .entry_points()
        .try_for_each(|it| program.compile(target, Some(it.name()), &options).map(discard))
}

fn print_wgsl(input: &Input, minify: bool) -> Outcome {
    let mut options = tinct::wgsl::Options::default();
    options.target.minify = minify;
    input.program()?.to_wgsl(&options).map(discard)
}
