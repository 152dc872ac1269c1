//! WebGPU's `GPUBindGroupLayoutEntry`, and its parts.

use super::TexelFormat;

/// A `GPUBindGroupLayoutEntry`.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "@group(0) @binding(3) var r: sampler;
///      @fragment fn f() { _ = r; }",
/// )?;
/// let entry = &program.reflect().entry_points[0].resources[0].entry;
/// assert_eq!((entry.binding, entry.visibility), (3, 2));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct LayoutEntry {
    /// The variable's `@binding`.
    pub binding: u32,
    /// The entry point's `GPUShaderStage`: 1 for vertex, 2 for fragment, 4 for compute.
    pub visibility: u32,
    /// What may be bound.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub layout: Layout,
}

/// The one member of a `GPUBindGroupLayoutEntry` that says what may be bound.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "@group(0) @binding(3) var<uniform> r: mat3x3f;
///      @fragment fn f() { _ = r; }",
/// )?;
/// let layout = program.reflect().entry_points[0].resources[0].entry.layout;
/// assert!(matches!(layout, tinct::reflect::Layout::Buffer { min_binding_size: 48, .. }));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(rename_all = "camelCase", rename_all_fields = "camelCase")
)]
#[non_exhaustive]
pub enum Layout {
    /// A `GPUBufferBindingLayout`.
    #[non_exhaustive]
    Buffer {
        /// By the address space and access mode.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        ty: BufferType,
        /// The size of the variable's type, with one element in a runtime-sized array. For a
        /// `buffer` of no size, that of the largest type that the entry point views it as.
        min_binding_size: u64,
    },
    /// A `GPUSamplerBindingLayout`.
    #[non_exhaustive]
    Sampler {
        /// By the variable's type, and the textures that it is used with.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        ty: SamplerType,
    },
    /// A `GPUTextureBindingLayout`.
    #[non_exhaustive]
    Texture {
        /// By the variable's type, and whether a sampler is used with it.
        sample_type: SampleType,
        /// By the variable's type.
        view_dimension: ViewDimension,
        /// Whether a texel has several samples.
        multisampled: bool,
    },
    /// A `GPUStorageTextureBindingLayout`.
    #[non_exhaustive]
    StorageTexture {
        /// The variable's access mode.
        access: StorageAccess,
        /// The variable's texel format.
        format: TexelFormat,
        /// By the variable's type.
        view_dimension: ViewDimension,
    },
    /// A `GPUExternalTextureBindingLayout`.
    #[non_exhaustive]
    ExternalTexture {},
}

/// A `GPUBufferBindingType`.
///
/// ```
/// use tinct::reflect::{BufferType, Layout};
///
/// let program = tinct::Program::from_wgsl(
///     "@group(0) @binding(3) var<storage> r: u32;
///      @fragment fn f() { _ = r; }",
/// )?;
/// let layout = program.reflect().entry_points[0].resources[0].entry.layout;
/// assert!(matches!(layout, Layout::Buffer { ty: BufferType::ReadOnlyStorage, .. }));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum BufferType {
    /// `var<uniform>`
    Uniform,
    /// `var<storage, read_write>`
    Storage,
    /// `var<storage, read>`
    ReadOnlyStorage,
}

/// A `GPUSamplerBindingType`.
///
/// ```
/// use tinct::reflect::{Layout, SamplerType};
///
/// let program = tinct::Program::from_wgsl(
///     "@group(0) @binding(3) var r: sampler_comparison;
///      @fragment fn f() { _ = r; }",
/// )?;
/// let layout = program.reflect().entry_points[0].resources[0].entry.layout;
/// assert!(matches!(layout, Layout::Sampler { ty: SamplerType::Comparison, .. }));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum SamplerType {
    /// A `sampler` that is used with float textures only.
    Filtering,
    /// A `sampler` that is used with a depth or integer texture, which WebGPU does not filter.
    NonFiltering,
    /// A `sampler_comparison`.
    Comparison,
}

/// A `GPUTextureSampleType`.
///
/// ```
/// use tinct::reflect::{Layout, SampleType};
///
/// let program = tinct::Program::from_wgsl(
///     "@group(0) @binding(3) var r: texture_2d<u32>;
///      @fragment fn f() { _ = r; }",
/// )?;
/// let layout = program.reflect().entry_points[0].resources[0].entry.layout;
/// assert!(matches!(layout, Layout::Texture { sample_type: SampleType::Uint, .. }));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum SampleType {
    /// An `f32` texture that is used with a sampler.
    Float,
    /// An `f32` texture that is not, so that any float format will do.
    UnfilterableFloat,
    /// A depth texture.
    Depth,
    /// An `i32` texture.
    Sint,
    /// A `u32` texture.
    Uint,
}

/// A `GPUStorageTextureAccess`.
///
/// ```
/// use tinct::reflect::{Layout, StorageAccess};
///
/// let program = tinct::Program::from_wgsl(
///     "@group(0) @binding(3) var r: texture_storage_2d<r32uint, write>;
///      @fragment fn f() { _ = r; }",
/// )?;
/// let layout = program.reflect().entry_points[0].resources[0].entry.layout;
/// assert!(matches!(layout, Layout::StorageTexture { access: StorageAccess::WriteOnly, .. }));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum StorageAccess {
    /// `write`
    WriteOnly,
    /// `read`
    ReadOnly,
    /// `read_write`
    ReadWrite,
}

/// A `GPUTextureViewDimension`.
///
/// ```
/// use tinct::reflect::{Layout, ViewDimension};
///
/// let program = tinct::Program::from_wgsl(
///     "@group(0) @binding(3) var r: texture_cube<f32>;
///      @fragment fn f() { _ = r; }",
/// )?;
/// let layout = program.reflect().entry_points[0].resources[0].entry.layout;
/// assert!(matches!(layout, Layout::Texture { view_dimension: ViewDimension::Cube, .. }));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum ViewDimension {
    /// `1d`
    #[cfg_attr(feature = "serde", serde(rename = "1d"))]
    D1,
    /// `2d`
    #[cfg_attr(feature = "serde", serde(rename = "2d"))]
    D2,
    /// `2d-array`
    #[cfg_attr(feature = "serde", serde(rename = "2d-array"))]
    D2Array,
    /// `cube`
    Cube,
    /// `cube-array`
    CubeArray,
    /// `3d`
    #[cfg_attr(feature = "serde", serde(rename = "3d"))]
    D3,
}
