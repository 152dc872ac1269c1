//! Runs real compute shaders as Tinct compiles them and as naga does, with the same safety checks
//! and inputs, and compares their results and their times.

use super::case::{Case, Extent, Kind, Resource};
use super::values::Values;
use super::{Module, vulkan};
use crate::compiler::{self, Route};
use crate::tools::{self, Tools};
use crate::{validator, workspace};
use anyhow::{Context, Result, anyhow, bail, ensure};
use half::f16;
use serde::Deserialize;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, iter};
use tinct::reflect::{BufferType, EntryPoint, Layout};
use tinct::{Stage, spirv};

const KERNELS: &str = include_str!("../../kernels.toml");
const ROUTE: Route = Route { version: spirv::Version::V1_3, reads_back: false };

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The corpus folder
    corpus: PathBuf,
    /// Run only the kernels whose title contains this text
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    filter: String,
    /// How many runs to take the best time of
    #[arg(long, value_name = "N", default_value_t = 30)]
    rounds: u32,
    /// The benchmark's `untimed` program, which runs naga, for a machine that cannot build it
    #[arg(long, value_name = "PATH")]
    naga: Option<PathBuf>,
    /// This process can find the Vulkan loader
    #[arg(long, hide = true)]
    has_vulkan: bool,
}

#[derive(Deserialize)]
struct File {
    kernel: Vec<Kernel>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Kernel {
    title: String,
    /// How the shader's id ends. Its first compute entry point is run.
    id: String,
    workgroups: Extent,
    words: usize,
    #[serde(default)]
    fill: Fill,
    #[serde(default)]
    uniforms: Vec<Values>,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Fill {
    #[default]
    Floats,
    /// Each pair is a finite `f32` too.
    Halves,
    Integers,
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let tools = Tools::locate()?;
    if !arguments.has_vulkan {
        let mut again = tools.with_vulkan(env::current_exe()?)?;
        again.args(env::args_os().skip(1)).arg("--has-vulkan").env("LP_NUM_THREADS", "1");
        if arguments.naga.is_none() {
            again.arg("--naga").arg(workspace::build_untimed()?);
        }
        return tools::run(&mut again);
    }
    let naga = arguments.naga.as_deref().context("`--naga` is missing")?;
    let rows = corpus::shaders(&arguments.corpus, "real-world")?;
    let mut kernels = toml::from_str::<File>(KERNELS)?.kernel;
    kernels.retain(|kernel| kernel.title.contains(&arguments.filter));
    ensure!(!kernels.is_empty(), "no kernel's title contains `{}`", arguments.filter);

    let track = vulkan::Track::open()?;
    println!("{:<34}   Tinct µs    naga µs   ratio   results", track.name()?);
    let mut logarithms = 0.0;
    for kernel in &kernels {
        let row = rows.iter().find(|row| row.id.ends_with(&kernel.id));
        let wgsl = &row.with_context(|| format!("no shader's id ends in {}", kernel.id))?.wgsl;
        let (case, modules) = kernel.prepare(&tools, naga, wgsl).context(kernel.title.clone())?;
        let [ours, theirs] = track.race(&case, &modules, arguments.rounds)?;
        let results = kernel.compare(&case, &ours.contents, &theirs.contents)?;
        let [tinct, naga] = [ours, theirs].map(|result| result.time.as_secs_f64() * 1e6);
        let ratio = naga / tinct;
        println!("{:<34} {tinct:>10.1} {naga:>10.1} {ratio:>6.2}x   {results}", kernel.title);
        logarithms += ratio.ln();
    }
    let mean = (logarithms / kernels.len() as f64).exp();
    println!("\nThe ratio is naga's time divided by Tinct's. Its geometric mean is {mean:.2}x.");
    Ok(())
}

impl Kernel {
    /// Tinct's module comes first.
    fn prepare(&self, tools: &Tools, naga: &Path, wgsl: &str) -> Result<(Case, [Module; 2])> {
        let program = compiler::check(wgsl).map_err(|why| anyhow!(why))?;
        let mut entry_points = program.reflect().entry_points.into_iter();
        let entry = entry_points.find(|it| it.stage == Stage::Compute).context("no kernel")?;
        let ours = ROUTE.compile(&program, &entry.name, &Default::default());
        let both = [ours.map_err(|why| anyhow!(why))?, compile_with_naga(naga, wgsl, &entry.name)?];
        // naga's is run as wgpu would run it: `spirv-val` refuses its strides in workgroup memory.
        let complaints = validator::validate(tools, ROUTE.version, [&both[0][..]])?;
        if let Some(complaint) = complaints.into_values().min() {
            bail!("invalid SPIR-V: {complaint}");
        }
        let module = |words| Module { name: entry.name.clone(), stage: Stage::Compute, words };
        Ok((Case::of_buffers(self.buffers(&entry)?, self.workgroups.clone()), both.map(module)))
    }

    fn buffers(&self, entry: &EntryPoint) -> Result<Vec<Resource>> {
        let (mut random, mut uniforms) = (fastrand::Rng::with_seed(1), self.uniforms.iter());
        let buffers = entry.resources.iter().map(|resource| {
            let (kind, data) = match (resource.group, resource.entry.layout) {
                (0, Layout::Buffer { ty: BufferType::Uniform, .. }) => {
                    (Kind::Uniform, uniforms.next().context("too few uniforms")?.clone())
                }
                (0, Layout::Buffer { .. }) => {
                    let words = iter::repeat_with(|| self.fill.word(&mut random));
                    (Kind::Storage, Values::integers(words.take(self.words)))
                }
                _ => bail!("`{}` is no buffer of group 0", resource.name),
            };
            Ok(Resource::buffer(resource.entry.binding, kind, data))
        });
        buffers.collect()
    }

    /// A driver may fuse a multiplication and an addition in one module and not in the other.
    fn compare(&self, case: &Case, ours: &[Vec<u8>], theirs: &[Vec<u8>]) -> Result<&'static str> {
        let mut inputs = case.resources().into_iter().map(|(_, buffer)| buffer.contents(0));
        ensure!(!inputs.by_ref().eq(ours.iter().cloned()), "{} wrote nothing", self.title);
        if ours == theirs {
            return Ok("the same bits");
        }
        let pairs = iter::zip(words(&ours.concat()), words(&theirs.concat()));
        let is_close = |(a, b): (f32, f32)| (a - b).abs() <= 1e-4 * a.abs().max(1.0);
        let mut differing =
            pairs.filter(|(a, b)| a != b).map(|(a, b)| (f32::from_bits(a), f32::from_bits(b)));
        ensure!(
            self.fill != Fill::Integers && differing.all(is_close),
            "{}: results differ",
            self.title
        );
        Ok("within 1e-4")
    }
}

impl Fill {
    fn word(self, random: &mut fastrand::Rng) -> u32 {
        let mut number = || random.f32() * 2.0 - 1.0;
        match self {
            Fill::Floats => number().to_bits(),
            Fill::Halves => {
                let [low, high] = [number(), number()].map(|it| f16::from_f32(it).to_bits());
                u32::from(high) << 16 | u32::from(low)
            }
            Fill::Integers => random.u32(..4096),
        }
    }
}

fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

fn compile_with_naga(program: &Path, wgsl: &str, entry_point: &str) -> Result<Vec<u32>> {
    let mut source = tempfile::tempfile()?;
    source.write_all(wgsl.as_bytes())?;
    source.rewind()?;
    let mut command = Command::new(program);
    command.args(["naga-spirv", entry_point]).stdin(source).stderr(Stdio::inherit());
    let output = command.output().with_context(|| tools::cannot_start(&command))?;
    ensure!(output.status.success(), "naga refuses it");
    Ok(words(&output.stdout))
}
