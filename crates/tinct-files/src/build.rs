//! One shader of many, compiled for each of its entry points and each target.

use crate::shader::Shader;
use anyhow::{Result, bail};
use rayon::prelude::*;
use std::collections::{BTreeSet, HashSet};
use std::fmt;
use tinct::reflect::Reflection;
use tinct::{Compiled, Config, Diagnostics, Program, Severity, Target};

pub struct Output {
    pub target: Target,
    /// WGSL is made for the whole module, and has none.
    pub entry_point: Option<String>,
    pub compiled: Compiled,
}

/// An output that could not be made.
pub struct Failure {
    pub target: Target,
    pub entry_point: Option<String>,
}

#[derive(Default)]
pub struct Built {
    /// Warnings and errors. One that stops several outputs is here once.
    pub diagnostics: Vec<Diagnostics>,
    /// The keys of the config's overrides that the shader declares, unless it is not valid.
    pub overrides: Option<Vec<String>>,
    pub reflection: Option<Reflection>,
    /// By entry point, in the order of the source, and then those of the whole module.
    pub outputs: Vec<Output>,
    pub failures: Vec<Failure>,
}

/// One config serves many shaders, so each takes only the overrides that it declares.
pub fn build(shader: &Shader, targets: &[Target], config: &Config) -> Built {
    let program = match shader.check(&config.target) {
        Ok(program) => program,
        Err(errors) => return Built { diagnostics: vec![errors], ..Built::default() },
    };
    let config = with_own_overrides(config, &program);
    let mut built = Built {
        diagnostics: vec![program.warnings().clone()],
        overrides: Some(config.overrides.keys().cloned().collect()),
        ..Built::default()
    };
    let mut errors = Vec::new();
    built.reflection = program.reflect_for(&config).map_err(|error| errors.push(error)).ok();

    let jobs = jobs(&program, targets);
    let compile = |&(target, name): &(Target, Option<&str>)| program.compile(target, name, &config);
    // A large shader is shared out too, so that it does not keep the other threads waiting.
    let results: Vec<_> = match jobs[..] {
        [] | [_] => jobs.iter().map(compile).collect(),
        _ => jobs.par_iter().map(compile).collect(),
    };
    for ((target, name), result) in jobs.into_iter().zip(results) {
        let entry_point = name.map(str::to_owned);
        match result {
            Ok(compiled) => built.outputs.push(Output { target, entry_point, compiled }),
            Err(error) => {
                errors.push(error);
                built.failures.push(Failure { target, entry_point });
            }
        }
    }
    let mut seen = HashSet::new();
    errors.retain(|error| seen.insert((error[0].span.range(), error[0].message.clone())));
    built.diagnostics.extend(errors);
    built
}

fn with_own_overrides(config: &Config, program: &Program) -> Config {
    let mut config = config.clone();
    if !config.overrides.is_empty() {
        let keys = program
            .overrides()
            .flat_map(|it| [Some(it.name().to_owned()), it.id().map(|id| id.to_string())]);
        let keys = HashSet::<_>::from_iter(keys.flatten());
        config.overrides.retain(|key, _| keys.contains(key));
    }
    config
}

fn jobs<'a>(program: &'a Program, targets: &[Target]) -> Vec<(Target, Option<&'a str>)> {
    let (whole, apart): (BTreeSet<_>, _) = targets.iter().partition(|&&it| it == Target::Wgsl);
    let names = program.entry_points().map(|entry| Some(entry.name()));
    let apart = names.flat_map(|name| apart.iter().map(move |&target| (target, name)));
    apart.chain(whole.into_iter().map(|target| (target, None))).collect()
}

/// Refuses a value for an override that no shader declares, as its name is likely misspelt. It takes
/// each shader's [`Built::overrides`].
pub fn check_overrides<'a>(
    config: &Config,
    declared: impl Iterator<Item = &'a Option<Vec<String>>>,
) -> Result<()> {
    let mut unknown = BTreeSet::from_iter(config.overrides.keys());
    for keys in declared {
        // A shader that is not valid may declare any of them.
        let Some(keys) = keys else { return Ok(()) };
        keys.iter().for_each(|key| _ = unknown.remove(key));
    }
    match unknown.first() {
        Some(key) => bail!("no shader has an override `{key}`"),
        None => Ok(()),
    }
}

pub fn has_error(diagnostics: &Diagnostics) -> bool {
    diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.entry_point {
            Some(name) => write!(f, "could not compile `{name}` for {}", self.target),
            None => write!(f, "could not compile for {}", self.target),
        }
    }
}
