//! Times compute shaders against one another.

use super::bindings::Bindings;
use super::device::Gpu;
use super::shader;
use crate::gpu::{Case, Module};
use anyhow::{Context, Result};
use ash::vk;
use cpu_time::ProcessTime;
use std::time::{Duration, Instant};

/// So many dispatches in a row, that submitting them is a small part of a GPU's time.
const GPU_DISPATCHES: u32 = 500;

pub(in crate::gpu) struct Track(Gpu);

pub(in crate::gpu) struct Finish {
    /// The best, for one dispatch.
    pub time: Duration,
    /// Of the resources, after the first dispatch.
    pub contents: Vec<Vec<u8>>,
}

impl Track {
    pub(in crate::gpu) fn open() -> Result<Track> {
        Gpu::open().map(Track).context("cannot use Vulkan")
    }

    pub(in crate::gpu) fn name(&self) -> Result<String> {
        Ok(self.0.properties().device_name_as_c_str()?.to_string_lossy().into_owned())
    }

    /// The two take turns, on the same buffers.
    pub(in crate::gpu) fn race(
        &self,
        case: &Case,
        modules: &[Module; 2],
        rounds: u32,
    ) -> Result<[Finish; 2]> {
        let (gpu, workgroups) = (&self.0, case.workgroups.get());
        let start = |module| -> Result<_> {
            let bindings = Bindings::new(gpu, case)?;
            let pipeline = shader::compute_pipeline(gpu, &bindings, module)?;
            shader::dispatch(gpu, &bindings, pipeline, workgroups, 1)?;
            Ok((pipeline, Finish { time: Duration::MAX, contents: bindings.contents(gpu)? }))
        };
        let mut runners = [start(&modules[0])?, start(&modules[1])?];
        let bindings = Bindings::new(gpu, case)?;
        for _ in 0..rounds {
            for (pipeline, finish) in &mut runners {
                let time = self
                    .time(|count| shader::dispatch(gpu, &bindings, *pipeline, workgroups, count))?;
                finish.time = finish.time.min(time);
            }
        }
        Ok(runners.map(|(_, finish)| finish))
    }

    fn time(&self, dispatch: impl FnOnce(u32) -> Result<()>) -> Result<Duration> {
        // A driver that runs on the CPU is timed by its share of it, which others disturb less.
        if self.0.properties().device_type == vk::PhysicalDeviceType::CPU {
            let start = ProcessTime::now();
            return dispatch(1).map(|()| start.elapsed());
        }
        let start = Instant::now();
        dispatch(GPU_DISPATCHES).map(|()| start.elapsed() / GPU_DISPATCHES)
    }
}
