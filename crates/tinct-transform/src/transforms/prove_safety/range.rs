//! Interval arithmetic on 32-bit integers, held in 64 bits so that overflow can be seen.

use tinct_ir::BinaryOp::{self, *};
use tinct_ir::{GlobalId, Scalar, Type};

/// What is known of an integer, or of every lane of a vector.
#[derive(Clone, Copy, Debug)]
pub(super) struct Range {
    pub low: i64,
    pub high: i64,
    pub ceiling: Option<Ceiling>,
}

/// A bound that only the host knows: the length of a variable's runtime-sized array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ceiling {
    Below(GlobalId),
    AtMost(GlobalId),
}

impl Ceiling {
    fn strict(self) -> Ceiling {
        let (Ceiling::Below(array) | Ceiling::AtMost(array)) = self;
        Ceiling::Below(array)
    }

    fn tighter(a: Option<Ceiling>, b: Option<Ceiling>) -> Option<Ceiling> {
        if matches!(a, Some(Ceiling::Below(_))) { a } else { b.or(a) }
    }
}

impl Range {
    pub(super) const fn new(low: i64, high: i64) -> Range {
        Range { low, high, ceiling: None }
    }

    /// Every value of `ty`.
    pub(super) fn of(ty: Type) -> Range {
        match ty.with_lanes(1) {
            Type::I32 => Range::new(i32::MIN.into(), i32::MAX.into()),
            _ => Range::new(0, u32::MAX.into()),
        }
    }

    pub(super) fn exact(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    pub(super) fn fits(self, ty: Type) -> bool {
        let all = Range::of(ty);
        all.low <= self.low && self.high <= all.high
    }

    pub(super) fn union(self, other: Range) -> Range {
        let ceiling = self.ceiling.filter(|_| self.ceiling == other.ceiling);
        Range { low: self.low.min(other.low), high: self.high.max(other.high), ceiling }
    }

    pub(super) fn min(self, other: Range) -> Range {
        let ceiling = Ceiling::tighter(self.ceiling, other.ceiling);
        Range { low: self.low.min(other.low), high: self.high.min(other.high), ceiling }
    }

    pub(super) fn max(self, other: Range) -> Range {
        Range { low: self.low.max(other.low), ..self.union(other) }
    }

    /// The same bits as another type. Read as signed, a number can only become less.
    pub(super) fn reinterpreted(self, ty: Type) -> Range {
        match self.fits(ty) {
            true => self,
            false => Range { ceiling: self.ceiling.filter(|_| self.low >= 0), ..Range::of(ty) },
        }
    }

    /// This, given that `self <op> other` holds. Where that cannot be, nothing is learned.
    pub(super) fn assuming(self, op: BinaryOp, other: Range) -> Range {
        let at_most = |high: i64, ceiling| Range {
            high: self.high.min(high),
            ceiling: Ceiling::tighter(self.ceiling, ceiling),
            ..self
        };
        let at_least = |low: i64| Range { low: self.low.max(low), ..self };
        let narrowed = match op {
            Less => at_most(other.high - 1, other.ceiling.map(Ceiling::strict)),
            LessEqual => at_most(other.high, other.ceiling),
            Greater => at_least(other.low + 1),
            GreaterEqual => at_least(other.low),
            Equal => Range { low: self.low.max(other.low), ..at_most(other.high, other.ceiling) },
            _ if other.exact() == Some(self.low) => at_least(self.low + 1),
            _ if other.exact() == Some(self.high) => at_most(self.high - 1, None),
            _ => self,
        };
        if narrowed.low <= narrowed.high { narrowed } else { self }
    }

    /// The result of `self <op> right` as a `ty`, and whether the operation needs no guard.
    pub(super) fn apply(self, op: BinaryOp, right: Range, ty: Type) -> (Range, bool) {
        let (left, anything) = (self, Range::of(ty));
        let no_more_than_left = |low, high| Range { low, high, ceiling: left.ceiling };
        let (is_natural, is_shift_safe) = (left.low >= 0, right.high < 32);
        let range = match op {
            Add => Range::new(left.low + right.low, left.high + right.high),
            Subtract => Range {
                low: left.low - right.high,
                high: left.high - right.low,
                ceiling: match right.low {
                    ..0 => None,
                    0 => left.ceiling,
                    1.. => left.ceiling.map(Ceiling::strict),
                },
            },
            Multiply => left.times(right),
            ShiftLeft if is_shift_safe => left.times(Range::new(1 << right.low, 1 << right.high)),
            ShiftRight if is_natural && is_shift_safe => {
                no_more_than_left(left.low >> right.high, left.high >> right.low)
            }
            ShiftRight if is_natural => no_more_than_left(0, left.high),
            // Dividing by zero gives the left side, and a remainder of zero.
            Divide if is_natural && right.low >= 0 => {
                no_more_than_left(left.low / right.high.max(1), left.high / right.low.max(1))
            }
            Remainder if is_natural && right.low >= 0 => Range {
                ceiling: right.ceiling.filter(|_| right.low > 0).map(Ceiling::strict),
                ..Range::new(0, left.high.min((right.high - 1).max(0)))
            },
            And => {
                let highest = [left, right]
                    .into_iter()
                    .filter(|side| side.low >= 0)
                    .map(|side| side.high)
                    .min();
                highest.map_or(anything, |high| Range::new(0, high))
            }
            Or | Xor if is_natural && right.low >= 0 => Range::new(
                0,
                ((left.high.max(right.high) + 1) as u64).next_power_of_two() as i64 - 1,
            ),
            _ => anything,
        };
        let is_safe = match op {
            Add | Subtract | Multiply => range.fits(ty),
            Divide => right.low > 0 || right.high < -1,
            Remainder => is_natural && right.low > 0,
            ShiftLeft if ty.scalar() == Some(Scalar::I32) => {
                is_shift_safe && is_natural && range.fits(ty)
            }
            ShiftLeft | ShiftRight => is_shift_safe,
            _ => false,
        };
        (if range.fits(ty) { range } else { anything }, is_safe)
    }

    fn times(self, other: Range) -> Range {
        let [a, b] =
            [self.low, self.high].map(|x| [other.low, other.high].map(|y| x.saturating_mul(y)));
        Range::new(a[0].min(a[1]).min(b[0]).min(b[1]), a[0].max(a[1]).max(b[0]).max(b[1]))
    }
}

/// The comparison of integers that holds just when `op` does not.
pub(super) fn negated(op: BinaryOp) -> BinaryOp {
    match op {
        Equal => NotEqual,
        NotEqual => Equal,
        Less => GreaterEqual,
        LessEqual => Greater,
        Greater => LessEqual,
        _ => Less,
    }
}

/// The comparison that means the same with its operands swapped.
pub(super) fn mirrored(op: BinaryOp) -> BinaryOp {
    match op {
        Less => Greater,
        LessEqual => GreaterEqual,
        Greater => Less,
        GreaterEqual => LessEqual,
        symmetric => symmetric,
    }
}
