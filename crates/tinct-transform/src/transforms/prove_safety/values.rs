//! The range of what each instruction gives.

use super::range::{Ceiling, Range};
use super::scan::Scan;
use std::iter::successors;
use tinct_ir::{Builtin, BuiltinValue, Count, GlobalId, Inst, InstId, Io, Op, Type, Value};

/// How far to look back among the members that have been taken from one struct.
const MAX_PARTS: usize = 32;

impl Scan<'_> {
    /// The first value that this integer is known to equal.
    pub(super) fn representative(&self, value: Value) -> Value {
        self.known.get(value.position()).and_then(|known| known.link).unwrap_or(value)
    }

    /// Of an integer that has been scanned.
    #[inline]
    pub(super) fn range(&self, value: Value) -> Range {
        let value = self.representative(value);
        self.known.get(value.position()).map_or_else(|| self.outer_range(value), |it| it.range)
    }

    fn outer_range(&self, value: Value) -> Range {
        let (ty, constants) = (self.module.type_of(self.body, value), &self.module.constants);
        let exactly = |lane: Option<i64>| lane.map_or(Range::of(ty), |it| Range::new(it, it));
        match value.as_const() {
            Some(vector) if ty.is_vector() => {
                let lanes = constants.lanes(vector).map(|lane| exactly(lane.integer()));
                lanes.reduce(Range::union).expect("a vector has lanes")
            }
            _ => exactly(self.module.integer(value)),
        }
    }

    pub(super) fn is_in_bounds(&self, base: Value, index: Value) -> bool {
        let index = self.range(index);
        index.low >= 0
            && match self.module.types.elements(self.module.type_of(self.body, base).pointee()) {
                Some((_, Count::Fixed(count))) => index.high < count.into(),
                Some((_, Count::Runtime)) => self
                    .owner(base)
                    .is_some_and(|array| index.ceiling == Some(Ceiling::Below(array))),
                _ => false,
            }
    }

    /// The variable that a runtime-sized array is, or is the last member of.
    fn owner(&self, array: Value) -> Option<GlobalId> {
        match self.body.definition(array).map(|inst| inst.op) {
            Some(Op::Component { base, .. }) => base.as_global(),
            _ => array.as_global(),
        }
    }

    /// Finds out what can be known of an instruction that gives integers.
    pub(super) fn define(&mut self, id: InstId, inst: &Inst) {
        let anything = Range::of(inst.ty);
        let range = match inst.op {
            Op::Let(same) => return self.known(id).link = Some(self.representative(same)),
            Op::Load(pointer) => match self.variable(pointer).map(|variable| *self.known(variable))
            {
                Some(variable) if variable.link.is_some() => {
                    return self.known(id).link = variable.link;
                }
                Some(variable) => {
                    self.hold(pointer, Some(id.into()));
                    variable.range
                }
                None => anything,
            },
            Op::Component { base, index } => {
                if let Some(first) = self.same_part(id, base, index) {
                    return self.known(id).link = Some(first);
                }
                self.component(inst, base, index)
            }
            Op::Binary(op, left, right) => {
                let (range, is_safe) = self.range(left).apply(op, self.range(right), inst.ty);
                self.prove_if(is_safe, id);
                range
            }
            Op::Param(io) => self.input(io, None).unwrap_or(anything),
            Op::Swizzle { vector, .. } => self.range(vector),
            Op::Construct(parts) => self.body[parts]
                .iter()
                .map(|&part| self.range(part))
                .reduce(Range::union)
                .unwrap_or(anything),
            Op::Convert(value) => self.converted(value, inst.ty),
            Op::Builtin { builtin, args, .. } => self.call(builtin, &self.body[args], inst.ty),
            _ => anything,
        };
        self.known(id).range = range;
    }

    /// An earlier instruction that takes the component which `id` does. If none does, `id` is noted.
    fn same_part(&mut self, id: InstId, base: Value, index: u32) -> Option<Value> {
        let whole = self.representative(base).as_inst()?;
        let last = self.known(whole).last_part;
        let parts = successors(last, |part| self.known[part.position()].earlier_part);
        let op = |part: Value| self.body.insts()[part.position()].op;
        let is_same =
            |&part: &_| matches!(op(part), Op::Component { index: at, .. } if at == index);
        let same = parts.take(MAX_PARTS).find(is_same);
        if same.is_none() {
            (self.known(id).earlier_part, self.known(whole).last_part) = (last, Some(id.into()));
        }
        same
    }

    fn component(&self, inst: &Inst, base: Value, index: u32) -> Range {
        let of_input = match self.module.type_of(self.body, base).is_vector() {
            true => {
                Some(self.input(self.io(base), Some(index)).unwrap_or_else(|| self.range(base)))
            }
            false => self.input(self.member_io(base, index), None),
        };
        of_input.unwrap_or(Range::of(inst.ty))
    }

    /// The attributes of the input that `value` is, if it is one.
    fn io(&self, value: Value) -> Io {
        match self.body.definition(value).map(|inst| inst.op) {
            Some(Op::Param(io)) => io,
            Some(Op::Component { base, index }) => self.member_io(base, index),
            _ => Io::None,
        }
    }

    fn member_io(&self, base: Value, index: u32) -> Io {
        let param = self.body.definition(base).filter(|inst| matches!(inst.op, Op::Param(_)));
        let structure = param.and_then(|param| self.module.types.structure(param.ty));
        structure.map_or(Io::None, |structure| structure.members[index as usize].io)
    }

    /// The range of a built-in input of this entry point, or of one lane of it.
    fn input(&self, io: Io, lane: Option<u32>) -> Option<Range> {
        let size = self.entry?.workgroup_size?.map(|extent| self.module.integer(extent));
        let [x, y, z] = [size[0]?, size[1]?, size[2]?];
        let count = match (io.builtin()?, lane) {
            (BuiltinValue::LocalInvocationIndex, _) => x.saturating_mul(y).saturating_mul(z),
            (BuiltinValue::LocalInvocationId, Some(lane)) => [x, y, z][lane as usize],
            (BuiltinValue::LocalInvocationId, None) => x.max(y).max(z),
            (BuiltinValue::SubgroupSize, _) => return Some(Range::new(1, 128)),
            (BuiltinValue::SubgroupInvocationId, _) => 128,
            _ => return None,
        };
        Some(Range::new(0, count - 1)).filter(|range| range.fits(Type::U32))
    }

    fn converted(&self, value: Value, ty: Type) -> Range {
        match self.module.type_of(self.body, value) {
            from if from.is_integer() => self.range(value).reinterpreted(ty),
            from if from.is_float() => Range::of(ty),
            _ => Range::new(0, 1),
        }
    }

    fn call(&self, builtin: Builtin, args: &[Value], ty: Type) -> Range {
        let arg = |index: usize| self.range(args[index]);
        match builtin {
            Builtin::Min => arg(0).min(arg(1)),
            Builtin::Max => arg(0).max(arg(1)),
            Builtin::Clamp => arg(0).max(arg(1)).min(arg(2)),
            Builtin::Select => arg(0).union(arg(1)),
            Builtin::Bitcast if self.module.type_of(self.body, args[0]).is_integer() => {
                arg(0).reinterpreted(ty)
            }
            Builtin::CountOneBits | Builtin::CountLeadingZeros | Builtin::CountTrailingZeros => {
                Range::new(0, 32)
            }
            // WebGPU binds no empty array. A view of a buffer has no owner, and may be empty.
            Builtin::ArrayLength => self.owner(args[0]).map_or(Range::of(ty), |array| Range {
                low: 1,
                ceiling: Some(Ceiling::AtMost(array)),
                ..Range::of(ty)
            }),
            _ => Range::of(ty),
        }
    }
}
