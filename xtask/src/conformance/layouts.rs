//! Dawn makes a pipeline for each entry point, from nothing but its reflection.

use super::Run;
use super::report::{Fault, Outcome};
use crate::compiler;
use crate::node::Node;
use crate::targets::Exception;
use anyhow::Result;
use corpus::Row;
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};

const SCRIPT: &str = include_str!("../../tint/layouts.js");

/// The sets whose shaders are reflected.
pub(super) const SOURCES: [&str; 3] = ["real-world", "unity", "tint-tests"];

const EXCEPTIONS: &[Exception] = &[
    Exception { id: "", message: "beyond the limits", reason: "beyond the device's limits" },
    Exception {
        id: "builtins/gen/",
        message: "does not support storage texture access",
        reason: "WebGPU forbids the storage format with this access",
    },
];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reply {
    problem: Option<String>,
    /// How many minimum binding sizes Dawn showed to be the least that it takes.
    exact_sizes: usize,
}

/// Each entry point is a row of the outcome.
pub(super) fn run(run: Run, source: &str) -> Result<Outcome> {
    let rows = run.select(corpus::shaders(&run.arguments.corpus, source)?, |row| &row.id);
    let mut outcome = Outcome::default();
    let mut requests = Vec::new();
    for row in &rows {
        match compiler::catch_panic(|| requests_for(row)) {
            Ok(Ok(more)) => requests.extend(more),
            Ok(Err(error)) => outcome.add(&row.id, Some((Fault::WronglyRejected, error))),
            Err(message) => outcome.add(&row.id, Some((Fault::Panicked, message))),
        }
    }
    let share = requests.len().div_ceil(rayon::current_num_threads()).max(1);
    let replies = requests.par_chunks(share).map(|requests| ask_dawn(run, requests));
    let replies = replies.collect::<Result<Vec<_>>>()?;
    let mut exact_sizes = 0;
    for ((id, _), reply) in requests.iter().zip(replies.into_iter().flatten()) {
        exact_sizes += reply.exact_sizes;
        outcome.add(id, reply.problem.map(|problem| (Fault::InvalidOutput, problem)));
    }
    outcome.excuse(EXCEPTIONS);
    outcome.remarks.push(format!("{exact_sizes} minimum binding sizes exact"));
    Ok(outcome)
}

/// An id and a request for each entry point.
fn requests_for(row: &Row) -> Result<Vec<(String, Value)>, String> {
    let program = compiler::check(&row.wgsl)?;
    let values = compiler::complete_overrides(&program, &row.constants);
    let reflection = program.reflect_with(&values).map_err(|errors| errors[0].message.clone())?;
    let constants = Value::from_iter(reflection.overrides.iter().filter_map(|found| {
        let key = found.id.map_or_else(|| found.name.clone(), |id| id.to_string());
        let value = *values.get(&key).or(values.get(&found.name))?;
        Some((key, value))
    }));
    let requests = reflection.entry_points.iter().map(|entry| {
        let request = json!({ "code": row.wgsl, "reflected": entry, "constants": constants });
        (format!("{} `{}`", row.id, entry.name), request)
    });
    Ok(requests.collect())
}

fn ask_dawn(run: Run, requests: &[(String, Value)]) -> Result<Vec<Reply>> {
    let start = || Node::start(run.tools.with_vulkan("node")?, &run.tools.tint_folder()?, SCRIPT);
    let mut dawn = start()?;
    let replies = requests.iter().map(|(_, request)| match dawn.ask(request) {
        Some(reply) => Ok(reply),
        None => {
            dawn = start()?;
            Ok(Reply { problem: Some("Dawn crashed or hung".to_owned()), exact_sizes: 0 })
        }
    });
    replies.collect()
}
