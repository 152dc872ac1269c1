//! HLSL: DXC or FXC must accept it. Nothing here runs their bytecode, so the same text goes through
//! DXC's `-spirv` to be run on Vulkan.

mod compilers;
mod exceptions;

use super::{Exception, Shader, Target, Verdict};
use crate::gpu::{self, Case};
use crate::tools::Tools;
use crate::vector::{self, Vector};
use anyhow::{Result, bail};
use compilers::{Compiler, Job};
use corpus::Constants;
use tinct::hlsl::{Options, ShaderModel};
use tinct::{Binding, Diagnostics, HostKind, Interface, Place, Program, SlotKind, Stage};

pub(super) const DXC: Hlsl = Hlsl { model: None, version: "2021" };
pub(super) const DXC_2018: Hlsl = Hlsl { model: None, version: "2018" };
pub(super) const DXC_6_6: Hlsl = Hlsl { model: Some(ShaderModel::V6_6), version: "2021" };
pub(super) const FXC: Hlsl = Hlsl { model: Some(ShaderModel::V5_1), version: "2018" };

/// The test cases have one bind group, so what the host adds goes far up in that.
const IMMEDIATE: Binding = Binding { group: 0, binding: 2000 };

/// Has Vulkan behave as Direct3D does.
const SPIRV_FLAGS: &[&str] = &[
    "-spirv",
    "-fspv-target-env=vulkan1.1",
    "-fspv-use-unknown-image-format",
    "-fvk-use-dx-layout",
    "-fvk-use-dx-position-w",
    "-fvk-support-nonzero-base-vertex",
    "-fvk-support-nonzero-base-instance",
];

pub(super) struct Hlsl {
    model: Option<ShaderModel>,
    version: &'static str,
}

impl Target for Hlsl {
    fn compile(
        &self,
        program: &Program,
        entry_point: &str,
        overrides: &Constants,
    ) -> Result<Shader, Diagnostics> {
        let entry = program.entry_points().find(|entry| entry.name() == entry_point);
        let stage = entry.map_or(0, |entry| entry.stage() as u32);
        let mut options = Options::default();
        options.overrides.clone_from(overrides);
        options.target.shader_model = self.model;
        options.target.hlsl_2018 = self.version == "2018";
        options.target.immediate_binding = Some(IMMEDIATE);
        options.target.host_data =
            Place::Uniform(Binding { binding: IMMEDIATE.binding + 1 + stage, ..IMMEDIATE });
        let output = program.to_hlsl(entry_point, &options)?;
        // A last line says how to compile it, so that what the output reports is tested too.
        let profile = output.shader_model.profile(output.interface.stage);
        let flag = if output.uses_f16 { " -enable-16bit-types" } else { "" };
        Ok(Shader {
            text: format!("{}// {profile}{flag}", output.text),
            interface: output.interface,
        })
    }

    fn validate(&self, tools: &Tools, shaders: &[&Shader]) -> Result<Vec<Verdict>> {
        let verdict = |shader: &&Shader| Ok(self.to_bytecode(tools, shader)?.map(drop));
        shaders.iter().map(verdict).collect()
    }

    fn run_case(&self, tools: &Tools, case: &Case, shaders: &[Shader]) -> Result<Verdict> {
        let (mut case, mut modules) = (case.clone(), Vec::new());
        case.bind_immediate_as_uniform(IMMEDIATE.binding);
        case.bind_bgra_as_it_is();
        for shader @ Shader { interface, .. } in shaders {
            let words = match self.to_spirv(tools, shader, case.is_dual_source())? {
                Ok(bytes) => bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect(),
                Err(complaint) => return Ok(Err(complaint)),
            };
            let name = interface.entry_point.clone();
            modules.push(gpu::Module { name, stage: interface.stage, words });
            if let Some((binding, words)) = host_data(interface, case.workgroups(), case.firsts())?
            {
                case.add_uniform(binding.binding, &words);
            }
            for resource in &interface.resources {
                if resource.slot.is_some_and(|slot| slot.kind == SlotKind::ShaderResource) {
                    case.bind_as_sampled(resource.binding.binding);
                }
            }
        }
        gpu::run(tools, &case, modules)
    }

