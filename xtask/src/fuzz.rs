//! `cargo xtask fuzz`: builds a target of `fuzz/` with coverage, seeds it, runs it on one core, and
//! passes the SPIR-V of all that it has kept to `spirv-val`. Its files are in `target/fuzz`.

use crate::conformance::spirv_input;
use crate::tools::Tools;
use crate::{gpu, validator, workspace};
use anyhow::{Context, Result};
use programs::Indices;
use serde_json::{Value, json};
use spirv::Op;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use tinct::spirv::Version;

/// Longer inputs are slower, and seldom reach more.
const MOST_BYTES: usize = 3000;
const MOST_SPIRV_BYTES: usize = 9000;

/// How many shaders of each set are seeds.
const SEEDS_PER_SET: usize = 1500;

const COVERAGE_FLAGS: &str = "--cfg fuzzing -Cpasses=sancov-module \
    -Cllvm-args=-sanitizer-coverage-level=3 -Cllvm-args=-sanitizer-coverage-inline-8bit-counters \
    -Cllvm-args=-sanitizer-coverage-pc-table";

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The corpus folder, which seeds are taken from
    corpus: PathBuf,
    /// What the input is
    #[arg(long, default_value = "wgsl", value_parser = ["wgsl", "config", "spirv"])]
    target: String,
    /// How much CPU time to spend; with 0, what has been kept is only run again
    #[arg(long, value_name = "N", default_value_t = 60)]
    seconds: u32,
}

pub(crate) fn run(Arguments { corpus, target, seconds }: &Arguments) -> Result<bool> {
    let folder = workspace::target_folder()?.join("fuzz");
    let program = workspace::build_instrumented(target, COVERAGE_FLAGS, &folder)?;
    let (inputs, words) = (folder.join(target), folder.join(format!("{target}.dict")));
    if !inputs.exists() {
        match target.as_str() {
            "wgsl" => write_texts(&shaders(corpus)?, &inputs, &words)?,
            "config" => write_texts(&configs()?, &inputs, &words)?,
            _ => write_seeds(&modules(corpus)?, &inputs)?,
        }
    }
    let most_bytes = if target == "spirv" { MOST_SPIRV_BYTES } else { MOST_BYTES };
    let results = empty_folder(folder.join(format!("{target}-results")))?;
    let fuzzer = || {
        let mut command = Command::new(&program);
        command.arg(&inputs).args(words.exists().then(|| format!("-dict={}", words.display())));
        command.arg(format!("-artifact_prefix={}/", results.display()));
        command.args([&format!("-max_len={most_bytes}"), "-timeout=60", "-rss_limit_mb=1024"]);
        command.env("TINCT_FUZZ_RESULTS", &results);
        command
    };
    if *seconds > 0 {
        let stop = results.join("stop");
        let mut command = fuzzer();
        command.arg(format!("-stop_file={}", stop.display()));
        command.env("TINCT_FUZZ_SECONDS", seconds.to_string());
        let figures = finish(&mut command, &results.join("run.log"))?;
        println!("{target}: {} CPU seconds, {figures}", fs::read_to_string(stop)?);
    }
    let modules = empty_folder(results.join("spirv"))?;
    let mut replay = fuzzer();
    replay.arg("-runs=0").env("TINCT_FUZZ_SPIRV", &modules);
    println!("{target}, replayed: {}", finish(&mut replay, &results.join("replay.log"))?);
    Ok(show_panics(&results)? & validate(&Tools::locate()?, &modules)?)
}

fn empty_folder(path: PathBuf) -> Result<PathBuf> {
    if path.exists() {
        fs::remove_dir_all(&path)?;
    }
    fs::create_dir(&path)?;
    Ok(path)
}

