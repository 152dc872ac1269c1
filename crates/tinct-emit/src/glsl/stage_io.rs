//! The stage's inputs and outputs.

use super::{Feature, Glsl, Version};
use crate::text::c_family::{StageVariable, StageVariables};
use crate::text::{Context, Printer};
use tinct_ir::{
    AddressSpace, BuiltinValue, DepthMode, GlobalId, Interpolation, Io, Module, Purpose, Sampling,
    Scalar, Stage, Value,
};

impl Printer<'_, Glsl> {
    pub(super) fn stage_declarations(&mut self) {
        let mut variables = StageVariables::default();
        let (inputs, outputs) = variables.find(self.module);
        for (space, variables) in [(AddressSpace::Input, inputs), (AddressSpace::Output, outputs)] {
            for &StageVariable { id, io, .. } in variables {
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
        let global = &self.module.globals[id];
        let direction = |p: &mut Self| if is_input { p.write("in") } else { p.write("out") };
        let name = self.fresh_spelled(|p| {
            direction(p);
            p.write("_");
            p.authored(global.name);
        });
        self.set_global_name(id, name);
        direction(self);
        self.write(" ");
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

    #[inline(never)]
    pub(super) fn store_converted(&mut self, output: Value, value: Value) {
        self.start_line();
        self.value(output, Context::WHOLE);
        self.write(" = ");
        if self.dialect.stage == Stage::Fragment {
            self.converted(value, Scalar::I32);
        } else {
            self.value(value, Context::WHOLE);
            self.write(";\n");
            self.start_line();
            // In OpenGL, the first row of a texture is the lowest, and depth runs from `-w`.
            self.out.extend([
                "gl_Position.yz = vec2(",
                "-gl_Position.y, ",
                "gl_Position.z * 2.0 - ",
                "gl_Position.w)",
            ]);
        }
        self.write(";\n");
    }

    /// Most are there already, and need only their names.
    fn builtin_variable(&mut self, id: GlobalId, value: BuiltinValue, io: Io, space: AddressSpace) {
        let (name, feature) = builtin_name(value, space);
        let name = self.verbatim(|p| p.write(name));
        self.set_global_name(id, name);
        feature.into_iter().for_each(|feature| self.require(feature));
        let is_converted = match value {
            BuiltinValue::Position => self.dialect.convert_clip_space,
            _ => value == BuiltinValue::SampleMask,
        };
        if is_converted && space == AddressSpace::Output {
            self.dialect.converted_output = Some(id.into());
        }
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

/// The inputs that are a `u32` to WGSL and an `int` to GLSL come with their conversion.
fn builtin_name(value: BuiltinValue, space: AddressSpace) -> (&'static str, Option<Feature>) {
    use BuiltinValue::*;
    let is_input = space == AddressSpace::Input;
    match value {
        VertexIndex => ("uint(gl_VertexID)", None),
        InstanceIndex => ("uint(gl_InstanceID)", None),
        ClipDistances => ("gl_ClipDistance", None),
        Position if is_input => ("gl_FragCoord", None),
        Position => ("gl_Position", None),
        FrontFacing => ("gl_FrontFacing", None),
        FragDepth => ("gl_FragDepth", None),
        PrimitiveIndex => ("uint(gl_PrimitiveID)", Some(Feature::PrimitiveIndex)),
        SampleIndex => ("uint(gl_SampleID)", Some(Feature::SampleVariables)),
        SampleMask if is_input => ("uint(gl_SampleMaskIn[0])", Some(Feature::SampleVariables)),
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

/// Whether it is an input whose mere mention has the shader run for each sample. Each is copied to a
/// variable, which also keeps ES from doing arithmetic on `gl_SampleID` with few bits.
pub(super) fn is_per_sample(module: &Module, pointer: Value) -> bool {
    matches!(
        pointer.as_global().map(|id| module.globals[id].purpose),
        Some(Purpose::Io(
            Io::Builtin { value: BuiltinValue::SampleIndex, .. }
                | Io::Location { sampling: Some(Sampling::Sample), .. }
        ))
    )
}
