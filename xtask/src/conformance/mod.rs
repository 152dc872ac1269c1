//! `cargo xtask conformance`: every set of tests that needs the corpus or an outside tool.

mod execution;
mod formatting;
mod interpreter;
mod layouts;
mod pipelines;
mod report;
mod shaders;
pub(crate) mod show;
pub(crate) mod spirv_input;
mod text;
mod wgsl;

use crate::compiler::Route;
use crate::gpu;
use crate::targets::{Exception, Name};
use crate::tools::Tools;
use anyhow::{Result, ensure};
use clap::ValueEnum;
use rayon::prelude::*;
use report::{Failure, Fault, Outcome, Report};
use std::fmt;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use tinct::spirv::Version;

/// How many rows of a set are also compiled to each SPIR-V version but the default one.
const OTHER_VERSIONS_SAMPLE: usize = 500;

/// How many rows of a slow set are run when no set is named.
const UNASKED_SAMPLE: usize = 200;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The corpus folder
    corpus: PathBuf,
    /// The sets to run [default: all]
    #[arg(long = "set", value_delimiter = ',', value_name = "SET,...")]
    sets: Vec<Set>,
    /// The targets to compile to
    #[arg(
        long = "target",
        value_delimiter = ',',
        value_name = "TARGET,...",
        default_value = "spirv"
    )]
    targets: Vec<Name>,
    /// Run only the rows whose id contains this text
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    filter: String,
    /// Run at most this many rows of each set, the same ones every time
    #[arg(long, value_name = "N")]
    sample: Option<NonZeroUsize>,
    /// Compile to this version alone [default: 1.3, and samples to 1.4 and 1.5]
    #[arg(long, value_name = "VERSION")]
    spirv_version: Option<Version>,
    /// Print at most this many failures from each area
    #[arg(long, value_name = "N", default_value_t = 3)]
    show: usize,
    /// Print each shader's id before compiling it, to find one that hangs or aborts
    #[arg(long)]
    trace: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Set {
    Pitfalls,
    RealWorld,
    Unity,
    TintTests,
    CtsValidation,
    /// Tinct's own rendering and compute tests, from `xtask/gpu`
    Gpu,
    CtsExecution,
    /// Pipelines that Dawn makes from reflection alone, for the shaders of three other sets
    Layouts,
    /// Every valid module, printed as WGSL in four ways, for Tinct and Tint to accept
    Wgsl,
    /// The execution vectors, by way of WGSL after `robustness` and `polyfill`
    WgslExecution,
    /// Every valid module through every transform: fused or not, twice, and on two threads
    Pipelines,
    /// Every shader, formatted as it is, in narrow lines, and with comments strewn through it
    Formatting,
    /// The execution vectors and the pitfalls, on Tinct's interpreter
    Interpreter,
    /// Each vertex format, fetched by the driver and by a pulled shader
    VertexPulling,
    /// SPIR-V modules, as they are and optimised, read and printed as WGSL for Tinct and Tint
    SpirvInputs,
    /// The GLSL and HLSL shaders of `xtask/foreign`, run directly and by way of WGSL
    SpirvForeign,
    /// The tests of `xtask/gpu`, by way of SPIR-V, WGSL and SPIR-V again
    SpirvGpu,
    /// The execution vectors, likewise
    SpirvExecution,
}

impl Set {
    /// Whether it is all valid shaders, each of whose entry points must compile.
    fn must_compile(self) -> bool {
        matches!(self, Set::RealWorld | Set::Unity | Set::TintTests)
    }
}

impl fmt::Display for Set {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

/// What one pass over a set needs to know.
#[derive(Clone, Copy)]
struct Run<'a> {
    arguments: &'a Arguments,
    tools: &'a Tools,
    set: Set,
    route: Route,
}

impl Run<'_> {
    /// The rows that the command line asks for.
    fn select<T>(&self, mut rows: Vec<T>, id: impl Fn(&T) -> &str) -> Vec<T> {
        rows.retain(|row| id(row).contains(&self.arguments.filter));
        let is_slow = matches!(self.set, Set::SpirvInputs | Set::SpirvExecution);
        let usual =
            if is_slow && self.arguments.sets.is_empty() { UNASKED_SAMPLE } else { usize::MAX };
        sample(rows, self.arguments.sample.map_or(usual, NonZeroUsize::get))
    }
}

/// At most `count` rows, in their order. The choice is random but fixed: every n-th row would fall
/// in step with the parameters of generated tests.
fn sample<T>(rows: Vec<T>, count: usize) -> Vec<T> {
    if rows.len() <= count {
        return rows;
    }
    let mut chosen =
        fastrand::Rng::with_seed(0).choose_multiple(rows.into_iter().enumerate(), count);
    chosen.sort_by_key(|&(position, _)| position);
    chosen.into_iter().map(|(_, row)| row).collect()
}

