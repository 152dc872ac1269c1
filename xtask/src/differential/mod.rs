//! `cargo xtask differential`: Tinct and Tint must agree on which mutants are valid.

mod known;
mod mutate;
pub(crate) mod shrink;
mod tint;
mod token;

use crate::compiler;
use crate::tools::Tools;
use crate::workspace;
use anyhow::Result;
use mutate::Parents;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
pub(crate) use tint::Tint;

/// Each batch has its own Node process, which bounds the memory that Dawn holds on to.
const MUTANTS_PER_BATCH: usize = 1000;
const SHOWN_PER_GROUP: usize = 3;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The corpus folder
    corpus: PathBuf,
    /// How many mutants to try
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// The same seed gives the same mutants
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

enum Comparison {
    BothAccept,
    BothReject,
    Differ(Difference),
}

enum Difference {
    TinctRejects(String),
    TintRejects(String),
    TinctPanics(String),
    TintCrashes,
}

impl Difference {
    fn parts(&self) -> (&'static str, &str) {
        match self {
            Difference::TinctRejects(message) => ("Tint accepts, Tinct rejects", message),
            Difference::TintRejects(message) => ("Tinct accepts, Tint rejects", message),
            Difference::TinctPanics(message) => ("Tinct panics", message),
            Difference::TintCrashes => ("Tint crashes", ""),
        }
    }

    /// The same for all differences of one cause: the message less its numbers and quoted text.
    fn group(&self) -> String {
        let (sides, message) = self.parts();
        let first_line = message.lines().next().unwrap_or_default();
        let unquoted = Vec::from_iter(first_line.split(['\'', '`']).step_by(2)).join("_");
        let words = unquoted.split(' ').filter(|word| !word.contains(char::is_numeric));
        format!("{sides}: {}", Vec::from_iter(words).join(" "))
    }
}

fn compare(tint: &mut Tint, source: &str) -> Result<Comparison> {
    let ours = compiler::catch_panic(|| compiler::check(source).map(drop));
    Ok(match (ours, tint.verdict(source)?) {
        (Err(message), _) => Comparison::Differ(Difference::TinctPanics(message)),
        (_, None) => Comparison::Differ(Difference::TintCrashes),
        (Ok(Ok(())), Some(Ok(()))) => Comparison::BothAccept,
        (Ok(Err(_)), Some(Err(_))) => Comparison::BothReject,
        (Ok(Err(message)), Some(Ok(()))) => Comparison::Differ(Difference::TinctRejects(message)),
        (Ok(Ok(())), Some(Err(message))) => Comparison::Differ(Difference::TintRejects(message)),
    })
}

pub(crate) fn run(arguments: &Arguments) -> Result<bool> {
    let tint_folder = Tools::locate()?.tint_folder()?;
    let parents = Parents::load(&arguments.corpus)?;
    let mutant = |number: u32| parents.mutant(u64::from(arguments.seed) << 32 | u64::from(number));
    let batches = (0..arguments.count).into_par_iter().chunks(MUTANTS_PER_BATCH).map(|numbers| {
        let mut tint = Tint::start(&tint_folder)?;
        numbers.into_iter().map(|number| compare(&mut tint, &mutant(number).1)).collect()
    });
    let comparisons = batches.collect::<Result<Vec<Vec<_>>>>()?.into_iter().flatten();

    let mut tally = BTreeMap::<&str, usize>::new();
    let mut groups = BTreeMap::<String, Vec<u32>>::new();
    for (number, comparison) in (0..).zip(comparisons) {
        let agreement = match comparison {
            Comparison::BothAccept => "accepted by both",
            Comparison::BothReject => "rejected by both",
            Comparison::Differ(difference) => known::reason(&difference).unwrap_or_else(|| {
                groups.entry(difference.group()).or_default().push(number);
                "disagreements"
            }),
        };
        *tally.entry(agreement).or_default() += 1;
    }

    let folder = workspace::target_folder()?.join("differential");
    let mut tint = Tint::start(&tint_folder)?;
    for (group, numbers) in &groups {
        println!("{} x {group}", numbers.len());
        for &number in numbers.iter().take(SHOWN_PER_GROUP) {
            let (parent, source) = mutant(number);
            let path = folder.join(format!("{}-{number}.wgsl", arguments.seed));
            println!("  {}, from {parent}", path.display());
            save_example(&mut tint, group, &source, &path)?;
        }
    }
    println!();
    tally.iter().for_each(|(agreement, count)| println!("{count:>8}  {agreement}"));
    let failed: usize = groups.values().map(Vec::len).sum();
    println!("\n{} passed, {failed} failed", arguments.count as usize - failed);
    Ok(failed == 0)
}

/// Shrinks a mutant, writes it to a file, and prints what is said about it.
fn save_example(tint: &mut Tint, group: &str, source: &str, path: &Path) -> Result<()> {
    let shrunk = shrink::shrink(source, |candidate| {
        Ok(matches!(compare(tint, candidate)?, Comparison::Differ(found) if found.group() == group))
    })?;
    if let Comparison::Differ(difference) = compare(tint, &shrunk)? {
        println!("    {}", difference.parts().1.trim().replace('\n', "\n    "));
    }
    path.parent().map(fs::create_dir_all).transpose()?;
    Ok(fs::write(path, shrunk)?)
}
