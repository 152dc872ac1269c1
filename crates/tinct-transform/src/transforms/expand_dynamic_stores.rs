//! Spells out the stores through a run-time index that FXC refuses. It keeps a vector, a matrix or a
//! struct of one invocation in registers, which cannot be addressed, and nor can any vector's lanes.

use crate::engine::{Builder, Contract, Copier, Plan, Planner, Result, Transform};
use smallvec::SmallVec;
use tinct_ir::BinaryOp::Equal;
use tinct_ir::{
    AddressSpace, Body, Builtin, Inst, InstId, Module, Op, Opcode, Properties, Scalar, Type, Value,
};

pub(super) const CONTRACT: Contract =
    Contract::new("expand-dynamic-stores", Properties::ADDRESSABLE_STORES)
        .requires(Properties::BYTE_ADDRESSED);

pub struct ExpandDynamicStores;

impl Transform for ExpandDynamicStores {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        if !planner.settle()?.contents.ops.contains(Opcode::POINTER_INDEX) {
            return Ok(Plan::Nothing);
        }
        Ok(Plan::pass(|walk| {
            for id in walk.functions() {
                let (module, body) = (&*walk.module, &walk.module.functions[id].body);
                if body.summary().ops.contains(Opcode::POINTER_INDEX)
                    && body.insts().iter().any(|inst| is_refused(module, body, inst))
                {
                    walk.rewrite(id, |c| {
                        c.source.iter().for_each(|(id, inst)| expand(c, id, inst));
                        Ok(())
                    })?;
                }
            }
            Ok(())
        }))
    }
}

/// The `Component`s and `Index`es that lead from a variable to part of it.
type Path = SmallVec<[Op; 4]>;

fn path_to(body: &Body, mut pointer: Value) -> (Value, Path) {
    let mut path = Path::new();
    while let Some(op) = body.definition(pointer).map(|inst| inst.op) {
        let (Op::Component { base, .. } | Op::Index { base, .. } | Op::Let(base)) = op else {
            break;
        };
        path.extend((!matches!(op, Op::Let(_))).then_some(op));
        pointer = base;
    }
    path.reverse();
    (pointer, path)
}

/// Whether FXC can store through a run-time index into what `pointer` points at.
fn is_addressable(pointer: Type, is_in_struct: bool) -> bool {
    match pointer.space() {
        _ if pointer.pointee().is_vector() => false,
        Some(AddressSpace::Workgroup) => true,
        _ => !pointer.pointee().is_matrix() && !is_in_struct,
    }
}

fn is_refused(module: &Module, body: &Body, inst: &Inst) -> bool {
    let Op::Store { pointer, .. } = inst.op else { return false };
    let mut is_in_struct = false;
    path_to(body, pointer).1.into_iter().any(|step| {
        let base = module.type_of(body, body.operands(step).next().expect("it has a base"));
        is_in_struct |= module.types.structure(base.pointee()).is_some();
        matches!(step, Op::Index { .. }) && !is_addressable(base, is_in_struct)
    })
}

fn expand(c: &mut Copier<'_>, id: InstId, inst: &Inst) {
    match inst.op {
        Op::Store { pointer, value } if is_refused(c.module, c.source, inst) => {
            c.span = inst.span;
            let ((root, path), value) = (path_to(c.body(), c.map(pointer)), c.map(value));
            store(c, root, &path, value);
        }
        _ => c.copy(id),
    }
}

/// Stores `value` at the end of `path`, which starts from `pointer`.
fn store(b: &mut Builder<'_>, mut pointer: Value, mut path: &[Op], value: Value) {
    let mut is_in_struct = false;
    while let [step, rest @ ..] = path {
        let ty = b.ty(pointer);
        is_in_struct |= b.module.types.structure(ty.pointee()).is_some();
        pointer = match *step {
            Op::Component { index, .. } => b.component(pointer, index),
            Op::Index { index, .. } if is_addressable(ty, is_in_struct) => b.index(pointer, index),
            Op::Index { index, .. } if ty.pointee().is_vector() => {
                return store_lane(b, pointer, index, value);
            }
            Op::Index { index, .. } if ty.pointee().is_matrix() => {
                return store_in_column(b, pointer, index, rest, value);
            }
            _ => return store_in_copy(b, pointer, path, value),
        };
        path = rest;
    }
    b.store(pointer, value);
}

fn store_lane(b: &mut Builder<'_>, vector: Value, index: Value, value: Value) {
    let (old, index) = (b.load(vector), b.convert(index, Scalar::U32));
    let lanes = b.ty(old).lanes();
    let (wanted, numbers) = (b.splat(index, lanes), b.lanes_of(lanes, |lane| lane));
    let (new, is_wanted) = (b.splat(value, lanes), b.binary(wanted, Equal, numbers));
    let merged = b.apply(Builtin::Select, [old, new, is_wanted]);
    b.store(vector, merged);
}

fn store_in_column(b: &mut Builder<'_>, matrix: Value, index: Value, rest: &[Op], value: Value) {
    let (columns, _) = b.ty(matrix).pointee().dimensions().expect("a matrix");
    for number in 0..columns {
        let is_wanted = b.binary(index, Equal, number);
        b.when(is_wanted, |b| {
            let column = b.component(matrix, number);
            store(b, column, rest, value);
        });
    }
}

/// An array can be addressed once it is a variable of its own.
fn store_in_copy(b: &mut Builder<'_>, array: Value, path: &[Op], value: Value) {
    let old = b.load(array);
    let copy = b.var(old);
    b.name(copy, "copy");
    store(b, copy, path, value);
    let new = b.load(copy);
    b.store(array, new);
}
