//! The formatter changes nothing that matters, and has nothing more to change in its own output.

use super::report::{Fault, Outcome};
use crate::compiler::{self, first_error};
use anyhow::{Result, anyhow, ensure};
use corpus::Constants;
use rayon::prelude::*;
use serde::Deserialize;
use std::borrow::Cow;
use tinct::format::Options;
use tinct::{Program, Span};

pub(super) const SOURCES: [&str; 6] =
    ["pitfalls", "real-world", "unity", "tint-tests", "cts-validation", "cts-execution"];

const NARROW: u16 = 40;

/// One of these goes before about one token in eight.
const STREWN: [&str; 8] = [
    " /* a */ ",
    " // b\n",
    "\n// c\n",
    " /* d */\n",
    "\n/* e /* f */ */ ",
    " /* g\n h */ ",
    "\n\n// i\n\n",
    "\n",
];

/// What the rows of every set have in common.
#[derive(Deserialize)]
pub(super) struct Shader {
    id: String,
    wgsl: String,
}

pub(super) fn id(shader: &Shader) -> &str {
    &shader.id
}

pub(super) fn run(shaders: &[Shader]) -> Outcome {
    let results = shaders.par_iter().map(|shader| compiler::catch_panic(|| check(&shader.wgsl)));
    let (mut outcome, mut refused) = (Outcome::default(), 0);
    for (shader, result) in shaders.iter().zip(results.collect::<Vec<_>>()) {
        refused += usize::from(matches!(result, Ok(Ok(false))));
        let problem = match result {
            Ok(result) => result.err().map(|error| (Fault::InvalidOutput, format!("{error:#}"))),
            Err(message) => Some((Fault::Panicked, message)),
        };
        outcome.add(&shader.id, problem);
    }
    if refused > 0 {
        outcome.remarks.push(format!("{refused} have syntax errors, and are refused"));
    }
    outcome
}

/// False if the shader is rightly refused.
fn check(source: &str) -> Result<bool> {
    let usual = Options::default().line_width;
    if tinct::check_syntax(source).is_err() {
        ensure!(format(source, usual).is_err(), "a syntax error is let through");
        return Ok(false);
    }
    let formatted = format_soundly(source, usual)?;
    ensure!(compile(source) == compile(&formatted), "the verdict or the SPIR-V changes");
    format_soundly(source, NARROW).map_err(|error| error.context("in narrow lines"))?;
    format_soundly(&strew(source), NARROW).map_err(|error| error.context("with more comments"))?;
    Ok(true)
}

fn format(source: &str, line_width: u16) -> Result<String> {
    let mut options = Options::default();
    options.line_width = line_width;
    tinct::format_wgsl(source, &options).map_err(|errors| anyhow!(first_error(&errors)))
}

fn format_soundly(source: &str, line_width: u16) -> Result<String> {
    let once = format(source, line_width)?;
    ensure!(pieces(source) == pieces(&once), "a token or a comment changes");
    let twice = format(&once, line_width)?;
    let difference = || once.lines().zip(twice.lines()).find(|(once, twice)| once != twice);
    ensure!(once == twice, "a second run changes {:?}", difference());
    Ok(once)
}

/// The tokens and the comments, in order, but for trailing commas.
fn pieces(source: &str) -> Vec<Cow<'_, str>> {
    let tree = tinct_syntax::parse(source, &mut Vec::new());
    let (tokens, mut pieces, mut at) = (tree.tokens(), Vec::new(), 0);
    for (index, token) in tokens.iter().enumerate() {
        let comments = tinct_syntax::comments(source, Span::new(at, token.span.start));
        pieces.extend(comments.map(|comment| unindented(tree.text(comment)).into()));
        let next = tokens.get(index + 1).map(|next| tree.text(next.span));
        if tree.text(token.span) != "," || !matches!(next, Some(")" | "}" | ">" | ":" | "{" | ";"))
        {
            pieces.push(tree.text(token.span).into());
        }
        at = token.span.end;
    }
    pieces
}

/// With one kind of line end, too.
fn unindented(comment: &str) -> String {
    let comment = comment.trim_ascii_end().replace("\r\n", "\n");
    Vec::from_iter(comment.split(['\r', '\n']).map(str::trim_ascii_start)).join("\n")
}

fn strew(source: &str) -> String {
    let mut random = fastrand::Rng::with_seed(source.len() as u64);
    let (mut strewn, mut copied) = (String::new(), 0);
    for token in tinct_syntax::parse(source, &mut Vec::new()).tokens() {
        if let Some(comment) = STREWN.get(random.usize(..STREWN.len() * 8)) {
            strewn.extend([&source[copied..token.span.start as usize], comment]);
            copied = token.span.start as usize;
        }
    }
    strewn + &source[copied..]
}

/// The SPIR-V of each entry point that compiles, or nothing if the shader is rejected.
fn compile(source: &str) -> Option<Vec<Option<Vec<u32>>>> {
    let program = Program::from_wgsl(source).ok()?;
    let mut options = tinct::spirv::Options::default();
    options.overrides = compiler::complete_overrides(&program, &Constants::new());
    let words = |name| program.to_spirv(name, &options).ok().map(|output| output.words);
    Some(program.entry_points().map(|entry| words(entry.name())).collect())
}
