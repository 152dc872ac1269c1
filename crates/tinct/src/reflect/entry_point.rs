//! An entry point, and the memory that it takes.

use super::resources::{self, Resource, TextureSampler};
use super::stage_io::{Builtin, Location, Side};
use super::types::{Catalogue, Type};
use super::usage::{Usage, override_length};
use crate::Stage;
use crate::interface::{immediate_footprint, workgroup_footprint};
use std::sync::Arc;
use tinct_ir::{AddressSpace, Global, Module, OverrideId, Value};
use tinct_transform::transforms::KnownOverrides;

/// An entry point, and what it statically uses.
///
/// A size is `None` if it waits for an override that has no value, or comes to less than 1.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "var<workgroup> sum: u32;
///      @compute @workgroup_size(1) fn f() { sum = 1; }",
/// )?;
/// assert_eq!(program.reflect().entry_points[0].workgroup_storage_size, Some(16));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct EntryPoint {
    /// The function's name.
    pub name: String,
    /// The stage that it runs in.
    pub stage: Stage,
    /// Only a compute shader has it.
    pub workgroup_size: Option<[Option<u32>; 3]>,
    /// The names of the overrides that the workgroup size depends on.
    pub workgroup_size_overrides: Vec<String>,
    /// Its `@subgroup_size`, if it has one.
    pub subgroup_size: Option<u32>,
    /// The names of the overrides that the subgroup size depends on.
    pub subgroup_size_overrides: Vec<String>,
    /// Bytes of workgroup memory, counted as WebGPU counts them against a device's limit.
    pub workgroup_storage_size: Option<u64>,
    /// The `immediateSize` that the pipeline's layout needs.
    pub immediate_size: u32,
    /// The variables that the immediate data fills.
    pub immediates: Vec<Immediate>,
    /// The inputs with a `@location`, in the order of the source.
    pub inputs: Vec<Location>,
    /// The outputs with a `@location`, in the order of the source.
    pub outputs: Vec<Location>,
    /// The inputs with a `@builtin`.
    pub builtin_inputs: Vec<Builtin>,
    /// The outputs with a `@builtin`.
    pub builtin_outputs: Vec<Builtin>,
    /// What must be bound, in order of group and binding.
    pub resources: Vec<Resource>,
    /// Each texture with each sampler that it is used with, in order of binding.
    pub texture_samplers: Vec<TextureSampler>,
    /// The names of the overrides that it uses.
    pub overrides: Vec<String>,
}

/// A `var<immediate>`.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "var<immediate> tint: vec4f; @fragment fn f() { _ = tint; }",
/// )?;
/// let tint = &program.reflect().entry_points[0].immediates[0];
/// assert_eq!((&*tint.name, tint.ty.size), ("tint", 16));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Immediate {
    /// The variable's name.
    pub name: String,
    /// What it holds.
    #[cfg_attr(feature = "serde", serde(rename = "type"))]
    pub ty: Arc<Type>,
}

impl EntryPoint {
    pub(super) fn of(catalogue: &mut Catalogue, known: &KnownOverrides, usage: &Usage) -> Self {
        let module = catalogue.module;
        let function = &module.functions[usage.entry_point];
        let entry = function.header.entry.expect("an entry point");
        let variables_in = |space| {
            let globals = usage.globals.iter().map(|&id| &module.globals[id]);
            globals.filter(move |global| global.ty.space() == Some(space))
        };
        let names = |ids: &[OverrideId]| {
            ids.iter().map(|&id| module.names[module.overrides[id].name].to_owned()).collect()
        };
        let immediates =
            Vec::from_iter(variables_in(AddressSpace::Immediate).map(|global| Immediate {
                name: module.names[global.name].to_owned(),
                ty: catalogue.describe(global.ty.pointee()),
            }));
        let inputs = Side::inputs(catalogue, function, entry.stage);
        let outputs = Side::outputs(catalogue, function, entry.stage);
        EntryPoint {
            name: module.names[function.header.name].to_owned(),
            stage: entry.stage,
            workgroup_size: entry.workgroup_size.map(|all| all.map(|extent| size(known, extent))),
            workgroup_size_overrides: names(&usage.workgroup_size_overrides),
            subgroup_size: entry.subgroup_size.and_then(|lanes| size(known, lanes)),
            subgroup_size_overrides: names(&usage.subgroup_size_overrides),
            workgroup_storage_size: variables_in(AddressSpace::Workgroup)
                .map(|global| bytes_of(module, known, global).map(workgroup_footprint))
                .try_fold(0, |total: u64, bytes| total.checked_add(bytes?)),
            immediate_size: immediates.iter().map(|data| immediate_footprint(data.ty.size)).sum(),
            immediates,
            inputs: inputs.locations,
            outputs: outputs.locations,
            builtin_inputs: inputs.builtins,
            builtin_outputs: outputs.builtins,
            resources: resources::used(catalogue, entry.stage, usage),
            texture_samplers: resources::texture_samplers(module, usage),
            overrides: names(&usage.overrides),
        }
    }
}

fn size(known: &KnownOverrides, value: Value) -> Option<u32> {
    u32::try_from(known.number(value)?.integer()?).ok().filter(|&size| size > 0)
}

fn bytes_of(module: &Module, known: &KnownOverrides, variable: &Global) -> Option<u64> {
    let count = override_length(module, variable.ty).map_or(Some(1), |count| size(known, count))?;
    // An array of unknown length has the size of one element, and a buffer counts single bytes.
    let unit = module.types.facts(variable.ty.pointee()).size.max(1);
    Some(u64::from(count) * u64::from(unit))
}
