//! Sets workgroup variables to zero at the start of a compute shader, which would otherwise read
//! what another shader left there. The invocations share the work, an array element each.

use crate::engine::{Builder, Contract, Plan, Planner, Result, Rule, Transform};
use hashbrown::HashMap;
use smallvec::SmallVec;
use tinct_ir::BinaryOp::{Divide, Less, Remainder};
use tinct_ir::{
    AddressSpace, Builtin, BuiltinValue, Code, Contents, Count, Diagnostic, Extension, FunctionId,
    GlobalId, Inst, Io, Module, Op, OpSet, Opcode, OverrideExpr, Properties, Scalar, Traits, Type,
    TypeKind, Value,
};

pub(super) const CONTRACT: Contract =
    Contract::new("zero-workgroup-memory", Properties::ZEROED_WORKGROUP_MEMORY)
        .precedes(Properties::IO_VARIABLES);

/// Nested structs can hold exponentially many parts. This many take more memory than any GPU has.
const MAX_STEPS: usize = 1 << 18;

/// Has each compute shader set the workgroup variables that it uses to zero.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "var<workgroup> sum: u32;
///      @compute @workgroup_size(8) fn f() { sum += 1; }",
/// )?;
/// let output = tinct::Pipeline::new().then(tinct::ZeroWorkgroupMemory).run(&program)?;
/// let text = output.program.to_wgsl(&Default::default())?.text;
/// assert!(text.contains("sum = 0u;"));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ZeroWorkgroupMemory;

impl Transform for ZeroWorkgroupMemory {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        let module = &*planner.pending();
        let is_workgroup =
            |id: &GlobalId| module.globals[*id].ty.space() == Some(AddressSpace::Workgroup);
        if !module.contents.globals.iter().any(is_workgroup) {
            return Ok(Plan::Nothing);
        }
        let mut parts = HashMap::new();
        for (id, ..) in module.entry_points() {
            let used = match module.properties.contains(Properties::SINGLE_ENTRY_POINT) {
                true => module.contents.globals.clone(),
                false => Contents::reached_from(module, &[id], &[]).globals,
            };
            let found = PartFinder::find(module, used.into_iter().filter(is_workgroup))?;
            if !found.is_empty() {
                parts.insert(id, found);
            }
        }
        Ok(Plan::rule(Zero { parts, invocation: None }))
    }
}

/// A piece of a variable that one store can zero, in each element of the arrays around it.
struct Part {
    global: GlobalId,
    steps: Steps,
    copies: Copies,
}

/// The product of the lengths of the arrays around a part.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Copies {
    /// The outermost length, if an override gives it, and what to divide that by.
    waiting: Option<(OverrideExpr, u32)>,
    fixed: u32,
}

impl Copies {
    const ONE: Copies = Copies { waiting: None, fixed: 1 };

    fn times(self, count: Count, divisor: u32) -> Copies {
        match count {
            Count::Fixed(count) => Copies { fixed: self.fixed * (count / divisor), ..self },
            Count::Override(count) => Copies { waiting: Some((count, divisor)), ..self },
            Count::Runtime => unreachable!("workgroup memory has a size"),
        }
    }

    fn value(self, b: &mut Builder<'_>) -> Value {
        let Some((count, divisor)) = self.waiting else { return b.u32(self.fixed) };
        let count = b.convert(count.into(), Scalar::U32);
        let count = if divisor == 1 { count } else { b.binary(count, Divide, divisor) };
        if self.fixed == 1 { count } else { b.multiply(count, self.fixed) }
    }
}

type Steps = SmallVec<[Step; 4]>;

#[derive(Clone, Copy)]
enum Step {
    Member(u32),
    /// Into an array of this length.
    Element(Count),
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
    /// In order of `copies`, so that parts with equally many share a loop.
    fn find(module: &Module, variables: impl Iterator<Item = GlobalId>) -> Result<Vec<Part>> {
        let (parts, steps) = Default::default();
        let mut finder = PartFinder { module, parts, steps, budget: MAX_STEPS };
        for id in variables {
            finder.visit(id, module.globals[id].ty.pointee(), Copies::ONE)?;
        }
        finder.parts.sort_by_key(|part| part.copies);
        Ok(finder.parts)
    }

