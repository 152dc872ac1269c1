//! MSL. Apple's compiler does not run here, so clang checks the output against the stand-in
//! library in `xtask/metal`, and runs compute kernels on the CPU. clang cannot see Metal's
//! attributes, so [`attributes`] checks those.

mod attributes;
mod clang;
mod harness;
mod memory;
mod outline;
pub(crate) mod self_test;

use super::{Exception, Shader, Target, Verdict};
use crate::gpu::Case;
use crate::tools::Tools;
use crate::vector::Vector;
use anyhow::Result;
use clang::Clang;
use corpus::Constants;
use memory::Memory;
use outline::Outline;
use tinct::msl::Options;
use tinct::reflect::Layout;
use tinct::{Binding, Diagnostics, Program};

const NEEDS_A_GPU: &str = "it draws or uses a texture";

const EXCEPTIONS: &[Exception] = &[
    Exception {
        id: "",
        message: NEEDS_A_GPU,
        reason: "type-checked but not run: the stand-in has no rasteriser and no textures",
    },
    Exception {
        id: "",
        message: "MSL cannot express `@subgroup_size`",
        reason: "Metal cannot be asked for a subgroup size",
    },
];

pub(super) struct Msl {
    /// If so, every buffer has a dynamic offset too.
    pub argument_buffers: bool,
}

impl Target for Msl {
    /// The text is followed by its [`harness`].
    fn compile(
        &self,
        program: &Program,
        entry_point: &str,
        overrides: &Constants,
    ) -> Result<Shader, Diagnostics> {
        let reflection = program.reflect();
        let entry = reflection.entry_points.iter().find(|entry| entry.name == entry_point);
        let resources = entry.map_or(&[][..], |entry| &entry.resources);
        let mut options = Options::default();
        options.overrides.clone_from(overrides);
        if self.argument_buffers {
            let buffers =
                resources.iter().filter(|r| matches!(r.entry.layout, Layout::Buffer { .. }));
            let bindings = buffers.map(|r| Binding { group: r.group, binding: r.entry.binding });
            options.target.argument_buffers = true;
            options.target.dynamic_offsets = bindings.collect();
        }
        let output = program.to_msl(entry_point, &options)?;
        let harness = harness::write(&output, &options.target, resources, &reflection.structs);
        Ok(Shader { text: output.text + &harness, interface: output.interface })
    }

    fn batch_size(&self) -> usize {
        250
    }

    fn validate(&self, tools: &Tools, shaders: &[&Shader]) -> Result<Vec<Verdict>> {
        validate(Clang::get(tools)?, &Vec::from_iter(shaders.iter().map(|shader| &*shader.text)))
    }

    fn run_case(&self, tools: &Tools, case: &Case, shaders: &[Shader]) -> Result<Verdict> {
        let Some(compute) = case.as_compute() else { return Ok(Err(NEEDS_A_GPU.into())) };
        if shaders.iter().any(|shader| shader.interface.stage == tinct::Stage::Fragment) {
            return Ok(Err(NEEDS_A_GPU.into()));
        }
        let mut memory = Memory::default();
        let buffers = Vec::from_iter(compute.buffers.iter().map(|(binding, contents)| {
            (Binding { group: 0, binding: *binding }, memory.add(contents))
        }));
        let kernels = shaders.iter().filter(|shader| shader.interface.workgroup_size.is_some());
        let dispatches =
            Vec::from_iter(kernels.map(|kernel| {
                memory.bind(kernel, compute.workgroups, &buffers, &compute.immediate)
            }));
        let verdicts = Clang::get(tools)?.run(&dispatches, &mut memory.bytes)?;
        let contents =
            Vec::from_iter(buffers.into_iter().map(|(_, place)| memory.bytes[place].to_vec()));
        Ok(verdicts.into_iter().collect::<Verdict>().and_then(|()| case.compare(&contents)))
    }

    fn run_vectors(&self, tools: &Tools, vectors: &[(&Vector, Shader)]) -> Result<Vec<Verdict>> {
        let (mut memory, mut places, mut dispatches) = (Memory::default(), Vec::new(), Vec::new());
        for (vector, shader) in vectors {
            let wholes = Vec::from_iter(vector.buffers.iter().map(|b| memory.add(&b.contents())));
            let views =
                Vec::from_iter(vector.buffers.iter().zip(&wholes).map(|(buffer, whole)| {
                    let binding = Binding { group: buffer.group, binding: buffer.binding };
                    (binding, whole.start + buffer.view().start..whole.start + buffer.view().end)
                }));
            dispatches.push(memory.bind(shader, vector.workgroups, &views, &[]));
            places.push(wholes);
        }
        let verdicts = Clang::get(tools)?.run(&dispatches, &mut memory.bytes)?;
        let results = vectors.iter().zip(places).zip(verdicts);
        Ok(Vec::from_iter(results.map(|(((vector, shader), places), verdict)| {
            verdict.and_then(|()| attributes::check(&Outline::of(&shader.text)))?;
            vector.compare(&Vec::from_iter(places.into_iter().map(|p| memory.bytes[p].to_vec())))
        })))
    }

    fn exceptions(&self) -> &'static [Exception] {
        EXCEPTIONS
    }
}

fn validate(clang: &Clang, texts: &[&str]) -> Result<Vec<Verdict>> {
    let verdicts = clang.check(texts)?.into_iter().zip(texts);
    Ok(Vec::from_iter(
        verdicts
            .map(|(verdict, text)| verdict.and_then(|()| attributes::check(&Outline::of(text)))),
    ))
}
