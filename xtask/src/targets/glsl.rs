//! GLSL: glslang validates it, and Mesa's llvmpipe runs it.

use super::{Exception, Shader, Target, Verdict};
use crate::gpu::Case;
use crate::gpu::opengl::{self, Api, BoundBuffer, Job};
use crate::tools::Tools;
use crate::vector::Vector;
use anyhow::{Result, anyhow, ensure};
use corpus::Constants;
use std::fs;
use std::process::Command;
use tinct::glsl::{Options, Output, Version};
use tinct::{Binding, Diagnostics, Program, Stage};

pub(super) const ES: Glsl = Glsl { version: Version::Es310, api: Api::Es };
/// The latest that Debian's llvmpipe has.
pub(super) const DESKTOP: Glsl = Glsl { version: Version::Desktop450, api: Api::Desktop };

const EXCEPTIONS: &[Exception] = &[
    Exception {
        id: "",
        message: "extension `GL_AMD_gpu_shader_half_float' unsupported",
        reason: "llvmpipe has no f16; glslang accepts the text",
    },
    Exception {
        id: "",
        message: "extension `GL_KHR_shader_subgroup",
        reason: "llvmpipe has no subgroups; glslang accepts the text",
    },
    Exception {
        id: "",
        message: "GLSL 310 es has no storage texture format `rg32",
        reason: "ES has no two-channel storage formats",
    },
    Exception {
        id: "stage-io/clip-distances",
        message: "GLSL 310 es has no `clip_distances`",
        reason: "ES has no clip distances",
    },
    Exception {
        id: "depth/comparison-in-arrays-and-cubes",
        message: "GLSL 310 es has no `textureSampleCompareLevel`",
        reason: "ES 3.10 cannot pick a level of an array of shadow cubes",
    },
];

pub(super) struct Glsl {
    version: Version,
    api: Api,
}

impl Glsl {
    fn output(
        &self,
        program: &Program,
        entry_point: &str,
        overrides: &Constants,
    ) -> Result<Output, Diagnostics> {
        let mut options = Options::default();
        options.overrides.clone_from(overrides);
        options.target.version = self.version;
        program.to_glsl(entry_point, &options)
    }
}

impl Target for Glsl {
    fn compile(
        &self,
        program: &Program,
        entry_point: &str,
        overrides: &Constants,
    ) -> Result<Shader, Diagnostics> {
        let Output { text, interface, .. } = self.output(program, entry_point, overrides)?;
        Ok(Shader { text, interface })
    }

    fn validate(&self, tools: &Tools, shaders: &[&Shader]) -> Result<Vec<Verdict>> {
        let folder = tempfile::tempdir()?;
        let mut command = Command::new(tools.glslang()?);
        for (index, shader) in shaders.iter().enumerate() {
            let name = match shader.interface.stage {
                Stage::Vertex => format!("{index}.vert"),
                Stage::Fragment => format!("{index}.frag"),
                Stage::Compute => format!("{index}.comp"),
            };
            fs::write(folder.path().join(&name), &shader.text)?;
            command.arg(name);
        }
        let output = command.current_dir(folder.path()).output()?;
        let text = String::from_utf8_lossy(&output.stdout);
        let verdicts = verdicts(&text, shaders.len());
        // A crash leaves the rest of the batch unseen, so it must not pass for a list of complaints.
        let expected_status = if verdicts.iter().all(Result::is_ok) { 0 } else { 2 };
        let status = output.status;
        ensure!(status.code() == Some(expected_status), "glslang failed ({status}): {text}");
        Ok(verdicts)
    }

    /// A host needs more of each output than a [`Shader`] keeps, so this compiles them again.
    fn run_case(&self, tools: &Tools, case: &Case, _: &[Shader]) -> Result<Verdict> {
        let program = case.program().map_err(|message| anyhow!(message))?;
        let outputs =
            program.entry_points().map(|e| self.output(&program, e.name(), &case.overrides));
        let job = Job::Case(Box::new(case.clone()), outputs.collect::<Result<_, _>>()?);
        let results = opengl::run(tools, self.api, &[job])?.remove(0);
        Ok(results.and_then(|contents| case.compare(&contents)))
    }

    /// What Mesa cannot run is at least validated.
    fn run_vectors(&self, tools: &Tools, vectors: &[(&Vector, Shader)]) -> Result<Vec<Verdict>> {
        let validity = self.validate(tools, &Vec::from_iter(vectors.iter().map(|(_, s)| s)))?;
        let jobs = Vec::from_iter(vectors.iter().map(|(vector, shader)| dispatch(vector, shader)));
        let results = opengl::run(tools, self.api, &jobs)?.into_iter().zip(validity).zip(vectors);
        Ok(Vec::from_iter(results.map(|((results, validity), (vector, _))| {
            validity.and(results).and_then(|contents| vector.compare(&contents))
        })))
    }

    fn exceptions(&self) -> &'static [Exception] {
        EXCEPTIONS
    }
}

fn dispatch(vector: &Vector, shader: &Shader) -> Job {
    let buffers = vector.buffers.iter().map(|buffer| {
        let binding = Binding { group: buffer.group, binding: buffer.binding };
        let resource = shader.interface.resources.iter().find(|found| found.binding == binding);
        let slot = resource.and_then(|resource| resource.slot);
        BoundBuffer { contents: buffer.contents(), view: buffer.view(), slot }
    });
    Job::Dispatch {
        text: shader.text.clone(),
        workgroups: vector.workgroups,
        buffers: buffers.collect(),
    }
}

/// glslang prints the name of a file, which here is its index, and then what is wrong with it.
fn verdicts(output: &str, count: usize) -> Vec<Verdict> {
    let (mut verdicts, mut current) = (vec![Ok(()); count], 0);
    for line in output.lines() {
        match line.split_once('.').and_then(|(index, _)| index.parse().ok()) {
            Some(index) => current = index,
            None if line.starts_with("ERROR") && verdicts[current].is_ok() => {
                verdicts[current] = Err(line.to_owned());
            }
            None => {}
        }
    }
    verdicts
}

#[cfg(test)]
mod tests {
    #[test]
    fn complaints_are_traced_to_their_shaders() {
        let output =
            "0.vert\nWARNING: 0:1: odd\n1.frag\nERROR: 0:2: bad.\nERROR: 1 error.\n\n2.comp\n";
        assert_eq!(super::verdicts(output, 3), [Ok(()), Err("ERROR: 0:2: bad.".into()), Ok(())]);
    }
}
