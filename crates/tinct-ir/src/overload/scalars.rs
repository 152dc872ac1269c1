//! Sets of scalars, and which scalars convert to which.

use super::operators::SHAPES;
use crate::Scalar::{self, *};
use crate::Type;
use tinct_syntax::each;

/// A set of [`Scalar`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Scalars(u8);

/// Whatever a scalar converts to comes after it here, lowest conversion rank first.
const BY_RANK: [Scalar; 7] = [AbstractInt, I32, U32, AbstractFloat, F32, F16, Bool];

impl Scalars {
    pub(super) const NONE: Scalars = Scalars(0);
    pub(super) const ALL: Scalars = Scalars::of(&Scalar::ALL);

    pub(super) const fn of(scalars: &[Scalar]) -> Scalars {
        match scalars {
            [] => Scalars::NONE,
            [first, rest @ ..] => Scalars(1 << *first as u8).and(Scalars::of(rest)),
        }
    }

    /// What `from` converts to, itself included.
    #[inline]
    pub(super) const fn targets(from: Scalar) -> Scalars {
        const BY_SCALAR: [Scalars; Scalar::ALL.len()] = {
            let mut targets = [Scalars::NONE; _];
            each!(scalar in Scalar::ALL => targets[scalar as usize] = match scalar {
                AbstractInt => Scalars::of(&[AbstractInt, I32, U32, AbstractFloat, F32, F16]),
                AbstractFloat => Scalars::of(&[AbstractFloat, F32, F16]),
                concrete => Scalars::of(&[concrete]),
            });
            targets
        };
        BY_SCALAR[from as usize]
    }

    /// What the scalar of a type converts to. Empty if it has none.
    #[inline]
    pub(super) fn targets_of(ty: Type) -> Scalars {
        static BY_TYPE: [Scalars; SHAPES.len() * 8] = {
            let mut targets = [Scalars::NONE; _];
            each!(shape in SHAPES => {
                each!(scalar in Scalar::ALL => {
                    targets[shape.with_scalar(scalar).index()] = Scalars::targets(scalar);
                });
            });
            targets
        };
        if ty.is_pointer() {
            Scalars::NONE
        } else {
            BY_TYPE.get(ty.index()).copied().unwrap_or_default()
        }
    }

    /// What a parameter may be. None is abstract unless every argument is a const-expression.
    #[inline]
    pub(super) const fn usable(all_const: bool) -> Scalars {
        if all_const { Scalars::ALL } else { Scalars::ALL.concrete() }
    }

    pub(super) const fn and(self, more: Scalars) -> Scalars {
        Scalars(self.0 | more.0)
    }

    pub(super) const fn within(self, others: Scalars) -> Scalars {
        Scalars(self.0 & others.0)
    }

    pub(super) const fn concrete(self) -> Scalars {
        Scalars(self.0 & !const { Scalars::of(&[AbstractInt, AbstractFloat]).0 })
    }

    pub(super) const fn contains(self, scalar: Scalar) -> bool {
        self.0 >> scalar as u8 & 1 != 0
    }

    /// The member of lowest rank.
    #[inline]
    pub(super) const fn best(self) -> Option<Scalar> {
        static BEST: [Option<Scalar>; 256] = {
            let (mut best, mut set) = ([None; 256], 0);
            while set < best.len() {
                each!(scalar in BY_RANK => if Scalars(set as u8).contains(scalar) {
                    best[set] = Some(scalar);
                    break;
                });
                set += 1;
            }
            best
        };
        BEST[self.0 as usize]
    }

    /// The member that `from` converts to with the lowest rank.
    #[inline]
    pub(super) const fn target_for(self, from: Scalar) -> Option<Scalar> {
        self.within(Scalars::targets(from)).best()
    }
}