    fn visit(&mut self, global: GlobalId, ty: Type, copies: Copies) -> Result {
        let types = &self.module.types;
        match types.kind(ty) {
            TypeKind::Array { element, count } => {
                self.descend(global, Step::Element(count), element, copies.times(count, 1))
            }
            TypeKind::Buffer(bytes) => {
                let has_f16 = self.module.extensions.contains(&Extension::F16);
                let is_words = bytes.fixed().map_or(!has_f16, |bytes| bytes.is_multiple_of(4));
                let unit = if is_words { Type::U32 } else { Type::F16 };
                let copies = copies.times(bytes, types.facts(unit).size);
                self.descend(global, Step::Unit(unit), unit, copies)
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

    fn descend(&mut self, global: GlobalId, step: Step, ty: Type, copies: Copies) -> Result {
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
    /// For each entry point that has any.
    parts: HashMap<FunctionId, Vec<Part>>,
    /// The parameter with `local_invocation_index` in it, and which member that is.
    invocation: Option<(Value, Option<u32>)>,
}

impl Rule for Zero {
    fn triggers(&self, in_entry_point: bool) -> OpSet {
        if in_entry_point { OpSet::of(&[Opcode::VALUE_PARAM, Opcode::BEGIN]) } else { OpSet::EMPTY }
    }

    fn rewrite(&mut self, b: &mut Builder<'_>, inst: Inst) -> Option<Value> {
        const INDEX: Io = Io::of(BuiltinValue::LocalInvocationIndex);
        let parts = self.parts.get(&b.function()?)?;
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
        let (param, member) = self.invocation.take().unwrap_or_else(|| {
            let param = b.push(Op::Param(INDEX), Type::U32);
            b.name(param, BuiltinValue::LocalInvocationIndex.name());
            (param, None)
        });
        b.statement(Op::Begin);
        let invocation = member.map_or(param, |member| b.component(param, member));
        for parts in parts.chunk_by(|a, b| a.copies == b.copies) {
            zero_parts(b, parts, invocation);
        }
        Some(b.builtin(Builtin::WorkgroupBarrier, Type::VOID, []))
    }
}

fn zero_parts(b: &mut Builder<'_>, parts: &[Part], invocation: Value) {
    let size = b.header().entry.and_then(|entry| entry.workgroup_size).expect("a compute shader");
    let known = size.iter().map(|&extent| b.module.integer(extent)).product::<Option<i64>>();
    let copies = parts[0].copies.value(b);
    let zero_all =
        |b: &mut Builder<'_>, copy| parts.iter().for_each(|part| zero_part(b, part, copy));
    match b.module.integer(copies) {
        Some(count) if Some(count) == known => zero_all(b, invocation),
        Some(count) if count <= known.unwrap_or(1) => {
            let has_work = b.binary(invocation, Less, copies);
            b.when(has_work, |b| zero_all(b, invocation));
        }
        _ => {
            let invocations = volume(b, size);
            b.count(invocation, copies, invocations, zero_all);
        }
    }
}

fn volume(b: &mut Builder<'_>, [x, y, z]: [Value; 3]) -> Value {
    let width = b.convert(x, Scalar::U32);
    [y, z].into_iter().fold(width, |product, extent| {
        let extent = b.convert(extent, Scalar::U32);
        if b.module.integer(extent) == Some(1) { product } else { b.multiply(product, extent) }
    })
}

fn zero_part(b: &mut Builder<'_>, part: &Part, copy: Value) {
    let mut pointer = Value::from(part.global);
    // `copy` is a number whose digits are the indices, and `left` is how far it can go.
    let (mut copy, mut left) = (copy, part.copies.fixed);
    for &step in &part.steps {
        pointer = match step {
            Step::Member(index) => b.component(pointer, index),
            Step::Element(Count::Fixed(1)) => b.component(pointer, 0),
            Step::Element(count) if count.fixed().unwrap_or(1) == left => {
                b.index_in_bounds(pointer, copy)
            }
            Step::Element(count) => {
                left /= count.fixed().unwrap_or(1);
                let index = b.binary(copy, Divide, left);
                copy = b.binary(copy, Remainder, left);
                b.index_in_bounds(pointer, index)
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
