//! What ties a stage's inputs and outputs to the pipeline.

use super::Declarations;
use spirv::{BuiltIn, Capability, Decoration, ExecutionMode, StorageClass, Word};
use tinct_ir::{
    Access, AddressSpace, BuiltinValue, DepthMode, Interpolation, Io, Sampling, Span, Stage, Type,
};

impl Declarations<'_> {
    /// The one output that WGSL has no word for.
    pub(in crate::spirv) fn point_size(&mut self) -> Word {
        let ty = self.pointer(Type::pointer(AddressSpace::Output, Type::F32, Access::Write));
        let id = self.define_variable(ty, StorageClass::Output, None, Span::NONE);
        self.decorate_with(id, Decoration::BuiltIn, BuiltIn::PointSize as Word);
        id
    }

    pub(super) fn decorate_io(&mut self, id: Word, io: Io, pointer: Type) {
        let input = pointer.space() == Some(AddressSpace::Input);
        let fragment = self.stage == Stage::Fragment;
        // Vulkan asks this even of built-in values.
        let must_be_flat = fragment && input && pointer.pointee().is_integer();
        match io {
            Io::None => {}
            Io::Builtin { value, invariant, depth_mode } => {
                let (builtin, capability) = built_in(value, input);
                self.decorate_with(id, Decoration::BuiltIn, builtin as Word);
                self.require(capability);
                if invariant && !input {
                    self.decorate(id, Decoration::Invariant);
                }
                if must_be_flat {
                    self.decorate(id, Decoration::Flat);
                }
                if value == BuiltinValue::FragDepth {
                    self.modes.push(ExecutionMode::DepthReplacing);
                    self.modes.extend(depth_mode.map(|mode| match mode {
                        DepthMode::Less => ExecutionMode::DepthLess,
                        DepthMode::Greater => ExecutionMode::DepthGreater,
                    }));
                }
            }
            Io::Location { index, interpolation, sampling, blend_src } => {
                self.decorate_with(id, Decoration::Location, index);
                if let Some(source) = blend_src {
                    self.decorate_with(id, Decoration::Index, source.into());
                }
                // Only what passes from the vertex to the fragment stage is interpolated.
                if fragment == input {
                    let flat = must_be_flat.then_some(Interpolation::Flat);
                    self.interpolate(id, flat.or(interpolation), sampling);
                }
            }
        }
    }

    fn interpolate(&mut self, id: Word, kind: Option<Interpolation>, sampling: Option<Sampling>) {
        match kind {
            Some(Interpolation::Flat) => self.decorate(id, Decoration::Flat),
            Some(Interpolation::Linear) => self.decorate(id, Decoration::NoPerspective),
            Some(Interpolation::Perspective) | None => {}
        }
        match sampling {
            Some(Sampling::Centroid) => self.decorate(id, Decoration::Centroid),
            Some(Sampling::Sample) => {
                self.require(Capability::SampleRateShading);
                self.decorate(id, Decoration::Sample);
            }
            Some(Sampling::Center | Sampling::First | Sampling::Either) | None => {}
        }
    }
}

fn built_in(value: BuiltinValue, input: bool) -> (BuiltIn, Capability) {
    use BuiltinValue::*;
    use Capability::{ClipDistance, Geometry, GroupNonUniform, SampleRateShading, Shader};
    match value {
        VertexIndex => (BuiltIn::VertexIndex, Shader),
        InstanceIndex => (BuiltIn::InstanceIndex, Shader),
        ClipDistances => (BuiltIn::ClipDistance, ClipDistance),
        Position if input => (BuiltIn::FragCoord, Shader),
        Position => (BuiltIn::Position, Shader),
        FrontFacing => (BuiltIn::FrontFacing, Shader),
        FragDepth => (BuiltIn::FragDepth, Shader),
        PrimitiveIndex => (BuiltIn::PrimitiveId, Geometry),
        SampleIndex => (BuiltIn::SampleId, SampleRateShading),
        SampleMask => (BuiltIn::SampleMask, Shader),
        LocalInvocationId => (BuiltIn::LocalInvocationId, Shader),
        LocalInvocationIndex => (BuiltIn::LocalInvocationIndex, Shader),
        GlobalInvocationId => (BuiltIn::GlobalInvocationId, Shader),
        WorkgroupId => (BuiltIn::WorkgroupId, Shader),
        NumWorkgroups => (BuiltIn::NumWorkgroups, Shader),
        SubgroupInvocationId => (BuiltIn::SubgroupLocalInvocationId, GroupNonUniform),
        SubgroupSize => (BuiltIn::SubgroupSize, GroupNonUniform),
        SubgroupId => (BuiltIn::SubgroupId, GroupNonUniform),
        NumSubgroups => (BuiltIn::NumSubgroups, GroupNonUniform),
        GlobalInvocationIndex | WorkgroupIndex => unreachable!("`{value}` has been computed"),
    }
}
