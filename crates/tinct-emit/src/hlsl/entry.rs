//! The entry point. Its inputs are parameters and its outputs are one struct, each in an order that
//! depends only on their attributes, so that the stages of a pipeline line up.

use super::{Feature, Hlsl};
use crate::text::c_family::{StageVariable, StageVariables};
use crate::text::{Ident, Printer};
use tinct_ir::{
    BuiltinValue, Code, DepthMode, Diagnostic, Entry, FunctionId, GlobalId, Interpolation, Io,
    Name, Sampling, Stage, Type,
};

/// How the value of a built-in input or output is passed.
enum Passing {
    Semantic(&'static str),
    Intrinsic(&'static str),
}

fn passing(value: BuiltinValue, depth_mode: Option<DepthMode>) -> Passing {
    use BuiltinValue::*;
    Passing::Semantic(match (value, depth_mode) {
        (VertexIndex, _) => "SV_VertexID",
        (InstanceIndex, _) => "SV_InstanceID",
        (ClipDistances, _) => "SV_ClipDistance",
        (Position, _) => "SV_Position",
        (FrontFacing, _) => "SV_IsFrontFace",
        (FragDepth, None) => "SV_Depth",
        (FragDepth, Some(DepthMode::Less)) => "SV_DepthLessEqual",
        (FragDepth, Some(DepthMode::Greater)) => "SV_DepthGreaterEqual",
        (PrimitiveIndex, _) => "SV_PrimitiveID",
        (SampleIndex, _) => "SV_SampleIndex",
        (SampleMask, _) => "SV_Coverage",
        (LocalInvocationId, _) => "SV_GroupThreadID",
        (LocalInvocationIndex, _) => "SV_GroupIndex",
        (GlobalInvocationId, _) => "SV_DispatchThreadID",
        (WorkgroupId, _) => "SV_GroupID",
        (SubgroupInvocationId, _) => return Passing::Intrinsic("WaveGetLaneIndex()"),
        (SubgroupSize, _) => return Passing::Intrinsic("WaveGetLaneCount()"),
        (GlobalInvocationIndex | WorkgroupIndex | NumWorkgroups | SubgroupId | NumSubgroups, _) => {
            unreachable!("transforms compute `{value}`")
        }
    })
}

#[inline(always)]
fn intrinsic_of(io: Io) -> Option<&'static str> {
    match passing(io.builtin()?, None) {
        Passing::Intrinsic(call) => Some(call),
        Passing::Semantic(_) => None,
    }
}

impl Printer<'_, Hlsl> {
    pub(super) fn entry_point(&mut self, id: FunctionId, entry: Entry) {
        let mut variables = StageVariables::default();
        let (inputs, outputs) = variables.find(self.module);
        let name = self.function_name(id);
        let wanted = self.module.functions[id].header.name;
        let result =
            (!outputs.is_empty()).then(|| self.output_struct(wanted, entry.stage, outputs));
        let promises_depth =
            outputs.iter().any(|it| matches!(it.io, Io::Builtin { depth_mode: Some(_), .. }));
        let signature = |p: &mut Self, _| {
            p.stage_attributes(entry);
            match result {
                Some([ty, _]) => p.ident(ty),
                None => p.write("void"),
            }
            p.write(" ");
            p.ident(name);
            p.bracket_if(true, |p| p.parameters(inputs, promises_depth));
        };
        self.function(id, signature, |p| p.prologue(inputs, result));
    }

    /// Gives the struct's name, and that of the local which the entry point fills.
    fn output_struct(
        &mut self,
        entry: Name,
        stage: Stage,
        outputs: &[StageVariable],
    ) -> [Ident; 2] {
        let ty = self.fresh_spelled(|p| {
            p.authored(entry);
            p.write("_outputs");
        });
        let (names, mut clip_vectors) = ([ty, self.fresh_global("outputs")], 0u32..);
        self.gather(outputs, names, |p, id, io, name| {
            if matches!(io, Io::Builtin { invariant: true, .. }) {
                p.write("precise ");
            }
            p.stage_variable(id, io, name, stage == Stage::Fragment);
            if io.builtin() == Some(BuiltinValue::ClipDistances) {
                clip_vectors.next().into_iter().for_each(|number| p.integer(number));
            }
        });
        self.return_outputs(names[1]);
        names
    }

