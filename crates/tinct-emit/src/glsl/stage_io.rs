//! The stage's inputs and outputs.

use super::{Feature, Glsl, Version};
use crate::text::{Printer, c_family};
use tinct_ir::{
    AddressSpace, BuiltinValue, DepthMode, GlobalId, Interpolation, Io, Module, Purpose, Sampling,
    Stage, Value,
};

impl Printer<'_, Glsl> {
    pub(super) fn stage_declarations(&mut self) {
        for space in [AddressSpace::Input, AddressSpace::Output] {
            for (id, io) in c_family::stage_variables(self.module, space) {
                match io.builtin() {
                    Some(value) => self.builtin_variable(id, value, io, space),
                    None => self.located_variable(id, io, space),
                }
            }
        }
    }

    fn located_variable(&mut self, id: GlobalId, io: Io, space: AddressSpace) {
        let Io::Location { index, interpolation, sampling, blend_src } = io else {
            unreachable!("it is no built-in value")
        };
        self.write("layout(location = ");
        self.integer(index);
        if let Some(source) = blend_src {
            self.require(Feature::DualSourceBlending);
            self.write(", index = ");
            self.integer(source);
        }
        self.write(") ");
        let is_input = space == AddressSpace::Input;
        if is_input == (self.dialect.stage == Stage::Fragment) {
            self.interpolation(interpolation, sampling);
        }
        let (global, direction) = (&self.module.globals[id], if is_input { "in" } else { "out" });
        let name = self.fresh_joined(&[direction, "_", &self.module.names[global.name]]);
        self.set_global_name(id, name);
        self.out.extend([direction, " "]);
        self.declarator(global.ty.pointee(), name);
        self.write(";\n");
    }

    fn interpolation(&mut self, interpolation: Option<Interpolation>, sampling: Option<Sampling>) {
        match interpolation {
            Some(Interpolation::Flat) => self.write("flat "),
            Some(Interpolation::Linear) => {
                self.require(Feature::LinearInterpolation);
                self.write("noperspective ");
            }
            _ => {}
        }
        match sampling {
            Some(Sampling::Centroid) => self.write("centroid "),
            Some(Sampling::Sample) => {
                self.require(Feature::SampleInterpolation);
                self.write("sample ");
            }
            _ => {}
        }
    }

    /// Most are there already, and need only their names.
    fn builtin_variable(&mut self, id: GlobalId, value: BuiltinValue, io: Io, space: AddressSpace) {
        let (name, feature) = builtin_name(value, space);
        let name = self.namer.verbatim(name);
        self.set_global_name(id, name);
        feature.into_iter().for_each(|feature| self.require(feature));
        match io {
            Io::Builtin { invariant: true, .. } if space == AddressSpace::Output => {
                self.line("invariant gl_Position;");
            }
            // It only lets a driver be quicker, which is not worth an extension in ES.
            Io::Builtin { depth_mode: Some(mode), .. } if !self.dialect.version.is_es() => {
                let mode = if mode == DepthMode::Less { "depth_less" } else { "depth_greater" };
                self.out.extend(["layout(", mode, ") out float gl_FragDepth;\n"]);
            }
            _ if value == BuiltinValue::ClipDistances => {
                let (global, since) = (&self.module.globals[id], Version::Desktop430);
                self.require_of_driver(
                    Feature::ClipDistances,
                    since,
                    global.span,
                    "`clip_distances`",
                );
                self.write("out ");
                self.declarator(global.ty.pointee(), name);
                self.write(";\n");
            }
            _ => {}
        }
    }
}

fn builtin_name(value: BuiltinValue, space: AddressSpace) -> (&'static str, Option<Feature>) {
    use BuiltinValue::*;
    let is_input = space == AddressSpace::Input;
    match value {
        VertexIndex => ("gl_VertexID", None),
        InstanceIndex => ("gl_InstanceID", None),
        ClipDistances => ("gl_ClipDistance", None),
        Position if is_input => ("gl_FragCoord", None),
        Position => ("gl_Position", None),
        FrontFacing => ("gl_FrontFacing", None),
        FragDepth => ("gl_FragDepth", None),
        PrimitiveIndex => ("gl_PrimitiveID", Some(Feature::PrimitiveIndex)),
        SampleIndex => ("gl_SampleID", Some(Feature::SampleVariables)),
        SampleMask if is_input => ("gl_SampleMaskIn[0]", Some(Feature::SampleVariables)),
        SampleMask => ("gl_SampleMask[0]", Some(Feature::SampleVariables)),
        LocalInvocationId => ("gl_LocalInvocationID", None),
        LocalInvocationIndex => ("gl_LocalInvocationIndex", None),
        GlobalInvocationId => ("gl_GlobalInvocationID", None),
        WorkgroupId => ("gl_WorkGroupID", None),
        NumWorkgroups => ("gl_NumWorkGroups", None),
        SubgroupInvocationId => ("gl_SubgroupInvocationID", Some(Feature::Subgroups)),
        SubgroupSize => ("gl_SubgroupSize", Some(Feature::Subgroups)),
        SubgroupId => ("gl_SubgroupID", Some(Feature::Subgroups)),
        NumSubgroups => ("gl_NumSubgroups", Some(Feature::Subgroups)),
        GlobalInvocationIndex | WorkgroupIndex => unreachable!("`io-variables` computes it"),
    }
}

fn builtin_at(module: &Module, pointer: Value) -> Option<BuiltinValue> {
    let Purpose::Io(io) = module.globals[pointer.as_global()?].purpose else { return None };
    io.builtin()
}

/// Whether it is a built-in variable that is a `u32` to WGSL and an `int` to GLSL.
pub(super) fn is_signed(module: &Module, pointer: Value) -> bool {
    use BuiltinValue::*;
    matches!(
        builtin_at(module, pointer),
        Some(VertexIndex | InstanceIndex | PrimitiveIndex | SampleIndex | SampleMask)
    )
}

/// Whether ES would do arithmetic on it with few bits, unless it is copied to a variable first.
pub(super) fn is_low_precision(module: &Module, pointer: Value) -> bool {
    builtin_at(module, pointer) == Some(BuiltinValue::SampleIndex)
}
