//! Sets of scalars, and which scalars convert to which.

use crate::Scalar::{self, *};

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
        match from {
            AbstractInt => const { Scalars::of(&[AbstractInt, I32, U32, AbstractFloat, F32, F16]) },
            AbstractFloat => const { Scalars::of(&[AbstractFloat, F32, F16]) },
            Bool => const { Scalars::of(&[Bool]) },
            I32 => const { Scalars::of(&[I32]) },
            U32 => const { Scalars::of(&[U32]) },
            F32 => const { Scalars::of(&[F32]) },
            F16 => const { Scalars::of(&[F16]) },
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
                let mut rest = BY_RANK.as_slice();
                while let (None, [scalar, others @ ..]) = (best[set], rest) {
                    if Scalars(set as u8).contains(*scalar) {
                        best[set] = Some(*scalar);
                    }
                    rest = others;
                }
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