pub(crate) fn run(arguments: &Arguments) -> Result<bool> {
    let tools = &Tools::locate()?.with_corpus(Some(&arguments.corpus));
    let route = Route { version: arguments.spirv_version.unwrap_or_default(), reads_back: false };
    let mut report = Report::new(arguments.show);
    for &set in Set::value_variants() {
        if !arguments.sets.is_empty() && !arguments.sets.contains(&set) {
            continue;
        }
        let run = Run { arguments, tools, set, route };
        if run_once_for_all_targets(run, &mut report)? {
            continue;
        }
        for &name in &arguments.targets {
            match (name.text_target(), set) {
                (Some(target), _) => {
                    report.add(format!("{set}, {name}"), || text::run(run, name, target))?;
                }
                (None, Set::Gpu) => {
                    report.add(set.to_string(), || run_gpu_cases(run, gpu::cases()?))?
                }
                (None, Set::CtsExecution) => report.add(set.to_string(), || execution::run(run))?,
                (None, _) => run_shaders(run, &mut report)?,
            }
        }
    }
    ensure!(report.has_rows(), "no row's id contains `{}`", arguments.filter);
    Ok(report.finish())
}

/// Gives `false` for a set that each target runs.
fn run_once_for_all_targets(run: Run, report: &mut Report) -> Result<bool> {
    const LACKING: Exception =
        Exception { id: "fetched/", message: gpu::NO_SUCH_FORMAT, reason: gpu::NO_SUCH_FORMAT };
    let set = run.set;
    match set {
        Set::Layouts => {
            for source in layouts::SOURCES {
                report.add(format!("{set}, {source}"), || layouts::run(run, source))?;
            }
        }
        Set::Wgsl | Set::Pipelines => {
            let check = if set == Set::Wgsl { wgsl::run } else { pipelines::run };
            for source in ["pitfalls", "real-world", "unity", "tint-tests", "cts-validation"] {
                let mut rows = corpus::shaders(&run.arguments.corpus, source)?;
                rows.retain(|row| row.expect != corpus::Verdict::Error);
                let rows = run.select(rows, |row| &row.id);
                report.add(format!("{set}, {source}"), || check(run, &rows))?;
            }
        }
        Set::Formatting => {
            for source in formatting::SOURCES {
                let rows = run.select(corpus::read(&run.arguments.corpus, source)?, formatting::id);
                report.add(format!("{set}, {source}"), || Ok(formatting::run(&rows)))?;
            }
        }
        Set::SpirvInputs => report.add(set.to_string(), || spirv_input::to_wgsl(run))?,
        Set::SpirvForeign => report.add(set.to_string(), || spirv_input::foreign(run))?,
        Set::SpirvGpu => report.add(set.to_string(), || {
            let route = Route { reads_back: true, ..run.route };
            run_gpu_cases(Run { route, ..run }, gpu::cases()?)
        })?,
        Set::WgslExecution | Set::SpirvExecution => {
            report.add(set.to_string(), || execution::run(run))?
        }
        Set::Interpreter => {
            report.add(format!("{set}, pitfalls"), || interpreter::pitfalls(run))?;
            report.add(format!("{set}, cts-execution"), || interpreter::vectors(run))?;
        }
        Set::VertexPulling => report.add(set.to_string(), || {
            let mut outcome = run_gpu_cases(run, gpu::vertex_formats::cases()?)?;
            outcome.excuse(&[LACKING]);
            Ok(outcome)
        })?,
        _ => return Ok(false),
    }
    Ok(true)
}

fn run_shaders(run: Run, report: &mut Report) -> Result<()> {
    let name = run.set.to_string();
    let rows = run.select(corpus::shaders(&run.arguments.corpus, &name)?, |row| &row.id);
    report.add(name.clone(), || shaders::run(run, &rows))?;
    if run.set.must_compile() && run.arguments.spirv_version.is_none() {
        let rows = sample(rows, OTHER_VERSIONS_SAMPLE);
        for version in [Version::V1_4, Version::V1_5] {
            let label = format!("{name}, SPIR-V {version}");
            report.add(label, || {
                shaders::run(Run { route: Route { version, ..run.route }, ..run }, &rows)
            })?;
        }
    }
    Ok(())
}

fn run_gpu_cases(run: Run, cases: Vec<gpu::Case>) -> Result<Outcome> {
    let cases = run.select(cases, |case| &case.id);
    let failures = cases.par_iter().map(|case| {
        let verdict = gpu::check(run.tools, case, run.route)?;
        Ok(verdict.err().map(|reason| Failure::new(&case.id, Fault::FailedToRun, reason)))
    });
    let failures = failures.filter_map(Result::transpose).collect::<Result<_>>()?;
    Ok(Outcome { rows: cases.len(), failures, ..Outcome::default() })
}
