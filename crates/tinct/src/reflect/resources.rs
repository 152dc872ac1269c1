//! The layout that each buffer, texture and sampler of an entry point needs.

use super::layout::{
    BufferType, Layout, LayoutEntry, SampleType, SamplerType, StorageAccess, ViewDimension,
};
use super::types::{Catalogue, Type};
use super::usage::Usage;
use crate::{Binding, Stage};
use hashbrown::{HashMap, HashSet};
use std::sync::Arc;
use tinct_ir::{
    Access, AddressSpace, Count, Dimension, GlobalId, Module, Scalar, Texture, TextureClass,
    TypeKind,
};

/// A buffer, texture or sampler that an entry point uses.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "@group(0) @binding(3) var<uniform> r: vec3f;
///      @fragment fn f() { _ = r; }",
/// )?;
/// let resource = &program.reflect().entry_points[0].resources[0];
/// assert_eq!((&*resource.name, resource.group, resource.ty.size), ("r", 0, 12));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Resource {
    /// The variable's name.
    pub name: String,
    /// The variable's `@group`.
    pub group: u32,
    /// What to put in the layout of that group.
    pub entry: LayoutEntry,
    /// The variable's type.
    #[cfg_attr(feature = "serde", serde(rename = "type"))]
    pub ty: Arc<Type>,
}

/// A texture and a sampler that are passed to one call of a built-in function.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "@group(0) @binding(1) var t: texture_2d<f32>;
///      @group(0) @binding(2) var s: sampler;
///      @fragment fn f() { _ = textureSample(t, s, vec2f()); }",
/// )?;
/// let pair = program.reflect().entry_points[0].texture_samplers[0];
/// assert_eq!((pair.texture.binding, pair.sampler.binding), (1, 2));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct TextureSampler {
    /// Where the texture is bound.
    pub texture: Binding,
    /// Where the sampler is bound.
    pub sampler: Binding,
}

pub(super) fn used(catalogue: &mut Catalogue, stage: Stage, usage: &Usage) -> Vec<Resource> {
    let module = catalogue.module;
    let needs = Needs::of(module, usage);
    let visibility = match stage {
        Stage::Vertex => 1,
        Stage::Fragment => 2,
        Stage::Compute => 4,
    };
    let mut resources = Vec::from_iter(usage.globals.iter().filter_map(|&id| {
        let global = &module.globals[id];
        let Binding { group, binding } = global.binding?;
        Some(Resource {
            name: module.names[global.name].to_owned(),
            group,
            entry: LayoutEntry { binding, visibility, layout: needs.layout(module, id) },
            ty: catalogue.describe(global.ty.pointee()),
        })
    }));
    resources.sort_unstable_by_key(|resource| (resource.group, resource.entry.binding));
    resources
}

pub(super) fn texture_samplers(module: &Module, usage: &Usage) -> Vec<TextureSampler> {
    let place = |id: GlobalId| module.globals[id].binding.expect("a resource has a binding");
    let mut pairs = Vec::from_iter(usage.pairs.iter().map(|&(texture, sampler)| TextureSampler {
        texture: place(texture),
        sampler: place(sampler),
    }));
    pairs.sort_unstable();
    pairs
}

/// What a layout takes from the code, and not from the variable's type.
struct Needs {
    sampled_textures: HashSet<GlobalId>,
    non_filtering_samplers: HashSet<GlobalId>,
    largest_views: HashMap<GlobalId, u64>,
}

impl Needs {
    fn of(module: &Module, usage: &Usage) -> Needs {
        let unfiltered = usage.pairs.iter().filter(|&&(texture, _)| {
            let class = module.types.texture(module.globals[texture].ty).map(|it| it.class);
            !matches!(class, Some(TextureClass::Sampled(Scalar::F32) | TextureClass::External))
        });
        Needs {
            sampled_textures: usage.pairs.iter().map(|&(texture, _)| texture).collect(),
            non_filtering_samplers: unfiltered.map(|&(_, sampler)| sampler).collect(),
            // They are in order, and the last of each buffer stays.
            largest_views: usage.views.iter().copied().collect(),
        }
    }

    fn layout(&self, module: &Module, id: GlobalId) -> Layout {
        match module.types.kind(module.globals[id].ty) {
            TypeKind::Pointer { space, pointee, access } => {
                let ty = match (space, access) {
                    (AddressSpace::Uniform, _) => BufferType::Uniform,
                    (_, Access::Read) => BufferType::ReadOnlyStorage,
                    _ => BufferType::Storage,
                };
                let min_binding_size = match module.types.kind(pointee) {
                    TypeKind::Buffer(Count::Runtime) => *self.largest_views.get(&id).unwrap_or(&0),
                    _ => module.types.facts(pointee).size.into(),
                };
                Layout::Buffer { ty, min_binding_size }
            }
            TypeKind::Texture(texture) => of_texture(texture, self.sampled_textures.contains(&id)),
            TypeKind::Sampler { comparison: true } => {
                Layout::Sampler { ty: SamplerType::Comparison }
            }
            _ if self.non_filtering_samplers.contains(&id) => {
                Layout::Sampler { ty: SamplerType::NonFiltering }
            }
            _ => Layout::Sampler { ty: SamplerType::Filtering },
        }
    }
}

fn of_texture(texture: Texture, is_sampled: bool) -> Layout {
    let view_dimension = match (texture.dimension, texture.arrayed) {
        (Dimension::D1, _) => ViewDimension::D1,
        (Dimension::D2, false) => ViewDimension::D2,
        (Dimension::D2, true) => ViewDimension::D2Array,
        (Dimension::D3, _) => ViewDimension::D3,
        (Dimension::Cube, false) => ViewDimension::Cube,
        (Dimension::Cube, true) => ViewDimension::CubeArray,
    };
    let sample_type = match texture.class {
        TextureClass::External => return Layout::ExternalTexture {},
        TextureClass::Storage(format, access) => {
            let access = match access {
                Access::Read => StorageAccess::ReadOnly,
                Access::Write => StorageAccess::WriteOnly,
                Access::ReadWrite => StorageAccess::ReadWrite,
            };
            return Layout::StorageTexture { access, format, view_dimension };
        }
        TextureClass::Depth => SampleType::Depth,
        TextureClass::Sampled(Scalar::I32) => SampleType::Sint,
        TextureClass::Sampled(Scalar::U32) => SampleType::Uint,
        TextureClass::Sampled(_) if is_sampled => SampleType::Float,
        TextureClass::Sampled(_) => SampleType::UnfilterableFloat,
    };
    Layout::Texture { sample_type, view_dimension, multisampled: texture.multisampled }
}