/// Runs the fuzzer, and gives the figures of its last line, `#1000 DONE cov: 52 ...`.
fn finish(fuzzer: &mut Command, log: &Path) -> Result<String> {
    fuzzer.stderr(File::create(log)?).status()?;
    let text = fs::read(log)?;
    let figures = String::from_utf8_lossy(&text).lines().find_map(|line| {
        let words = Vec::from_iter(line.strip_prefix('#')?.split_whitespace());
        let [inputs, "DONE", "cov:", edges, ..] = words[..] else { return None };
        Some(format!("{inputs} inputs, {edges} edges covered"))
    });
    figures.with_context(|| format!("an input stopped the fuzzer: see {}", log.display()))
}

/// Whether there were none.
fn show_panics(results: &Path) -> Result<bool> {
    let mut count = 0;
    for entry in fs::read_dir(results)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "txt") {
            print!("{}: {}", path.with_extension("").display(), fs::read_to_string(&path)?);
            count += 1;
        }
    }
    println!("{count} different panics");
    Ok(count == 0)
}

fn shaders(folder: &Path) -> Result<Vec<String>> {
    let mut seeds = Vec::from_iter((0..50).map(|seed| programs::generate(seed, Indices::Any).wgsl));
    seeds.extend(gpu::cases()?.into_iter().map(|case| case.wgsl));
    for set in ["pitfalls", "real-world", "tint-tests", "cts-validation"] {
        let sources =
            corpus::shaders(folder, set)?.into_iter().map(|row| without_comments(&row.wgsl));
        let short = sources.filter(|source| source.len() <= MOST_BYTES);
        seeds.extend(fastrand::Rng::with_seed(0).choose_multiple(short, SEEDS_PER_SET));
    }
    Ok(seeds)
}

/// The corpus's, glslang's and Tinct's own. Some are optimised too, which gives them phis.
fn modules(folder: &Path) -> Result<Vec<Vec<u8>>> {
    let tools = Tools::locate()?;
    let mut modules = spirv_input::glsl_modules(&tools)?;
    modules.extend(corpus::modules(folder)?.into_iter().map(|module| module.words));
    modules.extend(shaders(folder)?.iter().filter_map(|source| {
        let program = tinct::Program::from_wgsl(source).ok()?;
        let name = program.entry_points().last()?.name();
        Some(program.to_spirv(name, &Default::default()).ok()?.words)
    }));
    let has_branches = |words: &&Vec<u32>| words.contains(&(3 << 16 | Op::SelectionMerge as u32));
    let small = modules.iter().filter(|words| size_of_val(&words[..]) <= 2 * MOST_SPIRV_BYTES);
    let optimised = small.filter(has_branches).map(|words| spirv_input::optimise(&tools, words));
    modules.extend(optimised.collect::<Result<Vec<_>>>()?);
    modules.retain(|words| size_of_val(&words[..]) <= MOST_SPIRV_BYTES);
    Ok(modules
        .iter()
        .map(|words| words.iter().flat_map(|word| word.to_le_bytes()).collect())
        .collect())
}

fn without_comments(source: &str) -> String {
    let lines = source.lines().map(str::trim).filter(|line| !line.starts_with("//"));
    lines.filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect()
}

