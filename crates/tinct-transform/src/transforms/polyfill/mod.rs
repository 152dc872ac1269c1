//! Spells out the operations that a target lacks, and guards those that it leaves undefined for
//! some operands. Each polyfill is written here once, for every target.
//!
//! They run as two rules. What the first emits goes on to the second, whose own polyfills emit
//! nothing that needs another. So no polyfill has to know which others are switched on.

mod bgra;
mod bits;
mod float;
mod integer;
mod packing;
mod switches;
mod texture;

use crate::engine::{Builder, Contract, Plan, Planner, Result, Rule, Transform};
use tinct_ir::BinaryOp::{Divide, Remainder};
use tinct_ir::{Builtin, Inst, List, Op, OpSet, Polyfills, Properties, Scalar, Type, Value};

pub(super) const CONTRACT: Contract =
    Contract::new("polyfill", Properties::POLYFILLED).never_skipped();

/// The polyfills that others may need. Each leaves none of its operation behind, so it can run
/// again and find only the new ones.
const BASIC: Polyfills = Polyfills::ACOSH
    .union(Polyfills::ATANH)
    .union(Polyfills::FLOAT_CLAMP)
    .union(Polyfills::SIGNED_OVERFLOW)
    .union(Polyfills::FIRST_LEADING_BIT)
    .union(Polyfills::FIRST_TRAILING_BIT);

/// Spells out or guards the operations that some drivers lack or get wrong. Const and override
/// expressions are left alone, and no polyfill is applied to a program twice.
///
/// ```
/// let program = tinct::Program::from_wgsl("fn f(x: f32) -> f32 { return asinh(x); }")?;
/// let step = tinct::Polyfill { only: tinct::Polyfills::ASINH };
/// let output = tinct::Pipeline::new().then(step).run(&program)?;
/// let text = output.program.to_wgsl(&Default::default())?.text;
/// assert!(text.contains("log("));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
pub struct Polyfill {
    /// Which to apply. By default, all.
    pub only: Polyfills,
}

impl Default for Polyfill {
    fn default() -> Polyfill {
        Polyfill { only: Polyfills::all() }
    }
}

impl Transform for Polyfill {
    fn contract(&self) -> Contract {
        Contract { establishes: Properties::empty(), ..CONTRACT }
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        TargetPolyfills(self.only - Polyfills::WORKGROUP_UNIFORM_LOAD).plan(planner)
    }
}

/// [`Polyfill`] as a back end runs it, with all that its target needs. The result need not be WGSL.
pub struct TargetPolyfills(pub Polyfills);

impl Transform for TargetPolyfills {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        let module = planner.pending();
        let missing = self.0 - module.polyfills;
        if missing.is_empty() {
            return Ok(Plan::Nothing);
        }
        module.polyfills |= missing;
        let layers = [missing - BASIC, module.polyfills & BASIC];
        if missing.contains(Polyfills::BGRA8UNORM) {
            let bgra = bgra::plan(planner)?;
            planner.schedule(bgra)?;
        }
        let first = Layer::plan(planner, layers[0]);
        planner.schedule(first)?;
        Ok(Layer::plan(planner, layers[1]))
    }
}

struct Layer {
    on: Polyfills,
    triggers: OpSet,
}

impl Rule for Layer {
    fn triggers(&self, _: bool) -> OpSet {
        self.triggers
    }

    fn rewrite(&mut self, b: &mut Builder<'_>, inst: Inst) -> Option<Value> {
        match inst.op {
            Op::Binary(Remainder, left, right) if inst.ty.is_float() => {
                Some(float::remainder(b, inst.ty, left, right))
            }
            Op::Binary(..) if b.is_proven => None,
            Op::Binary(op @ (Divide | Remainder), left, right) => {
                integer::divide(b, inst.ty, op, left, right)
            }
            Op::Binary(..) | Op::Unary(..) if self.on.contains(Polyfills::SIGNED_OVERFLOW) => {
                Some(integer::wrap(b, inst))
            }
            Op::Binary(op, left, amount) => integer::shift(b, op, left, amount),
            Op::Convert(value) if b.ty(value).is_float() => {
                Some(float::to_integer(b, inst.ty, value))
            }
            Op::Builtin { builtin, args, .. } => self.call(b, inst, builtin, args),
            _ => None,
        }
    }
}

