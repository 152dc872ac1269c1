//! Times the C and JavaScript bindings against the Rust library, from source text to output.
//!
//! Each interface has a driver, which passes over all the shaders a few times and gives each one's
//! best time. The drivers take turns, so that a busy moment does not count against one of them.

use anyhow::{Context, Result, ensure};
use clap::Parser;
use std::collections::BTreeSet;
use std::hint::black_box;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{fs, iter};
use tinct::{Config, Diagnostics, Program, Target};

const HERE: &str = env!("CARGO_MANIFEST_DIR");
const PASSES: usize = 5;
const SIZES: [(&str, Range<usize>); 3] =
    [("under 2 KB", 0..2_000), ("2 to 50 KB", 2_000..50_000), ("larger", 50_000..usize::MAX)];

/// Time the C and JavaScript bindings against the Rust library. Build both of them first.
#[derive(Parser)]
#[command(bin_name = "cargo xtask interfaces")]
struct Arguments {
    /// The corpus folder
    corpus: PathBuf,
    /// Where the C library is installed
    #[arg(long, value_name = "FOLDER")]
    prefix: PathBuf,
    /// The targets to time, besides checking
    #[arg(long = "target", value_delimiter = ',', default_value = "spirv,msl")]
    targets: Vec<Target>,
    /// How many turns each interface gets
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = 1..)]
    turns: i64,
}

struct Shader {
    source: String,
    file: PathBuf,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let folder = tempfile::tempdir()?;
    let shaders = write_shaders(&arguments, folder.path())?;
    let c_driver = build_c_driver(&arguments.prefix, folder.path())?;
    println!("{:<20} shaders    Rust, µs        C   JavaScript", "");
    for target in iter::once(None).chain(arguments.targets.iter().copied().map(Some)) {
        let task = target.map_or("check", Target::name);
        let mut best = [(); 3].map(|()| vec![f64::INFINITY; shaders.len()]);
        for _ in 0..arguments.turns {
            let times = [
                time_rust(target, &shaders),
                time_driver(&mut Command::new(&c_driver), task, &shaders)?,
                time_driver(
                    Command::new("node").arg(format!("{HERE}/driver.mjs")),
                    task,
                    &shaders,
                )?,
            ];
            for (best, time) in best.iter_mut().flatten().zip(times.concat()) {
                *best = best.min(time);
            }
        }
        print(task, &shaders, &best);
    }
    println!("\nEach figure is a geometric mean. The last two are multiples of Rust's time.");
    Ok(())
}

/// Those that every target takes with the default options. None is there twice, as JavaScript
/// would not check it again.
fn write_shaders(arguments: &Arguments, folder: &Path) -> Result<Vec<Shader>> {
    let mut sources = BTreeSet::new();
    for set in ["real-world", "unity"] {
        sources.extend(corpus::shaders(&arguments.corpus, set)?.into_iter().map(|row| row.wgsl));
    }
    sources.retain(|source| arguments.targets.iter().all(|&it| work(source, Some(it)).is_ok()));
    let write = |(index, source): (usize, String)| {
        let file = folder.join(format!("{index}.wgsl"));
        fs::write(&file, &source)?;
        Ok(Shader { source, file })
    };
    sources.into_iter().enumerate().map(write).collect()
}

fn build_c_driver(prefix: &Path, folder: &Path) -> Result<PathBuf> {
    let (prefix, program) = (prefix.canonicalize()?, folder.join("driver"));
    let mut command = Command::new("cc");
    command.args(["-O2", &format!("{HERE}/driver.c"), "-o"]).arg(&program);
    command.arg("-I").arg(prefix.join("include")).arg(prefix.join("lib/libtinct_c.a")).arg("-lm");
    ensure!(command.status().context("cannot run cc")?.success(), "the C driver does not build");
    Ok(program)
}

fn work(source: &str, target: Option<Target>) -> Result<(), Diagnostics> {
    let program = black_box(Program::from_wgsl(source)?);
    let Some(target) = target else { return Ok(()) };
    for entry in program.entry_points() {
        black_box(program.compile(target, Some(entry.name()), &Config::default())?);
    }
    Ok(())
}

/// In nanoseconds, as a driver gives them.
fn time_rust(target: Option<Target>, shaders: &[Shader]) -> Vec<f64> {
    let mut best = vec![f64::INFINITY; shaders.len()];
    for _ in 0..PASSES {
        for (best, shader) in best.iter_mut().zip(shaders) {
            let start = Instant::now();
            work(black_box(&shader.source), target).expect("it has been tried");
            *best = best.min(start.elapsed().as_nanos() as f64);
        }
    }
    best
}

fn time_driver(driver: &mut Command, task: &str, shaders: &[Shader]) -> Result<Vec<f64>> {
    driver.args([task, &PASSES.to_string()]).args(shaders.iter().map(|shader| &shader.file));
    let name = driver.get_program().display().to_string();
    let output = driver.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {name}"))?;
    ensure!(output.status.success(), "{name} has failed");
    str::from_utf8(&output.stdout)?.lines().map(|line| Ok(line.parse()?)).collect()
}

fn print(task: &str, shaders: &[Shader], best: &[Vec<f64>; 3]) {
    for (name, sizes) in SIZES {
        let is_chosen = |&index: &usize| sizes.contains(&shaders[index].source.len());
        let chosen = Vec::from_iter((0..shaders.len()).filter(is_chosen));
        let count = chosen.len();
        let [rust, c, js] = best.each_ref().map(|times| {
            (chosen.iter().map(|&index| times[index].ln()).sum::<f64>() / count as f64).exp()
        });
        let (title, microseconds) = (format!("{task}, {name}"), rust / 1e3);
        println!(
            "{title:<20} {count:>7} {microseconds:>11.1} {:>7.2}x {:>11.2}x",
            c / rust,
            js / rust
        );
    }
}