/// Each setting alone, and with each transform.
fn configs() -> Result<Vec<String>> {
    let at = |group: u32, binding: u32| json!({ "group": group, "binding": binding });
    let slots = json!([{ "group": 0, "binding": 0, "slot": 3 }]);
    let planes = json!([{ "texture": at(1, 0), "plane1": at(1, 2), "params": at(1, 3) }]);
    let moves = json!([{ "from": at(0, 1), "to": at(2, 0) }]);
    let attribute = |format, offset, location| json!({ "format": format, "offset": offset, "shaderLocation": location });
    let attributes = [attribute("unorm8x4", 0, 0), attribute("uint16x2", 4, 1)];
    let buffers = json!([{ "arrayStride": 8, "stepMode": "instance", "attributes": attributes }]);
    let mut steps = vec![
        json!({ "vertex-pulling": { "entryPoint": "vs", "group": 3, "buffers": buffers } }),
        json!({ "first-index-offset": at(2, 1) }),
        json!({ "clamp-frag-depth": { "immediate": true } }),
        json!({ "array-length-from-uniform": at(2, 2) }),
        json!({ "external-texture": { "bindings": planes } }),
        json!({ "remap-bindings": { "bindings": moves } }),
        json!({ "robustness": { "exempt": [at(0, 0)] } }),
        json!({ "single-entry-point": { "entryPoint": "cs" } }),
        json!({ "substitute-overrides": { "values": { "size": 8 }, "keepOthers": true } }),
    ];
    steps.extend(tinct::Step::NAMES.iter().map(|&name| json!(name)));
    let settings = [
        serde_json::to_value(tinct::Options::<()>::default())?,
        json!({ "overrides": { "size": 64, "7": 0.5 }, "bindings": moves, "externalTextures": planes }),
        json!({ "features": tinct::Features::ALL }),
        json!({ "spirv": tinct::spirv::Settings::default(), "wgsl": { "minify": true } }),
        json!({ "hlsl": tinct::hlsl::Settings::default(), "glsl": tinct::glsl::Settings::default() }),
        json!({ "hlsl": { "shaderModel": "5.1", "immediateBinding": at(3, 1) }, "glsl": { "slots": slots } }),
        json!({ "msl": { "slots": slots, "immediateSlot": 5, "fixedSampleMask": 3, "pointSize": true } }),
        json!({ "msl": { "argumentBuffers": true, "argumentBufferSlots": { "0": 2 },
                         "dynamicOffsets": [at(0, 1)], "dynamicOffsetsSlot": 9 } }),
    ];
    let mut random = fastrand::Rng::with_seed(0);
    let mut seed = |setting: &Value, step: &Value| {
        let mut config = setting.clone();
        config["transforms"] = json!([step, random.choice(&steps)]);
        format!("{config:#}")
    };
    let pairs = settings.iter().flat_map(|setting| steps.iter().map(move |step| (setting, step)));
    Ok(pairs
        .map(|(setting, step)| seed(setting, step))
        .chain(settings.iter().map(Value::to_string))
        .collect())
}

/// The dictionary is every word that some seed has.
fn write_texts(seeds: &[String], folder: &Path, dictionary: &Path) -> Result<()> {
    let words =
        seeds.iter().flat_map(|seed| seed.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'));
    let words = BTreeSet::from_iter(words.filter(|word| (2..32).contains(&word.len())));
    fs::write(
        dictionary,
        String::from_iter(words.iter().take(8000).map(|word| format!("\"{word}\"\n"))),
    )?;
    write_seeds(seeds, folder)
}

fn write_seeds(seeds: &[impl AsRef<[u8]>], folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    for (index, seed) in seeds.iter().enumerate() {
        fs::write(folder.join(format!("seed-{index}")), seed)?;
    }
    Ok(())
}

fn validate(tools: &Tools, folder: &Path) -> Result<bool> {
    let mut modules = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_none() {
            continue;
        }
        let words =
            Vec::from_iter(fs::read(&path)?.as_chunks().0.iter().copied().map(u32::from_le_bytes));
        modules.push((path, words));
    }
    let mut invalid = 0;
    for (minor, version) in (3..).zip([Version::V1_3, Version::V1_4, Version::V1_5]) {
        let of_version = modules.iter().filter(|(_, words)| words[1] >> 8 & 0xff == minor);
        let complaints =
            validator::validate(tools, version, of_version.map(|(_, words)| &words[..]))?;
        for (path, words) in &modules {
            if let Some(complaint) = complaints.get(&words[..]) {
                println!("{}: {complaint}", path.display());
                invalid += 1;
            }
        }
    }
    println!("spirv-val: {} modules are valid, {invalid} are not", modules.len() - invalid);
    Ok(invalid == 0)
}