    fn run_vectors(&self, tools: &Tools, vectors: &[(&Vector, Shader)]) -> Result<Vec<Verdict>> {
        let prepare = |(vector, shader): &(&Vector, Shader)| {
            let mut vector = (*vector).clone();
            if let Some((binding, words)) = host_data(&shader.interface, vector.workgroups, [0; 2])?
            {
                vector.add_uniform(binding, &words);
            }
            Ok(match self.to_bytecode(tools, shader)? {
                Ok(_) => self.to_spirv(tools, shader, false)?.map(|spirv| (vector, spirv)),
                Err(complaint) => Err(complaint),
            })
        };
        let prepared = vectors.iter().map(prepare).collect::<Result<Vec<_>>>()?;
        let mut verdicts = vector::run_spirv(tools, prepared.iter().flatten())?.into_iter();
        let verdict = |job: Result<_, _>| job.and_then(|_| verdicts.next().expect("one for each"));
        Ok(prepared.into_iter().map(verdict).collect())
    }

    fn exceptions(&self) -> &'static [Exception] {
        exceptions::ALL
    }
}

impl Hlsl {
    fn to_bytecode(&self, tools: &Tools, shader: &Shader) -> Result<Result<Vec<u8>, String>> {
        let (profile, mut flags) = profile_and_flags(shader);
        let is_fxc = self.model == Some(ShaderModel::V5_1);
        flags.push("-Gis");
        flags.extend_from_slice(&if is_fxc { ["-O0", "-Zpr"] } else { ["-HV", self.version] });
        let entry_point = &shader.interface.entry_point;
        let job = Job { text: &shader.text, profile, entry_point, flags: &flags };
        (if is_fxc { Compiler::Fxc } else { Compiler::Dxc }).compile(tools, &job)
    }

    fn to_spirv(
        &self,
        tools: &Tools,
        shader: &Shader,
        is_dual_source: bool,
    ) -> Result<Result<Vec<u8>, String>> {
        let Interface { entry_point, stage, .. } = &shader.interface;
        let (profile, mut flags) = profile_and_flags(shader);
        flags.extend(SPIRV_FLAGS.iter().chain(&["-HV", self.version]));
        let profile = &profile.replace("5_1", "6_0");
        let text = with_locations(&shader.text, is_dual_source && *stage == Stage::Fragment);
        let job = Job { text: &text, profile, entry_point, flags: &flags };
        Ok(Compiler::DxcToSpirv
            .compile(tools, &job)?
            .map_err(|said| format!("with -spirv: {said}")))
    }
}

fn profile_and_flags(shader: &Shader) -> (&str, Vec<&str>) {
    let mut words = shader.text.rsplit("// ").next().unwrap_or_default().split(' ');
    (words.next().unwrap_or_default(), words.collect())
}

/// Vulkan matches stages by location, and DXC would number those by their order.
fn with_locations(text: &str, is_dual_source: bool) -> String {
    let annotate = |line: &str| {
        let number =
            |stem| Some(line.split_once(stem)?.1.trim_end_matches([',', ';', ')', ' ', '{']));
        let attribute = match (number(" : TEXCOORD"), number(" : SV_Target")) {
            (Some(location), _) => format!("[[vk::location({location})]] "),
            (_, Some(source)) if is_dual_source => {
                format!("[[vk::location(0), vk::index({source})]] ")
            }
            _ => String::new(),
        };
        let (before, declaration) = line.split_at(line.find('(').map_or(0, |open| open + 1));
        format!("{before}{attribute}{declaration}\n")
    };
    text.lines().map(annotate).collect()
}

/// The uniform buffer that the shader asks the host for, if it does. `firsts` is the first vertex
/// and instance.
fn host_data(
    interface: &Interface,
    workgroups: [u32; 3],
    firsts: [u32; 2],
) -> Result<Option<(Binding, [u32; 4])>> {
    let (mut binding, mut words) = (None, [0; 4]);
    // A case supplies the values that its own transforms ask for.
    for value in interface.host_values.iter().filter(|value| value.buffer > Some(IMMEDIATE)) {
        binding = value.buffer;
        words[value.offset as usize / 4] = match value.kind {
            HostKind::FirstVertex => firsts[0],
            HostKind::FirstInstance => firsts[1],
            HostKind::WorkgroupsX => workgroups[0],
            HostKind::WorkgroupsY => workgroups[1],
            HostKind::WorkgroupsZ => workgroups[2],
            kind => bail!("the shader asks for {kind:?}"),
        };
    }
    Ok(binding.map(|binding| (binding, words)))
}

/// A compute shader called `main`, as DXC compiles it for Vulkan by default.
pub(crate) fn compute_to_spirv(tools: &Tools, text: &str) -> Result<Vec<u8>> {
    let flags = &["-spirv", "-fspv-target-env=vulkan1.1"];
    let job = Job { text, profile: "cs_6_0", entry_point: "main", flags };
    Compiler::DxcToSpirv.compile(tools, &job)?.map_err(anyhow::Error::msg)
}
