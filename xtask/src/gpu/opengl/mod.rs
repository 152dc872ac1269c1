//! Runs Tinct's GLSL on an OpenGL driver, as a host would: from what the output reports.
//!
//! Jobs run in a process of their own, many to one. If the driver dies, the job that it was on has
//! failed, and a new process takes the rest.

#[expect(unsafe_code, reason = "OpenGL is a C interface")]
mod driver;

use super::Case;
use crate::tools::Tools;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io::{self, BufRead, Write};
use std::ops::Range;
use std::path::Path;
use tinct::Binding;
use tinct::glsl::Output;

/// The hidden task that [`work`] answers to.
pub(crate) const WORKER_TASK: &str = "opengl-worker";

#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
pub(crate) enum Api {
    Es,
    Desktop,
}

#[derive(Deserialize, Serialize)]
pub(crate) enum Job {
    /// With a shader for each of its entry points.
    Case(Box<Case>, Vec<Output>),
    Dispatch {
        text: String,
        workgroups: [u32; 3],
        buffers: Vec<BoundBuffer>,
    },
}

#[derive(Deserialize, Serialize)]
pub(crate) struct BoundBuffer {
    pub contents: Vec<u8>,
    pub view: Range<usize>,
    /// `None` if the shader does not use it.
    pub slot: Option<tinct::Slot>,
}

/// The bytes that each resource holds after a job, or why it did not run.
pub(crate) type Results = Result<Vec<Vec<u8>>, String>;

pub(crate) fn run(tools: &Tools, api: Api, jobs: &[Job]) -> Result<Vec<Results>> {
    let mut results = Vec::with_capacity(jobs.len());
    while results.len() < jobs.len() {
        let file = tempfile::NamedTempFile::new()?;
        fs::write(&file, serde_json::to_vec(&(api, &jobs[results.len()..]))?)?;
        let mut command = tools.with_opengl(std::env::current_exe()?);
        let output = command.arg(WORKER_TASK).arg(file.path()).output()?;
        let errors = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.code().is_none_or(|code| code == 0), "cannot use OpenGL: {errors}");
        for line in io::BufReader::new(File::open(&file)?).lines() {
            results.push(serde_json::from_str(&line?).context("unreadable reply from the worker")?);
        }
        if !output.status.success() && results.len() < jobs.len() {
            results.push(Err(format!("the driver's process failed ({}): {errors}", output.status)));
        }
    }
    Ok(results)
}

/// The worker process. It replaces the jobs in the file with a line for each that it finishes.
pub(crate) fn work(file: &Path) -> Result<()> {
    let (api, jobs): (Api, Vec<Job>) = serde_json::from_slice(&fs::read(file)?)?;
    let (mut file, driver) = (File::create(file)?, driver::Driver::open(api)?);
    for job in &jobs {
        let results: Results = driver.run(job).map_err(|error| format!("{error:#}"));
        file.write_all((serde_json::to_string(&results)? + "\n").as_bytes())?;
    }
    Ok(())
}

fn in_group_0(binding: u32) -> Binding {
    Binding { group: 0, binding }
}
