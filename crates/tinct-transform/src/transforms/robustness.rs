//! Keeps every access in bounds. An index or texel address that is out of range is clamped, and a
//! `textureStore` to one is not made, as WGSL asks.

use crate::engine::{Builder, Contract, Plan, Planner, Result, Rule, Transform};
use hashbrown::HashSet;
use tinct_ir::BinaryOp::{And, Less, Subtract};
use tinct_ir::{
    Binding, Body, Builtin, Count, Function, GlobalId, Id, Inst, InstSet, Op, OpSet, Opcode,
    Properties, Role, Scalar, TextureCall, Type, Value, ValueKind,
};

pub(super) const CONTRACT: Contract =
    Contract::new("robustness", Properties::IN_BOUNDS).breaks(Properties::HOST_ARRAY_LENGTHS);

const TRIGGERS: OpSet =
    OpSet::of(&[Opcode::POINTER_INDEX, Opcode::VALUE_INDEX]).union(OpSet::builtins(&[
        Builtin::TextureDimensions,
        Builtin::TextureLoad,
        Builtin::TextureStore,
    ]));

/// Keeps every array, vector, matrix and texture access in bounds, unless it is sure to be already.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "fn pick(table: array<f32, 8>, i: u32) -> f32 { return table[i]; }",
/// )?;
/// let output = tinct::Pipeline::new().then(tinct::Robustness::default()).run(&program)?;
/// let text = output.program.to_wgsl(&Default::default())?.text;
/// assert!(text.contains("table[min(i, 7u)]"));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
pub struct Robustness {
    /// Buffers and textures that the driver keeps in bounds. What reaches one through a function's
    /// parameter is still clamped.
    pub exempt: Vec<Binding>,
}

impl Transform for Robustness {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        if !planner.may_meet(TRIGGERS) {
            return Ok(Plan::Nothing);
        }
        if self.exempt.is_empty() {
            return Ok(Plan::rule(Guard));
        }
        let bindings: HashSet<_> = self.exempt.iter().collect();
        let globals = planner.pending().live_globals();
        let exempt = globals.filter(|(_, g)| g.binding.is_some_and(|at| bindings.contains(&at)));
        let exempt = Vec::from_iter(exempt.map(|(id, _)| id));
        planner.schedule(Plan::Marks(Box::new(move |_, Function { body, .. }| {
            let is_exempt = |id: GlobalId| exempt.binary_search(&id).is_ok();
            body.summary().globals.iter().any(is_exempt).then(|| mark_exempt(body, is_exempt))
        })))?;
        Ok(Plan::rule(Guard))
    }
}

/// Marks each access to an exempt variable as one that needs no guard.
fn mark_exempt(body: &Body, is_exempt: impl Fn(GlobalId) -> bool) -> InstSet {
    let mut proofs = body.proofs().clone();
    let mut leads_to_exempt = vec![false; body.insts().len()];
    for (id, inst) in body.iter() {
        let is_access = body.operands(inst.op).next().is_some_and(|base| match base.kind() {
            ValueKind::Global(global) => is_exempt(global),
            ValueKind::Inst(base) => leads_to_exempt[base.index()],
            _ => false,
        });
        leads_to_exempt[id.index()] =
            is_access && (inst.ty.is_pointer() || matches!(inst.op, Op::Let(_)));
        if is_access && TRIGGERS.contains(Opcode::of(inst)) {
            proofs.insert(id);
        }
    }
    proofs
}

struct Guard;

impl Rule for Guard {
    fn triggers(&self, _: bool) -> OpSet {
        TRIGGERS
    }

    fn rewrite(&mut self, b: &mut Builder<'_>, inst: Inst) -> Option<Value> {
        match inst.op {
            _ if b.is_proven => None,
            Op::Index { base, index } => clamp_index(b, base, index),
            Op::Builtin { builtin, args, .. } => {
                let call = b.texture_call(builtin, args);
                match builtin {
                    Builtin::TextureStore => Some(guard_store(b, inst, call)),
                    _ => clamp_address(b, inst, builtin, call),
                }
            }
            _ => None,
        }
    }
}

fn clamp_index(b: &mut Builder<'_>, base: Value, index: Value) -> Option<Value> {
    let (_, count) = b.module.types.elements(b.ty(base).pointee())?;
    let index = clamp(b, index, |b| {
        let count = match count {
            Count::Fixed(count) => return b.u32(count - 1),
            Count::Override(count) => b.convert(count.into(), Scalar::U32),
            Count::Runtime => b.builtin(Builtin::ArrayLength, Type::U32, [base]),
        };
        b.binary(count, Subtract, 1)
    })?;
    Some(b.index_in_bounds(base, index))
}

/// `min(u32(index), last)`, in which a negative index is a large one. `None` for a constant zero,
/// as WebGPU binds nothing that is empty.
fn clamp(
    b: &mut Builder<'_>,
    index: Value,
    last: impl FnOnce(&mut Builder<'_>) -> Value,
) -> Option<Value> {
    if b.is_known(index, |index| index == 0) {
        return None;
    }
    let (index, last) = (b.convert(index, Scalar::U32), last(b));
    Some(b.min(index, last))
}

fn clamp_address(
    b: &mut Builder<'_>,
    inst: Inst,
    builtin: Builtin,
    mut call: TextureCall,
) -> Option<Value> {
    let mut changed = false;
    // The level comes first, as the size of the texture depends on it.
    for role in [Role::Level, Role::Coords, Role::ArrayIndex, Role::SampleIndex] {
        let last = |b: &mut Builder<'_>| {
            let count = limit(b, &call, role);
            b.binary(count, Subtract, 1)
        };
        if let Some(clamped) = call.get(role).and_then(|index| clamp(b, index, last)) {
            call.set(role, clamped);
            changed = true;
        }
    }
    changed.then(|| {
        let args = b.list(call.args());
        b.push_proven(Op::builtin(builtin, args), inst.ty)
    })
}

fn guard_store(b: &mut Builder<'_>, inst: Inst, call: TextureCall) -> Value {
    let mut inside = is_inside(b, &call, Role::Coords);
    if call.texture.arrayed {
        let layer_exists = is_inside(b, &call, Role::ArrayIndex);
        inside = b.binary(inside, And, layer_exists);
    }
    b.when(inside, |b| {
        b.push_proven(inst.op, inst.ty);
    })
}

fn is_inside(b: &mut Builder<'_>, call: &TextureCall, role: Role) -> Value {
    let index = b.convert(call[role], Scalar::U32);
    let limit = limit(b, call, role);
    let below = b.binary(index, Less, limit);
    if b.ty(below).is_vector() { b.builtin(Builtin::All, Type::BOOL, [below]) } else { below }
}

/// One more than the highest value that an argument may have.
fn limit(b: &mut Builder<'_>, call: &TextureCall, role: Role) -> Value {
    let texture = call[Role::Texture];
    match role {
        Role::Level => b.builtin(Builtin::TextureNumLevels, Type::U32, [texture]),
        Role::ArrayIndex => b.builtin(Builtin::TextureNumLayers, Type::U32, [texture]),
        Role::SampleIndex => b.builtin(Builtin::TextureNumSamples, Type::U32, [texture]),
        _ => {
            let size = Type::U32.with_lanes(call.texture.dimension.extents());
            let args = [texture].into_iter().chain(call.get(Role::Level));
            b.builtin(Builtin::TextureDimensions, size, args)
        }
    }
}
