use crate::{GlobalId, Type};

/// A value that transformed code reads, and that only the host knows.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "@vertex fn f(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
///          return vec4f(f32(i));
///      }",
/// )?;
/// let interface = program.to_hlsl("f", &Default::default())?.interface;
/// assert_eq!(interface.host_values[0].kind, tinct::HostKind::FirstVertex);
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum HostKind {
    /// The draw's first vertex, or base vertex if it is indexed, as a `u32`.
    FirstVertex,
    /// The draw's first instance, as a `u32`.
    FirstInstance,
    /// The viewport's least depth, as an `f32`.
    MinDepth,
    /// The viewport's greatest depth, as an `f32`.
    MaxDepth,
    /// How many bytes of a storage buffer are bound, as a `u32`.
    BufferSize,
    /// How many mip levels of a texture are bound, as a `u32`.
    TextureLevels,
    /// How many samples each texel of a texture has, as a `u32`.
    TextureSamples,
    /// The dynamic offset of a storage buffer, in bytes, as a `u32`.
    BufferOffset,
    /// How many workgroups the dispatch has along x, as a `u32`.
    WorkgroupsX,
    /// How many along y.
    WorkgroupsY,
    /// How many along z.
    WorkgroupsZ,
}

impl HostKind {
    /// What the output calls it, and its type.
    #[doc(hidden)]
    pub const fn member(self) -> (&'static str, Type) {
        match self {
            HostKind::FirstVertex => ("first_vertex", Type::U32),
            HostKind::FirstInstance => ("first_instance", Type::U32),
            HostKind::MinDepth => ("min_depth", Type::F32),
            HostKind::MaxDepth => ("max_depth", Type::F32),
            HostKind::BufferSize => ("size", Type::U32),
            HostKind::TextureLevels => ("levels", Type::U32),
            HostKind::TextureSamples => ("samples", Type::U32),
            HostKind::BufferOffset => ("offset", Type::U32),
            HostKind::WorkgroupsX => ("workgroups_x", Type::U32),
            HostKind::WorkgroupsY => ("workgroups_y", Type::U32),
            HostKind::WorkgroupsZ => ("workgroups_z", Type::U32),
        }
    }
}

/// Where one value of the host's is kept.
#[derive(Clone, Copy, Debug)]
pub struct HostValue {
    pub kind: HostKind,
    /// The buffer or texture that it tells of.
    pub resource: Option<GlobalId>,
    /// A struct in a uniform buffer or in immediate data.
    pub holder: GlobalId,
    pub member: u32,
    /// The member's, which outlasts the struct if the holder is flattened.
    pub offset: u32,
    /// Room may be kept for a value that turns out not to be needed.
    pub is_read: bool,
}
