//! Runs one job on Vulkan 1.3, with every feature on but robust access: staying in bounds is the
//! shader's job.
//!
//! # Safety
//!
//! Every `unsafe` block here is a run of Vulkan calls, and rests on the same three facts. No object
//! is ever destroyed, because the process ends with the job, so every handle stays valid. Each
//! submission is waited for, so the host and the device never touch memory at once. The SPIR-V has
//! passed `spirv-val`, or else is naga's, with its own safety checks on.

mod bindings;
mod buffer;
mod device;
mod draw;
mod image;
mod race;
mod shader;

pub(super) use race::Track;

use super::Job;
use anyhow::{Context, Result};
use bindings::Bindings;
use device::Gpu;
use tinct::Stage;

/// Returns the final contents of the case's resources.
pub(super) fn run(job: &Job) -> Result<Vec<Vec<u8>>> {
    let gpu = Gpu::open().context("cannot use Vulkan")?;
    let bindings = Bindings::new(&gpu, &job.case)?;
    let of_stage = |stage| job.modules.iter().filter(move |module| module.stage == stage);
    if let Some(fragment) = of_stage(Stage::Fragment).next() {
        let vertex = of_stage(Stage::Vertex).next().context("no vertex entry point")?;
        draw::draw(&gpu, &bindings, &job.case.draw, [vertex, fragment])?;
    }
    for module in of_stage(Stage::Compute) {
        let pipeline = shader::compute_pipeline(&gpu, &bindings, module)?;
        shader::dispatch(&gpu, &bindings, pipeline, job.case.workgroups.get(), 1)?;
    }
    bindings.contents(&gpu)
}
