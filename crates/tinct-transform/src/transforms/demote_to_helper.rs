//! Gives `discard` its WGSL meaning. The invocation must go on as a helper, so that its
//! neighbours' derivatives stay right, but must write nothing more. So `discard` sets a flag,
//! writes to buffers and textures test it, and the real discard waits for the entry point's end.

use crate::engine::{Builder, Contract, Plan, Planner, Result, Rule, Transform};
use tinct_ir::{
    Access, AddressSpace, Builtin, Family, Global, Inst, Op, OpSet, Opcode, Properties, Span, Type,
    Value,
};

pub(super) const CONTRACT: Contract =
    Contract::new("demote-to-helper", Properties::TERMINAL_DISCARD)
        .requires(Properties::SINGLE_ENTRY_POINT);

const WRITES: OpSet = OpSet::of(&[Opcode::STORE, Opcode::builtin(Builtin::TextureStore)])
    .union(OpSet::family(Family::Atomic));

pub struct DemoteToHelper;

impl Transform for DemoteToHelper {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        let module = planner.pending();
        if !module.contents.ops.contains(Opcode::DISCARD) {
            return Ok(Plan::Nothing);
        }
        let ty = Type::pointer(AddressSpace::Private, Type::BOOL, Access::ReadWrite);
        let flag = Global::new(module.names.add("discarded"), Span::NONE, ty);
        Ok(Plan::rule(Demote { discarded: module.globals.push(flag).into() }))
    }
}

struct Demote {
    discarded: Value,
}

impl Rule for Demote {
    fn triggers(&self, in_entry_point: bool) -> OpSet {
        let exits: &[Opcode] = if in_entry_point { &[Opcode::RETURN] } else { &[] };
        WRITES | OpSet::of(&[Opcode::DISCARD]) | OpSet::of(exits)
    }

    fn rewrite(&mut self, b: &mut Builder<'_>, inst: Inst) -> Option<Value> {
        match inst.op {
            Op::Discard => {
                let yes = b.constant(Type::BOOL, 1);
                Some(b.store(self.discarded, yes))
            }
            Op::Return(_) => {
                let discarded = b.load(self.discarded);
                b.when(discarded, |b| {
                    b.statement(Op::Discard);
                });
                Some(b.statement(inst.op))
            }
            Op::Store { pointer, .. } if b.ty(pointer).space() != Some(AddressSpace::Storage) => {
                None
            }
            Op::Builtin { builtin: Builtin::AtomicLoad, .. } => None,
            _ => Some(self.unless_discarded(b, inst)),
        }
    }
}

impl Demote {
    fn unless_discarded(&self, b: &mut Builder<'_>, write: Inst) -> Value {
        let result = (write.ty != Type::VOID).then(|| {
            let skipped = skipped_result(b, write.ty);
            b.var(skipped)
        });
        let discarded = b.load(self.discarded);
        let live = b.push(Op::Unary(tinct_ir::UnaryOp::Not, discarded), Type::BOOL);
        let end = b.when(live, |b| {
            let value = b.push(write.op, write.ty);
            if let Some(result) = result {
                b.store(result, value);
            }
        });
        result.map_or(end, |result| b.load(result))
    }
}

/// WGSL leaves open what an atomic gives a helper. A compare-exchange is said to have succeeded,
/// so that a loop which retries it ends.
fn skipped_result(b: &mut Builder<'_>, ty: Type) -> Value {
    if ty.is_scalar() {
        return b.zero(ty);
    }
    let old_value = b.zero(b.module.types.component(ty, 0));
    let exchanged = b.constant(Type::BOOL, 1);
    b.construct(ty, [old_value, exchanged])
}
