//! Development tasks, run as `cargo xtask <task>`.

mod compiler;
mod conformance;
mod differential;
mod fuzz;
mod gpu;
mod guards;
mod node;
mod prove;
mod targets;
mod tools;
mod typing;
mod validator;
mod vector;
mod workspace;

use anyhow::Result;
use clap::Parser;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use tools::Tools;

/// Tinct's development tasks. Outside tools live in $TINCT_TOOLS, or else in the user's cache.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Install spirv-tools, lavapipe, the Vulkan loader and Tint (needs micromamba and npm)
    Install {
        /// The corpus folder, whose script also installs DXC and FXC under Wine
        corpus: Option<PathBuf>,
    },
    /// Run the test sets, and print what fails and a table by set
    Conformance(conformance::Arguments),
    /// Test the stand-in for Metal's library on good and bad MSL, and check its formatting
    StandIn {
        /// The corpus folder
        corpus: PathBuf,
    },
    /// Print the source of one row of the test sets
    Show(conformance::show::Arguments),
    /// Compare Tinct's verdicts with Tint's, on mutants of the test sets
    Differential(differential::Arguments),
    /// Run generated programs on the interpreter and by other routes, and compare the results
    Prove(prove::Arguments),
    /// Fuzz the compiler with shaders or with config files, guided by coverage
    Fuzz(fuzz::Arguments),
    /// Type and delete in real shaders, with the language server looking on
    Typing(typing::Arguments),
    /// Time Tinct against naga: `bench DIR`, or `bench --help`
    #[command(disable_help_flag = true)]
    Bench(Forwarded),
    /// Compare Tinct's use of the heap with naga's
    Heap { corpus: OsString },
    /// Measure how time and memory grow with generated shaders: `stress --help`
    #[command(disable_help_flag = true)]
    Stress(Forwarded),
    /// Hold instruction and allocation counts to their budget: `budget DIR`, or `budget --help`
    #[command(disable_help_flag = true)]
    Budget(Forwarded),
    /// Time the C and JavaScript bindings against the Rust library: `interfaces --help`
    #[command(disable_help_flag = true)]
    Interfaces(Forwarded),
    /// Count the safety guards that are proven needless
    Guards { corpus: PathBuf },
    /// Time Tinct's SPIR-V against naga's, on a Vulkan driver
    Kernels(gpu::kernels::Arguments),
    #[command(name = gpu::WORKER_TASK, hide = true)]
    GpuWorker { file: PathBuf },
    #[command(name = gpu::opengl::WORKER_TASK, hide = true)]
    OpenGlWorker { file: PathBuf },
}

/// What another program is to be given.
#[derive(clap::Args)]
struct Forwarded {
    #[arg(allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

/// Whether every check of the task passed. An error means that the checks could not be made.
fn run(task: Task) -> Result<bool> {
    let measure = |package, program, arguments: &[OsString]| {
        workspace::run_benchmark(package, program, arguments).map(|()| true)
    };
    match task {
        Task::Install { corpus } => {
            Tools::locate()?.with_corpus(corpus.as_deref()).install().map(|()| true)
        }
        Task::Conformance(arguments) => conformance::run(&arguments),
        Task::StandIn { corpus } => targets::msl::self_test::run(&corpus),
        Task::Show(arguments) => conformance::show::run(&arguments).map(|()| true),
        Task::Differential(arguments) => differential::run(&arguments),
        Task::Prove(arguments) => prove::run(&arguments),
        Task::Fuzz(arguments) => fuzz::run(&arguments),
        Task::Typing(arguments) => typing::run(&arguments),
        Task::Bench(Forwarded { arguments }) => measure("bench", "bench", &arguments),
        Task::Heap { corpus } => measure("bench", "untimed", &["heap".into(), corpus]),
        Task::Stress(Forwarded { arguments }) => measure("tinct-stress", "stress", &arguments),
        Task::Budget(Forwarded { arguments }) => measure("tinct-stress", "budget", &arguments),
        Task::Interfaces(Forwarded { arguments }) => {
            measure("tinct-interfaces", "interfaces", &arguments)
        }
        Task::Guards { corpus } => guards::report(&corpus).map(|()| true),
        Task::Kernels(arguments) => gpu::kernels::run(&arguments).map(|()| true),
        Task::GpuWorker { file } => gpu::work(&file).map(|()| true),
        Task::OpenGlWorker { file } => gpu::opengl::work(&file).map(|()| true),
    }
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
