//! `cargo xtask stand-in`: the checks of MSL are only worth what the stand-in is, so it is tested
//! both ways. It must accept MSL that is known to be good, and reject MSL that is known to be bad.

use super::clang::{Clang, Dispatch, STAND_IN};
use super::validate;
use crate::targets::Verdict;
use crate::tools::{self, Tools};
use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const PREAMBLE: &str = "#include <metal_stdlib>\nusing namespace metal;\n";

#[derive(Deserialize)]
struct Sample {
    id: String,
    msl: String,
}

/// A program with a hole, written `@`. Both ways to fill it are tried, which shows that the bad
/// one fails for its own fault.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Pair {
    text: String,
    good: String,
    bad: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct KnownBad {
    /// Whole programs.
    invalid: BTreeMap<String, Pair>,
    /// Statements that compile, but must stop the kernel.
    undefined: BTreeMap<String, Pair>,
}

type Results = Vec<(String, Verdict)>;

pub(crate) fn run(corpus: &Path) -> Result<bool> {
    let tools = Tools::locate()?;
    tools::run(
        Command::new(tools.clang("clang-format")?).args(["--dry-run", "--Werror"]).args(sources()?),
    )?;
    let clang = Clang::get(&tools)?;
    let known_bad: KnownBad = toml::from_str(include_str!("../../../metal/known-bad.toml"))?;
    let sets = [
        ("known-good samples accepted", samples(clang, corpus)?),
        ("invalid programs rejected", pairs(&known_bad.invalid, |text| check_alone(clang, text))?),
        (
            "undefined operations stopped",
            pairs(&known_bad.undefined, |text| run_alone(clang, text))?,
        ),
        ("shader with the library's names accepted", vec![("names".into(), library_names(clang)?)]),
    ];
    let mut has_passed = true;
    for (title, results) in sets {
        ensure!(!results.is_empty(), "no {title}");
        let failures =
            results.iter().filter_map(|(id, verdict)| Some((id, verdict.as_ref().err()?)));
        let failures = failures.inspect(|(id, reason)| println!("FAIL {id}: {reason}")).count();
        println!("{} of {} {title}", results.len() - failures, results.len());
        has_passed &= failures == 0;
    }
    Ok(has_passed)
}

/// The stand-in's C++ files.
fn sources() -> Result<Vec<PathBuf>> {
    let root = Path::new(STAND_IN);
    let mut files = vec![root.join("runner.cpp"), root.join("include/metal_stdlib")];
    for header in fs::read_dir(root.join("include/stand_in"))? {
        files.push(header?.path());
    }
    Ok(files)
}

fn samples(clang: &Clang, corpus: &Path) -> Result<Results> {
    let samples: Vec<Sample> = corpus::read(corpus, "msl-samples")?;
    let texts = Vec::from_iter(samples.iter().map(|sample| &*sample.msl));
    let verdicts = texts.par_chunks(500).map(|batch| validate(clang, batch));
    let verdicts = verdicts.collect::<Result<Vec<_>>>()?.concat();
    Ok(samples.into_iter().map(|sample| sample.id).zip(verdicts).collect())
}

fn pairs(
    pairs: &BTreeMap<String, Pair>,
    attempt: impl Fn(&str) -> Result<Verdict> + Sync,
) -> Result<Results> {
    let judge = |(id, Pair { text, good, bad }): (&String, &Pair)| {
        let verdict = match (attempt(&text.replace('@', good))?, attempt(&text.replace('@', bad))?)
        {
            (Err(complaint), _) => Err(format!("the good one fails: {complaint}")),
            (_, Ok(())) => Err("the bad one passes".into()),
            _ => Ok(()),
        };
        Ok((id.clone(), verdict))
    };
    pairs.par_iter().map(judge).collect()
}

fn check_alone(clang: &Clang, program: &str) -> Result<Verdict> {
    Ok(validate(clang, &[&format!("{PREAMBLE}{program}\n")])?.remove(0))
}

fn run_alone(clang: &Clang, statements: &str) -> Result<Verdict> {
    let head = "extern \"C\" void STAND_IN_LAUNCH(const stand_in::Thread& self)";
    let text = &format!("{PREAMBLE}{head} {{ {statements} }}\n");
    // A compile error must not pass for a trap.
    clang.check(&[text])?.remove(0).map_err(anyhow::Error::msg)?;
    let dispatch = Dispatch { text, grid: [1; 3], size: [2, 1, 1], buffers: Vec::new() };
    Ok(clang.run(&[dispatch], &mut vec![0])?.remove(0))
}

/// Compiles a shader that has a struct named after each word of the library, as clang reads it.
fn library_names(clang: &Clang) -> Result<Verdict> {
    let library = clang.preprocessed_library()?;
    let words: BTreeSet<_> =
        library.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').collect();
    let declare =
        |word: &str| format!("struct {word} {{ {word}: bool }} var<private> of_{word}: {word};\n");
    let is_usable = |word: &&str| {
        !word.starts_with("stand_in") && tinct::Program::from_wgsl(&declare(word)).is_ok()
    };
    let words = Vec::from_iter(words.into_iter().filter(is_usable));
    let uses = String::from_iter(words.iter().map(|word| format!("of_{word}.{word} = true;\n")));
    let declarations = String::from_iter(words.iter().map(|word| declare(word)));
    let program = tinct::Program::from_wgsl(&format!(
        "{declarations} @fragment fn entry_point() {{ {uses} }}"
    ))?;
    let output = program.to_msl("entry_point", &Default::default())?;
    Ok(clang.check(&[&output.text])?.remove(0))
}
