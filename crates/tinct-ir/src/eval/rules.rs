//! What an operand must be if its value is known, whether or not the others are.

use super::scalar::{binary, compare, whole};
use super::{Fault, Operation};
use crate::Builtin::{self, *};
use crate::{BinaryOp, Code, Const, Count, Diagnostic, Family, Module, Number, Role, Scalar};
use crate::{Span, Type, TypeKind};
use std::ops::RangeInclusive;

/// No subgroup has more invocations.
const MAX_SUBGROUP_SIZE: i64 = 128;

impl Operation {
    /// Whether [`check_operands`] could find fault with it.
    #[inline]
    pub fn has_operand_rules(self) -> bool {
        use BinaryOp::{Divide, Remainder, ShiftLeft, ShiftRight};
        match self {
            Operation::Index | Operation::Component(_) => true,
            Operation::Binary(op) => matches!(op, Divide | Remainder | ShiftLeft | ShiftRight),
            Operation::Builtin(Clamp | ExtractBits | InsertBits | Ldexp | Smoothstep) => true,
            Operation::Builtin(builtin) => {
                matches!(builtin.family(), Family::Memory | Family::Texture | Family::Subgroup)
            }
            _ => false,
        }
    }
}

/// Applies the rules for those operands that are `known`. The operands are of `types`, which the
/// operation takes, and its result is of `ty`.
pub fn check_operands(
    module: &Module,
    operation: Operation,
    ty: Type,
    types: &[Type],
    known: &[Option<Const>],
    span: Span,
) -> Result<(), Diagnostic> {
    let operands = Operands { module, types, known };
    let verdict = match operation {
        Operation::Component(index) => operands.index(Some(index.into())),
        Operation::Index => operands.index(operands.integer(1)),
        Operation::Binary(op) => {
            operands.lanes(1).try_for_each(|right| right_operand(op, operands.scalar(0), right))
        }
        Operation::Builtin(builtin) => operands.call(builtin, ty),
        _ => Ok(()),
    };
    verdict.map_err(|fault| fault.at(span))
}

/// The rules for the right side of an operator whose left side is made of `left`.
#[inline]
pub(super) fn right_operand(op: BinaryOp, left: Scalar, right: Number) -> Result<(), Fault> {
    match (op, right.integer()) {
        (BinaryOp::Divide | BinaryOp::Remainder, Some(0)) => {
            let message = format_args!("the right side of this integer `{op}` is zero");
            Err(Fault::new(Code::DivisionByZero, message))
        }
        (BinaryOp::ShiftLeft | BinaryOp::ShiftRight, Some(by @ 32..)) if !left.is_abstract() => {
            let message = format_args!("cannot shift by {by}: `{}` has only 32 bits", left.name());
            Err(Fault::new(Code::ShiftTooLarge, message))
        }
        _ => Ok(()),
    }
}

fn clamp_bounds((low, high): (Number, Number)) -> Result<(), Fault> {
    if compare(low, high).is_some_and(|order| order.is_gt()) {
        let message = format_args!("`clamp` has a `low` of {low}, above its `high` of {high}");
        return Err(Fault::new(Code::ArgumentOutOfRange, message));
    }
    Ok(())
}

/// `smoothstep` divides by the distance between its edges, so that must be finite and not zero.
fn smoothstep_edges((edge0, edge1): (Number, Number)) -> Result<(), Fault> {
    if edge0 == edge1 {
        let message = format_args!("both edges of `smoothstep` are {edge0}");
        return Err(Fault::new(Code::ArgumentOutOfRange, message));
    }
    if binary(BinaryOp::Subtract, edge1, edge0).is_err() {
        let message = format_args!("the span of `smoothstep` from {edge0} to {edge1} overflows");
        return Err(Fault::new(Code::Overflow, message));
    }
    Ok(())
}

fn bit_field(builtin: Builtin, (offset, count): (Number, Number)) -> Result<(), Fault> {
    let (offset, count) = (whole(offset), whole(count));
    if offset + count > 32 {
        let message = format_args!("`{builtin}` needs {count} bits from bit {offset}, of only 32");
        return Err(Fault::new(Code::ArgumentOutOfRange, message));
    }
    Ok(())
}

struct Operands<'a> {
    module: &'a Module,
    types: &'a [Type],
    known: &'a [Option<Const>],
}

