//! `cargo xtask typing`: the language server on half-typed shaders, and how soon it answers.

use crate::compiler::catch_panic;
use anyhow::{Context, Result, anyhow};
use corpus::Row;
use lsp_server::Message;
use rayon::prelude::*;
use serde_json::json;
use std::collections::BTreeMap;
use std::io::{BufReader, BufWriter};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use typist::{Editor, Link};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The corpus folder
    corpus: PathBuf,
    /// The set of valid shaders to type in
    #[arg(long, default_value = "real-world")]
    set: String,
    /// Type only in the shaders whose id contains this text
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    filter: String,
    /// Type only in every N-th shader
    #[arg(long, value_name = "N", default_value = "1")]
    every: std::num::NonZeroUsize,
    /// How many times to go through each way of typing, in each shader
    #[arg(long, value_name = "N", default_value_t = 1)]
    rounds: usize,
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Run this `tinct` as an editor does, on the largest shader alone, and time its answers
    #[arg(long, value_name = "PROGRAM")]
    time: Option<PathBuf>,
}

pub(crate) fn run(arguments: &Arguments) -> Result<bool> {
    let rows = corpus::shaders(&arguments.corpus, &arguments.set)?.into_iter();
    let rows = Vec::from_iter(
        rows.filter(|row| row.id.contains(&arguments.filter)).step_by(arguments.every.get()),
    );
    let largest = rows.iter().max_by_key(|row| row.wgsl.len()).context("no shader is chosen")?;
    if let Some(program) = &arguments.time {
        return time(program, largest, arguments).map(|()| true);
    }
    let outcomes = rows.par_iter().map(|row| {
        let messages = catch_panic(|| Ok(session(in_process(), row, arguments)?.waits.len()));
        messages.unwrap_or_else(|panic| Err(anyhow!(panic)))
    });
    let (mut messages, mut failed) = (0, 0);
    for (row, outcome) in rows.iter().zip(outcomes.collect::<Vec<_>>()) {
        match outcome {
            Ok(count) => messages += count,
            Err(error) => {
                failed += 1;
                println!("FAIL {}: {error:#}", row.id);
            }
        }
    }
    println!("{} shaders, {messages} edits and requests, {failed} failed", rows.len());
    Ok(failed == 0)
}

fn session(link: Link, row: &Row, arguments: &Arguments) -> Result<Editor> {
    let mut editor = Editor::start(link, json!({}))?;
    let seed = arguments.seed << 32 | row.wgsl.len() as u64;
    typist::type_in(&mut editor, &row.wgsl, seed, arguments.rounds)?;
    Ok(editor)
}

/// Here a panic is not survived, so that it is seen.
fn in_process() -> Link {
    let mut server = tinct_lsp::Server::default();
    Box::new(move |message| {
        let response = server.receive(message).map(Message::from);
        response.or_else(|| server.news().pop().map(Message::from)).context("there is no answer")
    })
}

fn time(program: &Path, row: &Row, arguments: &Arguments) -> Result<()> {
    let mut command = Command::new(program);
    command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut server =
        command.spawn().with_context(|| format!("cannot run {}", program.display()))?;
    let (input, output) = server.stdin.take().zip(server.stdout.take()).context("no pipes")?;
    let (mut input, mut output) = (BufWriter::new(input), BufReader::new(output));
    let link = move |message: Message| {
        message.write(&mut input)?;
        Message::read(&mut output)?.context("the server has ended")
    };
    let waits = session(Box::new(link), row, arguments).map(|editor| editor.waits);
    server.wait()?;

    let mut by_method = BTreeMap::<_, Vec<_>>::new();
    waits?.into_iter().for_each(|(method, wait)| by_method.entry(method).or_default().push(wait));
    println!("{}, {} bytes", row.id, row.wgsl.len());
    println!("{:<36} {:>6} {:>9} {:>9} {:>9}", "", "count", "median", "99%", "longest");
    for (method, mut waits) in by_method {
        waits.sort();
        let [median, most, all] = [50, 99, 100].map(|share| waits[(waits.len() - 1) * share / 100]);
        println!("{method:<36} {:>6} {median:>9.1?} {most:>9.1?} {all:>9.1?}", waits.len());
    }
    Ok(())
}
