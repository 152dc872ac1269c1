//! A stage's inputs and outputs, and the attributes that tie them to the pipeline.

use super::Msl;
use super::functions::Parameters;
use crate::text::c_family::StageVariable;
use crate::text::{Context, Ident, Printer};
use tinct_ir::{
    AddressSpace, BuiltinValue, Code, DepthMode, Diagnostic, GlobalId, Interpolation, Io, Module,
    Sampling, Stage, Value,
};

const VERTEX_ATTRIBUTES: u32 = 31;
const COLOR_ATTACHMENTS: u32 = 8;

/// The one output that is an array.
#[inline(always)]
pub(super) fn is_clip_distances(module: &Module, pointer: Value) -> bool {
    let ty = pointer.as_global().map(|id| module.globals[id].ty);
    ty.is_some_and(|ty| ty.space() == Some(AddressSpace::Output) && ty.pointee().is_tabled())
}

fn builtin_attribute(value: BuiltinValue, depth_mode: Option<DepthMode>) -> &'static str {
    use BuiltinValue::*;
    match value {
        VertexIndex => "vertex_id",
        InstanceIndex => "instance_id",
        ClipDistances => "clip_distance",
        Position => "position",
        FrontFacing => "front_facing",
        FragDepth => match depth_mode {
            None => "depth(any)",
            Some(DepthMode::Less) => "depth(less)",
            Some(DepthMode::Greater) => "depth(greater)",
        },
        PrimitiveIndex => "primitive_id",
        SampleIndex => "sample_id",
        SampleMask => "sample_mask",
        LocalInvocationId => "thread_position_in_threadgroup",
        LocalInvocationIndex => "thread_index_in_threadgroup",
        GlobalInvocationId => "thread_position_in_grid",
        WorkgroupId => "threadgroup_position_in_grid",
        NumWorkgroups => "threadgroups_per_grid",
        SubgroupInvocationId => "thread_index_in_simdgroup",
        SubgroupSize => "threads_per_simdgroup",
        SubgroupId => "simdgroup_index_in_threadgroup",
        NumSubgroups => "simdgroups_per_threadgroup",
        GlobalInvocationIndex | WorkgroupIndex => unreachable!("`io-variables` computes it"),
    }
}

/// Empty for the default, `center_perspective`.
fn interpolation_attribute(
    kind: Option<Interpolation>,
    sampling: Option<Sampling>,
) -> &'static str {
    match (kind, sampling) {
        (Some(Interpolation::Flat), _) => ", flat",
        (Some(Interpolation::Linear), Some(Sampling::Centroid)) => ", centroid_no_perspective",
        (Some(Interpolation::Linear), Some(Sampling::Sample)) => ", sample_no_perspective",
        (Some(Interpolation::Linear), _) => ", center_no_perspective",
        (_, Some(Sampling::Centroid)) => ", centroid_perspective",
        (_, Some(Sampling::Sample)) => ", sample_perspective",
        _ => "",
    }
}

impl Printer<'_, Msl<'_>> {
    /// Locations come in one struct. Each built-in value is a parameter, as most have to be.
    pub(super) fn inputs(&mut self, list: &mut Parameters, inputs: &[StageVariable], stage: Stage) {
        let (locations, builtins) =
            inputs.split_at(inputs.partition_point(|input| input.io.builtin().is_none()));
        if !locations.is_empty() {
            let (name, instance) = (self.fresh_global("StageIn"), self.fresh_global("stage_in"));
            self.gather(locations, [name, instance], |p, id, io, name| {
                p.stage_member(id, io, name, stage)
            });
            self.next_parameter(list);
            self.ident(name);
            self.write(" ");
            self.ident(instance);
            self.write(" [[stage_in]]");
        }
        for &StageVariable { id, io, .. } in builtins {
            self.next_parameter(list);
            let name = self.global_name(id);
            self.stage_member(id, io, name, stage);
        }
    }

    /// Writes the entry point's result type.
    pub(super) fn outputs(
        &mut self,
        list: &mut Parameters,
        outputs: &[StageVariable],
        stage: Stage,
    ) {
        let Some(&StageVariable { id: last, .. }) = outputs.last() else {
            return self.write("void");
        };
        let has_point_size = stage == Stage::Vertex && self.dialect.settings.point_size;
        let (name, instance) = (self.fresh_global("StageOut"), self.fresh_global("stage_out"));
        self.gather(outputs, [name, instance], |p, id, io, name| {
            p.stage_member(id, io, name, stage);
            if has_point_size && id == last {
                p.write(";\n    float _point_size [[point_size]]");
            }
        });
        self.return_outputs(instance);
        self.ident(name);
        self.prologue_line(list, |p| {
            p.ident(name);
            p.write(" ");
            p.ident(instance);
            p.write(" = {}");
        });
        if has_point_size {
            self.prologue_line(list, |p| {
                p.ident(instance);
                p.write("._point_size = 1.0f");
            });
        }
    }

    fn stage_member(&mut self, id: GlobalId, io: Io, name: Ident, stage: Stage) {
        let pointer = self.module.globals[id].ty;
        let is_input = pointer.space() == Some(AddressSpace::Input);
        self.declarator(self.innermost_element(pointer.pointee()), name);
        match (io, stage, is_input) {
            (Io::Builtin { value, invariant, depth_mode }, ..) => {
                self.out.extend([" [[", builtin_attribute(value, depth_mode)]);
                if invariant && !is_input {
                    self.write(", invariant]]")
                } else {
                    self.write("]]")
                }
                if value == BuiltinValue::ClipDistances {
                    self.write(" ");
                    self.array_suffixes(pointer.pointee());
                }
            }
            (Io::Location { index, .. }, Stage::Vertex, true) => {
                self.check_location(id, index, VERTEX_ATTRIBUTES, "vertex attributes");
                self.numbered_attribute("attribute", index);
            }
            (Io::Location { index, blend_src, .. }, Stage::Fragment, false) => {
                self.check_location(id, index, COLOR_ATTACHMENTS, "colour attachments");
                self.write(" [[color(");
                self.integer(index);
                if let Some(source) = blend_src {
                    self.write("), index(");
                    self.integer(source);
                }
                self.write(")]]");
            }
            (Io::Location { index, interpolation, sampling, .. }, ..) => {
                // The name is what matches a vertex output with a fragment input.
                self.write(" [[user(locn");
                self.integer(index);
                self.write(")");
                if is_input {
                    self.write(interpolation_attribute(interpolation, sampling));
                }
                self.write("]]");
            }
            (Io::None, ..) => unreachable!("an input or output has an attribute"),
        }
    }

    #[inline(always)]
    fn check_location(&mut self, id: GlobalId, index: u32, count: u32, what: &str) {
        if index >= count {
            self.refuse_location(id, index, count, what);
        }
    }

    #[cold]
    fn refuse_location(&mut self, id: GlobalId, index: u32, count: u32, what: &str) {
        let message = format!("MSL cannot express @location({index}): Metal has {count} {what}");
        self.refuse(Diagnostic::error(Code::Unsupported, self.module.globals[id].span, message));
    }

    /// Metal wants them in a C array, which cannot be assigned whole.
    #[cold]
    pub(super) fn store_clip_distances(&mut self, pointer: Value, value: Value) {
        let count = self.module.types.elements(self.type_of(value)).and_then(|(_, n)| n.fixed());
        for index in 0..count.expect("an array of fixed size") {
            self.start_line();
            for (array, after) in [(pointer, "] = "), (value, "];\n")] {
                self.value(array, Context::POSTFIXED);
                self.write("[");
                self.integer(index);
                self.write(after);
            }
        }
    }
}