impl Layer {
    fn plan(planner: &Planner<'_>, on: Polyfills) -> Plan {
        let triggers = switches::triggers(on);
        let is_needed = !on.is_empty() && planner.may_meet(triggers);
        if is_needed { Plan::rule(Layer { on, triggers }) } else { Plan::Nothing }
    }

    /// A call gets here only if some polyfill of its function is on.
    fn call(&self, b: &mut Builder<'_>, inst: Inst, builtin: Builtin, list: List) -> Option<Value> {
        use Builtin::*;
        let (ty, on) = (inst.ty, |polyfill| self.on.contains(polyfill));
        Some(match (builtin, &b.args(list)[..]) {
            (Acosh, &[x]) if on(Polyfills::ACOSH) => float::acosh(b, x),
            (Atanh, &[x]) if on(Polyfills::ATANH) => float::atanh(b, x),
            (Acosh | Atanh, &[x]) => float::zero_outside_domain(b, builtin, x),
            (Asin, &[x]) => float::asin(b, x),
            (Asinh, &[x]) => float::asinh(b, x),
            (Degrees, &[angle]) => b.multiply(angle, 1f64.to_degrees()),
            (Radians, &[angle]) => b.multiply(angle, 1f64.to_radians()),
            (Saturate, &[value]) => b.clamp(value, 0, 1),
            (Smoothstep, &[edge0, edge1, x]) => float::smoothstep(b, edge0, edge1, x),
            (Length, &[x]) if b.ty(x).is_scalar() => b.apply(Abs, [x]),
            (Distance, &[from, to]) if b.ty(to).is_scalar() => float::distance(b, from, to),
            (Reflect, &[ray, normal]) if ty == Type::vector(Scalar::F32, 2) => {
                float::reflect(b, ray, normal)
            }
            (Fma, &[left, right, addend]) => {
                let product = b.multiply(left, right);
                b.add(product, addend)
            }
            (QuantizeToF16, &[value]) if on(Polyfills::QUANTIZE) => float::quantize(b, value),
            (QuantizeToF16, &[vector]) if ty.is_vector() => float::quantize_lanes(b, vector),
            (FwidthFine, &[value]) => float::fine_width(b, inst, value),
            (Clamp, &[value, low, high]) => clamp(b, value, low, high),
            (Abs, &[value]) if ty.is_integer() => integer::abs(b, value),
            (Sign, &[value]) if ty.is_integer() => integer::sign(b, value),
            (Dot, &[left, right]) => integer::dot(b, left, right),
            (CountLeadingZeros, &[value]) => bits::count_leading_zeros(b, value),
            (CountTrailingZeros, &[value]) => bits::count_trailing_zeros(b, value),
            (FirstLeadingBit, &[value]) => bits::first_leading_bit(b, value),
            (FirstTrailingBit, &[value]) => bits::first_trailing_bit(b, value),
            (ExtractBits, &[word, offset, count]) if on(Polyfills::EXTRACT_BITS) => {
                bits::extract(b, [word, offset, count])
            }
            (InsertBits, &[word, field, offset, count]) if on(Polyfills::INSERT_BITS) => {
                bits::insert(b, [word, field, offset, count])
            }
            (ExtractBits | InsertBits, args) => bits::guard_field(b, inst, args)?,
            (WorkgroupUniformLoad, &[pointer]) => uniform_load(b, inst, pointer),
            (TextureSampleBaseClampToEdge | TextureSampleBias, _) => {
                texture::rewrite(b, inst, builtin, b.texture_call(builtin, list))?
            }
            (_, args) => packing::rewrite(b, ty, builtin, args)?,
        })
    }
}

/// The targets' own `clamp` is undefined where `low` is above `high`.
fn clamp(b: &mut Builder<'_>, value: Value, low: Value, high: Value) -> Value {
    let raised = b.apply(Builtin::Max, [value, low]);
    b.min(raised, high)
}

fn uniform_load(b: &mut Builder<'_>, inst: Inst, pointer: Value) -> Value {
    let barrier = |b: &mut Builder<'_>| b.builtin(Builtin::WorkgroupBarrier, Type::VOID, []);
    barrier(b);
    let value = match b.ty(pointer).pointee().is_atomic() {
        true => b.builtin(Builtin::AtomicLoad, inst.ty, [pointer]),
        false => b.load(pointer),
    };
    barrier(b);
    value
}

fn is_signed(ty: Type) -> bool {
    ty.scalar() == Some(Scalar::I32)
}
