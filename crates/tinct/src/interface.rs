//! What the host must know to run a compiled entry point.

use crate::{Binding, HostKind, Slot, Stage};
use tinct_emit::slots::Slots;
use tinct_ir::{AddressSpace, Global, Module, Purpose, Value};

/// What the host must know to run a compiled entry point.
///
/// ```
/// let program = tinct::Program::from_wgsl("@compute @workgroup_size(8, 4) fn f() {}")?;
/// let interface = program.to_spirv("f", &Default::default())?.interface;
/// assert_eq!(interface.workgroup_size, Some([8, 4, 1]));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase")
)]
#[non_exhaustive]
pub struct Interface {
    /// The entry point's name in the output.
    pub entry_point: String,
    /// The stage that it runs in.
    pub stage: Stage,
    /// For a compute shader, with overrides substituted.
    pub workgroup_size: Option<[u32; 3]>,
    /// The `@subgroup_size` that the pipeline must ask the driver for, if there is one.
    pub subgroup_size: Option<u32>,
    /// Bytes of workgroup memory, counted as WebGPU counts them against a device's limit.
    pub workgroup_storage_size: u64,
    /// Bytes of immediate data (Vulkan's push constants) that the host must set.
    pub immediate_size: u32,
    /// What must be bound, in order of binding.
    pub resources: Vec<Resource>,
    /// What the host must write to uniform buffers or immediate data, for code that has been added.
    pub host_values: Vec<HostValue>,
}

/// A value that a transform's code reads, and that the host must supply.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "@group(0) @binding(3) var<storage> all: array<u32>;
///      @fragment fn f() -> @location(0) u32 { return arrayLength(&all); }",
/// )?;
/// let value = program.to_msl("f", &Default::default())?.interface.host_values[0];
/// assert_eq!(value.kind, tinct::HostKind::BufferSize);
/// assert_eq!((value.resource.unwrap().binding, value.offset), (3, 0));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct HostValue {
    /// What it is.
    pub kind: HostKind,
    /// The buffer or texture that it tells of, for a kind that tells of one.
    pub resource: Option<Binding>,
    /// The uniform buffer that it goes in. With none, it goes in the immediate data.
    pub buffer: Option<Binding>,
    /// Bytes from the start of that.
    pub offset: u32,
}

impl HostValue {
    pub(crate) fn all_of(module: &Module) -> Vec<HostValue> {
        let is_needed =
            |value: &&tinct_ir::HostValue| value.is_read && module.is_live(value.holder);
        let describe = |value: &tinct_ir::HostValue| {
            let holder = &module.globals[value.holder];
            HostValue {
                kind: value.kind,
                resource: value.resource.and_then(|resource| module.globals[resource].binding),
                buffer: holder.binding,
                offset: value.offset,
            }
        };
        module.host_values.iter().filter(is_needed).map(describe).collect()
    }
}

/// A buffer, texture or sampler that an entry point uses.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "@group(0) @binding(3) var<uniform> r: u32;
///      @fragment fn f() { _ = r; }",
/// )?;
/// let resource = &program.to_spirv("f", &Default::default())?.interface.resources[0];
/// assert_eq!((&*resource.name, resource.binding.binding), ("r", 3));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Resource {
    /// The name of the shader's variable.
    pub name: String,
    /// Which part of that variable this is.
    pub part: Part,
    /// Where the output expects it. In SPIR-V, the group is the descriptor set.
    pub binding: Binding,
    /// Where it is bound in a target that has no bind groups, or its register in HLSL.
    pub slot: Option<Slot>,
}

/// What a resource is to the shader. An external texture is three, and transforms add their own.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "@group(0) @binding(3) var r: texture_external;
///      @fragment fn f() { _ = r; }",
/// )?;
/// let resources = program.to_spirv("f", &Default::default())?.interface.resources;
/// let parts = Vec::from_iter(resources.iter().map(|resource| resource.part));
/// assert_eq!(parts, [tinct::Part::Main, tinct::Part::Plane1, tinct::Part::Params]);
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Part {
    /// The variable itself, or the first plane of an external texture.
    Main,
    /// The second plane of an external texture.
    Plane1,
    /// The uniform buffer that says how to read an external texture.
    Params,
    /// A vertex buffer, bound as read-only storage for vertex pulling.
    VertexBuffer,
    /// A uniform buffer of [`HostValue`]s.
    HostData,
}

impl Interface {
    /// Of a module that has been lowered for one entry point.
    pub(crate) fn of(module: &Module, entry_point: String, slots: &Slots) -> Interface {
        let (.., entry) = module.entry_points().next().expect("one entry point");
        let size = |value: Value| module.integer(value).expect("overrides are substituted") as u32;
        let (mut workgroup_storage_size, mut immediate_size) = (0, 0);
        let mut resources = Vec::with_capacity(module.contents.globals.len());
        for (id, global) in module.live_globals() {
            let bytes = || module.types.facts(global.ty.pointee()).size;
            match (global.binding, global.ty.space()) {
                (Some(binding), _) => {
                    resources.push(Resource::of(module, global, binding, slots.get(id)))
                }
                (_, Some(AddressSpace::Workgroup)) => {
                    workgroup_storage_size += workgroup_footprint(bytes().into())
                }
                (_, Some(AddressSpace::Immediate)) => {
                    immediate_size += immediate_footprint(bytes())
                }
                _ => {}
            }
        }
        resources.sort_unstable_by_key(|resource| resource.binding);
        Interface {
            entry_point,
            stage: entry.stage,
            workgroup_size: entry.workgroup_size.map(|extents| extents.map(size)),
            subgroup_size: entry.subgroup_size.map(size),
            workgroup_storage_size,
            immediate_size,
            resources,
            host_values: HostValue::all_of(module),
        }
    }
}

/// What WebGPU counts against a device's limit for a workgroup variable of this size.
pub(crate) fn workgroup_footprint(bytes: u64) -> u64 {
    bytes.next_multiple_of(16)
}

/// Immediate data is set in whole words.
pub(crate) fn immediate_footprint(bytes: u32) -> u32 {
    bytes.div_ceil(4).saturating_mul(4)
}

impl Resource {
    fn of(module: &Module, global: &Global, binding: Binding, slot: Option<Slot>) -> Resource {
        let (variable, part) = match global.purpose {
            Purpose::ExternalPlane(texture) => (&module.globals[texture], Part::Plane1),
            Purpose::ExternalParams(texture) => (&module.globals[texture], Part::Params),
            Purpose::VertexBuffer(_) => (global, Part::VertexBuffer),
            Purpose::HostData { .. } => (global, Part::HostData),
            _ => (global, Part::Main),
        };
        Resource { name: module.names[variable.name].to_owned(), part, binding, slot }
    }
}
