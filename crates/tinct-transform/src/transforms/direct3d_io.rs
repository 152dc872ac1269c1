//! Bridges WGSL's inputs and outputs and Direct3D's, which has another `position.w`, takes clip
//! distances as vectors, matches stages by the order of their signatures, and lacks some built-in
//! values.

use super::host_data::{HostData, Place};
use super::stage_io;
use crate::engine::{Builder, Contract, Plan, Planner, Result, Rule, Transform};
use smallvec::SmallVec;
use std::sync::Arc;
use tinct_ir::BinaryOp::Divide;
use tinct_ir::{
    Access, AddressSpace, Builtin, BuiltinValue, Global, HostKind, Inst, Io, Op, OpSet, Opcode,
    Properties, Purpose, Scalar, Stage, Type, Value,
};

pub(super) const CONTRACT: Contract =
    Contract::new("direct3d-io", Properties::DIRECT3D_IO).requires(Properties::IO_VARIABLES);

const WORKGROUPS: [HostKind; 3] =
    [HostKind::WorkgroupsX, HostKind::WorkgroupsY, HostKind::WorkgroupsZ];

pub struct Direct3dIo<'a> {
    /// Where `num_workgroups` is.
    pub place: Place,
    /// The only locations that a vertex shader is to output.
    pub inter_stage_locations: Option<&'a [u32]>,
}

impl Transform for Direct3dIo<'_> {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        use BuiltinValue::*;
        self.place.check()?;
        let module = &*planner.pending();
        let (_, function, entry) = module.entry_points().next().expect("there is one");
        let has = stage_io::has_builtin(module, function);
        let counts_workgroups = has(&[NumWorkgroups, WorkgroupIndex, GlobalInvocationIndex]);
        let trigger = match entry.stage {
            Stage::Vertex if has(&[ClipDistances]) || self.inter_stage_locations.is_some() => {
                Opcode::STORE
            }
            Stage::Fragment if has(&[Position]) => Opcode::PLAIN_LOAD,
            Stage::Compute if counts_workgroups || has(&[SubgroupId, NumSubgroups]) => {
                Opcode::PLAIN_LOAD
            }
            _ => return Ok(Plan::Nothing),
        };
        let counts = WORKGROUPS.map(|axis| (axis, None));
        let host = counts_workgroups
            .then(|| HostData::reserve(planner, self.place, &counts))
            .transpose()?;

        // The inputs and outputs that are still used afterwards will be found again.
        let module = planner.pending();
        let is_io = |id: &_| matches!(module.globals[*id].purpose, Purpose::Io(_));
        if module.contents.globals.iter().any(is_io) {
            Arc::make_mut(&mut module.contents).globals.retain(|id| !is_io(id));
        }
        let mut kept = self.inter_stage_locations.map(<[u32]>::to_vec);
        kept.iter_mut().for_each(|locations| locations.sort_unstable());
        let (subgroups, clip_vectors) = Default::default();
        Ok(Plan::rule(Bridge { trigger, host, kept, subgroups, clip_vectors }))
    }
}

struct Bridge {
    trigger: Opcode,
    host: Option<HostData>,
    kept: Option<Vec<u32>>,
    /// `subgroup_id` and `num_subgroups`.
    subgroups: Option<[Value; 2]>,
    clip_vectors: SmallVec<[Value; 2]>,
}

impl Rule for Bridge {
    fn triggers(&self, in_entry_point: bool) -> OpSet {
        if in_entry_point { OpSet::of(&[self.trigger]) } else { OpSet::EMPTY }
    }

    fn rewrite(&mut self, b: &mut Builder<'_>, inst: Inst) -> Option<Value> {
        let (Op::Load(pointer) | Op::Store { pointer, .. }) = inst.op else { return None };
        let variable = b.module.globals[pointer.as_global()?];
        let Purpose::Io(io) = variable.purpose else { return None };
        match (inst.op, io, io.builtin()) {
            (Op::Store { value, .. }, Io::Location { index, .. }, _) => {
                self.kept.as_ref()?.binary_search(&index).is_err().then_some(value)
            }
            (Op::Store { value, .. }, _, Some(BuiltinValue::ClipDistances)) => {
                Some(self.write_clip_distances(b, variable, value))
            }
            (Op::Load(_), _, Some(BuiltinValue::Position)) => Some(read_position(b, pointer)),
            (_, _, Some(BuiltinValue::NumWorkgroups)) => {
                let host = self.host.as_ref().expect("the plan has seen this input");
                let counts = WORKGROUPS.map(|axis| host.load(b, (axis, None)));
                Some(b.construct(inst.ty, counts))
            }
            (_, _, Some(BuiltinValue::SubgroupId)) => Some(self.subgroups(b)[0]),
            (_, _, Some(BuiltinValue::NumSubgroups)) => Some(self.subgroups(b)[1]),
            _ => None,
        }
    }
}

/// Direct3D gives the clip-space `w`, and WGSL its reciprocal.
fn read_position(b: &mut Builder<'_>, input: Value) -> Value {
    let given = b.load(input);
    let (xyz, w, one) =
        (b.swizzle(given, &[0, 1, 2]), b.component(given, 3), b.constant(Type::F32, 1));
    let w = b.binary(one, Divide, w);
    b.construct(b.ty(given), [xyz, w])
}

impl Bridge {
    /// Up to four go in each output.
    fn write_clip_distances(&mut self, b: &mut Builder<'_>, array: Global, value: Value) -> Value {
        let count = b.module.types.facts(array.ty.pointee()).size / 4;
        for (place, first) in (0..count).step_by(4).enumerate() {
            let ty = Type::F32.with_lanes((count - first).min(4));
            if self.clip_vectors.len() == place {
                let vector = Global { ty: array.ty.with_pointee(ty), ..array };
                self.clip_vectors.push(b.module.globals.push(vector).into());
            }
            let lanes: SmallVec<[Value; 4]> =
                (first..first + ty.lanes()).map(|index| b.component(value, index)).collect();
            let vector = if ty.is_scalar() { lanes[0] } else { b.construct(ty, lanes) };
            b.store(self.clip_vectors[place], vector);
        }
        value
    }

    /// Nothing says how invocations are dealt out to subgroups, so each subgroup draws a number.
    fn subgroups(&mut self, b: &mut Builder<'_>) -> [Value; 2] {
        *self.subgroups.get_or_insert_with(|| {
            let ty = Type::atomic(Scalar::U32);
            let ty = Type::pointer(AddressSpace::Workgroup, ty, Access::ReadWrite);
            let counter = Global::new(b.module.names.add("subgroups"), b.span, ty);
            let counter = Value::from(b.module.globals.push(counter));
            let (zero, one) = (b.u32(0), b.u32(1));
            b.builtin(Builtin::AtomicStore, Type::VOID, [counter, zero]);
            b.builtin(Builtin::WorkgroupBarrier, Type::VOID, []);
            let ticket = b.var(zero);
            b.name(ticket, "ticket");
            let is_first = b.builtin(Builtin::SubgroupElect, Type::BOOL, []);
            b.when(is_first, |b| {
                let drawn = b.builtin(Builtin::AtomicAdd, Type::U32, [counter, one]);
                b.store(ticket, drawn);
            });
            b.builtin(Builtin::WorkgroupBarrier, Type::VOID, []);
            let own = b.load(ticket);
            let id = b.apply(Builtin::SubgroupBroadcastFirst, [own]);
            [id, b.builtin(Builtin::AtomicLoad, Type::U32, [counter])]
        })
    }
}
