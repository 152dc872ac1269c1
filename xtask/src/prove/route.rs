//! The ways from a program's source to its results.

use super::faults::Fault;
use crate::compiler::{self, first_error};
use crate::targets::{Name, Verdict};
use crate::tools::Tools;
use crate::validator;
use crate::vector::{self, Vector};
use anyhow::Result;
use clap::ValueEnum;
use std::fmt;
use tinct::{Pipeline, Polyfill, Program, Robustness};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Route {
    /// Printed as WGSL in three ways, and each checked and interpreted again.
    Wgsl,
    Target(Name),
}

impl std::str::FromStr for Route {
    type Err = String;

    fn from_str(name: &str) -> Result<Route, String> {
        if name == "wgsl" {
            Ok(Route::Wgsl)
        } else {
            Name::from_str(name, false).map(Route::Target)
        }
    }
}

impl fmt::Display for Route {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Route::Wgsl => formatter.write_str("wgsl"),
            Route::Target(name) => name.fmt(formatter),
        }
    }
}

impl Route {
    pub(super) fn run(
        self,
        tools: &Tools,
        vectors: &[Vector],
        fault: Option<&Fault>,
    ) -> Result<Vec<Verdict>> {
        let Route::Target(name) = self else {
            let reprint = |vector, program: &Program| reprint(vector, program, fault);
            return through(vectors, reprint, |done| Ok(vec![Ok(()); done.len()]));
        };
        let Some(target) = name.text_target() else { return spirv(tools, vectors, fault) };
        let compile = |vector: &Vector, program: &Program| {
            let shader = target.compile(program, &vector.entry, &vector.constants);
            let mut shader = shader.map_err(|errors| first_error(&errors))?;
            fault.into_iter().for_each(|fault| fault.spoil_text(&mut shader.text));
            Ok(shader)
        };
        through(vectors, compile, |jobs| target.run_vectors(tools, &jobs))
    }
}

/// Compiles each vector, and runs together all that compile.
fn through<'a, T>(
    vectors: &'a [Vector],
    compile: impl Fn(&'a Vector, &Program) -> Result<T, String>,
    run: impl FnOnce(Vec<(&'a Vector, T)>) -> Result<Vec<Verdict>>,
) -> Result<Vec<Verdict>> {
    let (mut jobs, mut compiled) = (Vec::new(), Vec::new());
    for vector in vectors {
        let output = compiler::catch_panic(|| compile(vector, &compiler::check(&vector.wgsl)?));
        compiled.push(output.flatten().map(|output| jobs.push((vector, output))));
    }
    let mut verdicts = run(jobs)?.into_iter();
    let verdict =
        |compiled: Verdict| compiled.and_then(|()| verdicts.next().expect("one for each"));
    Ok(compiled.into_iter().map(verdict).collect())
}

fn spirv(tools: &Tools, vectors: &[Vector], fault: Option<&Fault>) -> Result<Vec<Verdict>> {
    let mut options = tinct::spirv::Options::default();
    fault.into_iter().for_each(|fault| fault.spoil_options(&mut options));
    let compile = |vector: &Vector, program: &Program| {
        let mut words =
            program.to_spirv(&vector.entry, &options).map_err(|e| first_error(&e))?.words;
        fault.into_iter().for_each(|fault| fault.spoil_spirv(&mut words));
        Ok(words)
    };
    through(vectors, compile, |jobs| {
        let modules = jobs.iter().map(|(_, words)| &words[..]);
        let complaints = validator::validate(tools, options.target.version, modules)?;
        let bytes = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect();
        let owned =
            Vec::from_iter(jobs.iter().map(|(vector, words)| ((*vector).clone(), bytes(words))));
        let verdicts = vector::run_spirv(tools, owned.iter())?.into_iter().zip(&jobs);
        Ok(Vec::from_iter(verdicts.map(|(verdict, (_, words))| {
            complaints.get(&words[..]).map_or(verdict, |complaint| Err(complaint.clone()))
        })))
    })
}

/// The output that has been made robust is run with no help from the interpreter.
fn reprint(vector: &Vector, program: &Program, fault: Option<&Fault>) -> Verdict {
    let (plain, mut minified, mut safe): (
        tinct::wgsl::Options,
        tinct::wgsl::Options,
        tinct::wgsl::Options,
    ) = Default::default();
    minified.target.minify = true;
    safe.transforms = Pipeline::new().then(Robustness::default()).then(Polyfill::default());
    for (options, clamps) in [(plain, true), (minified, true), (safe, false)] {
        let mut text = program.to_wgsl(&options).map_err(|errors| first_error(&errors))?.text;
        fault.into_iter().for_each(|fault| fault.spoil_text(&mut text));
        vector.compare(&vector.interpret(&compiler::check(&text)?, clamps)?)?;
    }
    Ok(())
}