impl Operands<'_> {
    /// None at all for an operand that is not known.
    fn lanes(&self, operand: usize) -> impl Iterator<Item = Number> {
        self.known[operand].into_iter().flat_map(|constant| self.module.constants.lanes(constant))
    }

    /// The lanes of operand `first` and the next, if both are known.
    fn pairs(&self, first: usize) -> impl Iterator<Item = (Number, Number)> {
        self.lanes(first).zip(self.lanes(first + 1))
    }

    fn integer(&self, operand: usize) -> Option<i64> {
        self.known[operand].map(|constant| whole(self.module.constants.lane(constant, 0)))
    }

    fn scalar(&self, operand: usize) -> Scalar {
        self.types[operand].scalar().expect("a numeric operand")
    }

    fn index(&self, index: Option<i64>) -> Result<(), Fault> {
        let base = self.types[0].pointee();
        let (Some(index), Some((_, count))) = (index, self.module.types.elements(base)) else {
            return Ok(());
        };
        let limit = match count {
            Count::Fixed(count) if !(0..count.into()).contains(&index) => {
                format!("its last index is {}", count - 1)
            }
            _ if index < 0 => "no index is negative".to_owned(),
            _ => return Ok(()),
        };
        let base = self.module.spell(base);
        let message = format_args!("index {index} is out of bounds for `{base}`: {limit}");
        Err(Fault::new(Code::IndexOutOfBounds, message))
    }

    fn call(&self, builtin: Builtin, ty: Type) -> Result<(), Fault> {
        let subgroup = 0..=MAX_SUBGROUP_SIZE - 1;
        match builtin {
            Clamp => self.pairs(1).try_for_each(clamp_bounds),
            Smoothstep => self.pairs(0).try_for_each(smoothstep_edges),
            ExtractBits => self.pairs(1).try_for_each(|field| bit_field(builtin, field)),
            InsertBits => self.pairs(2).try_for_each(|field| bit_field(builtin, field)),
            Ldexp => self.exponent(),
            QuadBroadcast => self.within(builtin, 1, "id", 0..=3),
            SubgroupBroadcast | SubgroupShuffle => self.within(builtin, 1, "id", subgroup),
            SubgroupShuffleDown | SubgroupShuffleUp => self.within(builtin, 1, "delta", subgroup),
            SubgroupShuffleXor => self.within(builtin, 1, "mask", subgroup),
            BufferView | BufferArrayView => self.view(builtin, ty.pointee()),
            _ if builtin.family() == Family::Texture => self.texture_call(builtin),
            _ => Ok(()),
        }
    }

    fn within(
        &self,
        builtin: Builtin,
        operand: usize,
        name: &str,
        range: RangeInclusive<i64>,
    ) -> Result<(), Fault> {
        let Some(value) = self.lanes(operand).map(whole).find(|lane| !range.contains(lane)) else {
            return Ok(());
        };
        let allowed = match range.into_inner() {
            (i64::MIN, high) => format!("at most {high}"),
            (low, i64::MAX) => format!("at least {low}"),
            (low, high) => format!("from {low} to {high}"),
        };
        let message = format_args!("the `{name}` of `{builtin}` must be {allowed}, not {value}");
        Err(Fault::new(Code::ArgumentOutOfRange, message))
    }

    fn exponent(&self) -> Result<(), Fault> {
        let highest = match self.scalar(0) {
            Scalar::F16 => 16,
            Scalar::F32 => f32::MAX_EXP,
            _ => f64::MAX_EXP,
        };
        self.within(Ldexp, 1, "exponent", i64::MIN..=highest.into())
    }

    fn texture_call(&self, builtin: Builtin) -> Result<(), Fault> {
        let texture = self.types.iter().find_map(|&ty| self.module.types.texture(ty));
        let roles = Role::of(builtin, texture.expect("a texture function takes a texture"));
        roles.zip(0..self.known.len()).try_for_each(|(role, operand)| match role {
            Role::Component => self.within(builtin, operand, "component", 0..=3),
            Role::Offset => self.within(builtin, operand, "offset", -8..=7),
            _ => Ok(()),
        })
    }

    /// An offset or size that is not known is taken to be the least that it could be.
    fn view(&self, builtin: Builtin, viewed: Type) -> Result<(), Fault> {
        let (types, name) = (&self.module.types, self.module.spell(viewed));
        let invalid = |message: String| Err(Fault::new(Code::InvalidBufferView, message));
        let facts = types.facts(viewed);
        let (head, stride) = types.runtime_tail(viewed).unwrap_or((facts.size, 0));
        let (head, stride, align) = (i64::from(head), i64::from(stride), i64::from(facts.align));
        let least = head + stride;

        self.within(builtin, 1, "offset", 0..=i64::MAX)?;
        let offset = self.integer(1).unwrap_or(0);
        if offset % align != 0 {
            return invalid(format!(
                "offset {offset} is not a multiple of {align}, as `{name}` needs"
            ));
        }
        let size = if builtin == BufferArrayView { self.integer(2) } else { None };
        let size = size.unwrap_or(least);
        if size < least {
            return invalid(format!("a size of {size} is too small: `{name}` needs {least} bytes"));
        }
        if stride != 0 && (size - head) % stride != 0 {
            let bytes = size - head;
            return invalid(format!(
                "a size of {size} leaves {bytes} bytes for the elements of `{name}`, \
                 which is not a multiple of their stride of {stride}"
            ));
        }
        let (limit, buffer) = match types.kind(self.types[0].pointee()) {
            TypeKind::Buffer(Count::Fixed(bytes)) => (bytes, "the buffer has only"),
            _ => (u32::MAX, "no buffer has more than"),
        };
        if offset + size > limit.into() {
            return invalid(format!(
                "a view of `{name}` needs {size} bytes from offset {offset}, but {buffer} {limit}"
            ));
        }
        Ok(())
    }
}
