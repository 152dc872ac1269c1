//! Sets workgroup variables to zero at the start of a compute shader, which would otherwise read
//! what another shader left there. The invocations share the work, an array element each.

use crate::engine::{Builder, Contract, Plan, Planner, Result, Rule, Transform};
use smallvec::SmallVec;
use tinct_ir::BinaryOp::{Divide, Less, Remainder};
use tinct_ir::{
    AddressSpace, Builtin, BuiltinValue, Code, Count, Diagnostic, GlobalId, Inst, Io, Module, Op,
    OpSet, Opcode, Properties, Traits, Type, TypeKind, Value,
};

pub(super) const CONTRACT: Contract =
    Contract::new("zero-workgroup-memory", Properties::ZEROED_WORKGROUP_MEMORY)
        .requires(Properties::SINGLE_ENTRY_POINT)
        .requires(Properties::NO_OVERRIDES);

/// Nested structs can hold exponentially many parts. This many take more memory than any GPU has.
const MAX_STEPS: usize = 1 << 18;

pub struct ZeroWorkgroupMemory;

impl Transform for ZeroWorkgroupMemory {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        let module = &*planner.pending();
        let (parts, steps) = (Vec::new(), Steps::new());
        let mut finder = PartFinder { module, parts, steps, budget: MAX_STEPS };
        for (id, global) in module.live_globals() {
            if global.ty.space() == Some(AddressSpace::Workgroup) {
                finder.visit(id, global.ty.pointee(), 1)?;
            }
        }
        let mut parts = finder.parts;
        if parts.is_empty() {
            return Ok(Plan::Nothing);
        }
        parts.sort_by_key(|part| part.copies);
        Ok(Plan::rule(Zero { parts, invocation: None }))
    }
}

/// A piece of a variable that one store can zero, in each element of the arrays around it.
struct Part {
    global: GlobalId,
    steps: Steps,
    /// The product of those arrays' lengths.
    copies: u32,
}

type Steps = SmallVec<[Step; 4]>;

#[derive(Clone, Copy)]
enum Step {
    Member(u32),
    /// Into an array of this length.
    Element(u32),
    /// Into a buffer, seen as a run of this scalar.
    Unit(Type),
}

struct PartFinder<'a> {
    module: &'a Module,
    parts: Vec<Part>,
    steps: Steps,
    budget: usize,
}

impl PartFinder<'_> {
    fn visit(&mut self, global: GlobalId, ty: Type, copies: u32) -> Result {
        let types = &self.module.types;
        match types.kind(ty) {
            TypeKind::Array { element, count: Count::Fixed(count) } => {
                self.descend(global, Step::Element(count), element, copies * count)
            }
            TypeKind::Buffer(Count::Fixed(bytes)) => {
                let unit = if bytes.is_multiple_of(4) { Type::U32 } else { Type::F16 };
                self.descend(global, Step::Unit(unit), unit, bytes / types.facts(unit).size)
            }
            TypeKind::Struct(id)
                if types.traits(ty).intersects(Traits::HAS_ARRAY | Traits::HAS_ATOMIC) =>
            {
                (0..).zip(&types[id].members).try_for_each(|(index, member)| {
                    self.descend(global, Step::Member(index), member.ty, copies)
                })
            }
            _ => {
                let left = self.budget.checked_sub(self.steps.len());
                self.budget = left.ok_or_else(|| too_large(self.module, global))?;
                self.parts.push(Part { global, steps: self.steps.clone(), copies });
                Ok(())
            }
        }
    }

    fn descend(&mut self, global: GlobalId, step: Step, ty: Type, copies: u32) -> Result {
        self.steps.push(step);
        self.visit(global, ty, copies)?;
        self.steps.pop();
        Ok(())
    }
}

#[cold]
fn too_large(module: &Module, global: GlobalId) -> Diagnostic {
    let global = &module.globals[global];
    let message = format!("`{}` has too many parts to set to zero", &module.names[global.name]);
    Diagnostic::error(Code::LimitExceeded, global.span, message)
}

struct Zero {
    /// In order of `copies`, so that parts with equally many share a loop.
    parts: Vec<Part>,
    /// The parameter with `local_invocation_index` in it, and which member that is.
    invocation: Option<(Value, Option<u32>)>,
}

impl Rule for Zero {
    fn triggers(&self, in_entry_point: bool) -> OpSet {
        if in_entry_point { OpSet::of(&[Opcode::VALUE_PARAM, Opcode::BEGIN]) } else { OpSet::EMPTY }
    }

    fn rewrite(&mut self, b: &mut Builder<'_>, inst: Inst) -> Option<Value> {
        const INDEX: Io = Io::of(BuiltinValue::LocalInvocationIndex);
        if let Op::Param(io) = inst.op {
            let member = match b.module.types.structure(inst.ty) {
                Some(structure) => {
                    Some(structure.members.iter().position(|m| m.io == INDEX)? as u32)
                }
                None if io == INDEX => None,
                None => return None,
            };
            let param = b.push(inst.op, inst.ty);
            self.invocation = Some((param, member));
            return Some(param);
        }
        let (param, member) =
            self.invocation.unwrap_or_else(|| (b.push(Op::Param(INDEX), Type::U32), None));
        b.statement(Op::Begin);
        let invocation = member.map_or(param, |member| b.component(param, member));
        for parts in self.parts.chunk_by(|a, b| a.copies == b.copies) {
            zero_parts(b, parts, invocation);
        }
        Some(b.builtin(Builtin::WorkgroupBarrier, Type::VOID, []))
    }
}

fn zero_parts(b: &mut Builder<'_>, parts: &[Part], invocation: Value) {
    let size = b.header().entry.and_then(|entry| entry.workgroup_size).expect("a compute shader");
    let invocations: u32 =
        size.iter().filter_map(|&n| b.module.integer(n)).map(|n| n as u32).product();
    let copies = parts[0].copies;
    let zero_all =
        |b: &mut Builder<'_>, copy| parts.iter().for_each(|part| zero_part(b, part, copy));
    if copies == invocations {
        zero_all(b, invocation);
    } else if copies < invocations {
        let has_work = b.binary(invocation, Less, copies);
        b.when(has_work, |b| zero_all(b, invocation));
    } else {
        b.count(invocation, copies, invocations, zero_all);
    }
}

fn zero_part(b: &mut Builder<'_>, part: &Part, copy: Value) {
    let mut pointer = Value::from(part.global);
    // `copy` is a number whose digits are the indices, and `left` is how far it can go.
    let (mut copy, mut left) = (copy, part.copies);
    for &step in &part.steps {
        pointer = match step {
            Step::Member(index) => b.component(pointer, index),
            Step::Element(1) => b.component(pointer, 0),
            Step::Element(count) if count == left => b.index(pointer, copy),
            Step::Element(count) => {
                left /= count;
                let index = b.binary(copy, Divide, left);
                copy = b.binary(copy, Remainder, left);
                b.index(pointer, index)
            }
            Step::Unit(unit) => {
                let offset = b.multiply(copy, b.module.types.facts(unit).size);
                b.builtin(Builtin::BufferView, b.ty(pointer).with_pointee(unit), [pointer, offset])
            }
        };
    }
    let ty = b.ty(pointer).pointee();
    if ty.is_atomic() {
        let zero = b.zero(ty.with_lanes(1));
        b.builtin(Builtin::AtomicStore, Type::VOID, [pointer, zero]);
    } else {
        let zero = b.zero(ty);
        b.store(pointer, zero);
    }
}