    fn stage_attributes(&mut self, entry: Entry) {
        let extent = |p: &mut Self, size| p.integer(p.module.integer(size).expect("a constant"));
        if let Some(size) = entry.subgroup_size {
            self.dialect.need(Feature::SubgroupSize);
            if !self.module.integer(size).is_some_and(|lanes| (4..=128).contains(&lanes)) {
                let span = self.module.functions[self.module.contents.roots[0]].header.span;
                let message = "Direct3D's subgroups have from 4 to 128 invocations";
                self.refuse(Diagnostic::error(Code::Unsupported, span, message));
            }
            self.write("[WaveSize(");
            extent(self, size);
            self.write(")]\n");
        }
        if let Some(size) = entry.workgroup_size {
            self.write("[numthreads(");
            self.separated(size, extent);
            self.write(")]\n");
        }
    }

    fn parameters(&mut self, inputs: &[StageVariable], promises_depth: bool) {
        let passed = inputs.iter().filter(|input| intrinsic_of(input.io).is_none());
        let takes_lines = passed.clone().nth(1).is_some();
        for (index, &StageVariable { id, io, .. }) in passed.enumerate() {
            match (takes_lines, index) {
                (false, _) => {}
                (true, 0) => self.write("\n    "),
                (true, _) => self.write(",\n    "),
            }
            if promises_depth && io.builtin() == Some(BuiltinValue::Position) {
                self.inside_primitive(inputs);
            }
            let name = self.global_name(id);
            self.stage_variable(id, io, name, false);
        }
        if takes_lines {
            self.write("\n");
        }
    }

    /// Direct3D holds a promised depth against one that is inside the primitive.
    #[cold]
    fn inside_primitive(&mut self, inputs: &[StageVariable]) {
        let is_per_sample = inputs.iter().any(|StageVariable { io, .. }| {
            io.builtin() == Some(BuiltinValue::SampleIndex)
                || matches!(io, Io::Location { sampling: Some(Sampling::Sample), .. })
        });
        self.write(if is_per_sample { "noperspective sample " } else { "noperspective centroid " });
    }

    /// `modifiers type name : SEMANTIC`. A location is either a render target or interpolated.
    fn stage_variable(&mut self, id: GlobalId, io: Io, name: Ident, is_target: bool) {
        if let Io::Location { interpolation, sampling, .. } = io
            && !is_target
        {
            match interpolation {
                Some(Interpolation::Flat) => self.write("nointerpolation "),
                Some(Interpolation::Linear) => self.write("noperspective "),
                Some(Interpolation::Perspective) | None => {}
            }
            match sampling {
                Some(Sampling::Centroid) => self.write("centroid "),
                Some(Sampling::Sample) => self.write("sample "),
                _ => {}
            }
        }
        self.declarator(self.module.globals[id].ty.pointee(), name);
        self.write(" : ");
        match io {
            Io::Location { index, blend_src, .. } => {
                if is_target {
                    self.write("SV_Target")
                } else {
                    self.write("TEXCOORD")
                }
                self.integer(blend_src.map_or(index, u32::from));
            }
            Io::Builtin { value, depth_mode, .. } => {
                let (Passing::Semantic(text) | Passing::Intrinsic(text)) =
                    passing(value, depth_mode);
                self.write(text);
            }
            Io::None => unreachable!("every input and output has an attribute"),
        }
    }

    fn prologue(&mut self, inputs: &[StageVariable], result: Option<[Ident; 2]>) {
        for (id, call) in inputs.iter().filter_map(|it| Some((it.id, intrinsic_of(it.io)?))) {
            self.dialect.need(Feature::Subgroups);
            let name = self.global_name(id);
            self.start_line();
            self.declarator(Type::U32, name);
            self.out.extend([" = ", call, ";\n"]);
        }
        if let Some([ty, local]) = result {
            self.start_line();
            self.ident(ty);
            self.write(" ");
            self.ident(local);
            self.write(";\n");
        }
    }
}
