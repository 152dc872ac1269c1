use crate::{Access, AddressSpace, Scalar};

/// A type. Equal handles are equal types.
///
/// Scalars, vectors, matrices, atomics, samplers and pointers are spelled out in the handle's own
/// bits, so that the questions a compiler asks most need no table. The rest are rows of
/// [`Types`](crate::Types).
///
/// ```text
///  31  30 29     26 25                                      0
/// | access | space+1 | shape × 8 + scalar, or FIXED + row     |
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Type(u32);

const SPACE_SHIFT: u32 = 26;
const ACCESS_SHIFT: u32 = 30;

const FIRST_MATRIX: u32 = 4;
const ATOMIC: u32 = 13;
const OTHER: u32 = 14;

impl Type {
    pub const BOOL: Type = Type::of(Scalar::Bool);
    pub const I32: Type = Type::of(Scalar::I32);
    pub const U32: Type = Type::of(Scalar::U32);
    pub const F32: Type = Type::of(Scalar::F32);
    pub const F16: Type = Type::of(Scalar::F16);
    pub const ABSTRACT_INT: Type = Type::of(Scalar::AbstractInt);
    pub const ABSTRACT_FLOAT: Type = Type::of(Scalar::AbstractFloat);

    /// Of an instruction or function that gives no value.
    pub const VOID: Type = Type(OTHER * 8);
    /// Of an expression whose fault has been reported. It is never in a finished module.
    pub const ERROR: Type = Type(OTHER * 8 + 1);
    pub const SAMPLER: Type = Type(OTHER * 8 + 2);
    pub const SAMPLER_COMPARISON: Type = Type(OTHER * 8 + 3);

    /// How many indices the types that need no table take up.
    pub(super) const FIXED: usize = OTHER as usize * 8 + 4;

    pub const fn of(scalar: Scalar) -> Type {
        Type(scalar as u32)
    }

    /// The vector of 2 to 4 lanes, or with 1, the scalar.
    pub const fn vector(scalar: Scalar, lanes: u32) -> Type {
        Type((lanes - 1) * 8 + scalar as u32)
    }

    pub const fn matrix(scalar: Scalar, columns: u32, rows: u32) -> Type {
        Type((FIRST_MATRIX + (columns - 2) * 3 + (rows - 2)) * 8 + scalar as u32)
    }

    pub const fn atomic(scalar: Scalar) -> Type {
        Type(ATOMIC * 8 + scalar as u32)
    }

    pub const fn pointer(space: AddressSpace, pointee: Type, access: Access) -> Type {
        Type(pointee.0 | (space as u32 + 1) << SPACE_SHIFT | (access as u32) << ACCESS_SHIFT)
    }

    pub(super) const fn from_index(index: usize) -> Type {
        Type(index as u32)
    }

    /// A dense number, below [`Types::count`](crate::Types::count). A pointer has its pointee's.
    pub const fn index(self) -> usize {
        self.pointee().0 as usize
    }

    pub const fn is_scalar(self) -> bool {
        self.shape() == 0
    }

    pub const fn is_vector(self) -> bool {
        matches!(self.shape(), 1..FIRST_MATRIX)
    }

    pub const fn is_matrix(self) -> bool {
        matches!(self.shape(), FIRST_MATRIX..ATOMIC)
    }

    pub const fn is_atomic(self) -> bool {
        self.shape() == ATOMIC
    }

    pub const fn is_pointer(self) -> bool {
        self.0 >> SPACE_SHIFT != 0
    }

    /// Whether this is an array, struct, buffer or texture: a row of [`Types`](crate::Types).
    pub const fn is_tabled(self) -> bool {
        self.row() < (1 << SPACE_SHIFT) - Type::FIXED
    }

    /// Which row it is, if it [is tabled](Self::is_tabled).
    pub const fn row(self) -> usize {
        self.0.wrapping_sub(Type::FIXED as u32) as usize
    }

    /// What a scalar, vector, matrix or atomic is made of.
    pub const fn scalar(self) -> Option<Scalar> {
        if self.shape() < OTHER { Scalar::numbered(self.0 % 8) } else { None }
    }

    /// Whether this is an integer, or a vector of them.
    pub const fn is_integer(self) -> bool {
        const LANES: u32 = 1 << Type::I32.0 | 1 << Type::U32.0 | 1 << Type::ABSTRACT_INT.0;
        (LANES * 0x0101_0101).unbounded_shr(self.0) & 1 != 0
    }

    /// Whether this is a float, or a vector or matrix of them.
    pub const fn is_float(self) -> bool {
        matches!(self.scalar(), Some(scalar) if scalar.is_float())
    }

    /// The size of a vector, 1 for a scalar, and 0 for anything else.
    pub const fn lanes(self) -> u32 {
        if self.shape() < FIRST_MATRIX { self.shape() + 1 } else { 0 }
    }

    /// The columns and rows of a matrix.
    pub const fn dimensions(self) -> Option<(u32, u32)> {
        if !self.is_matrix() {
            return None;
        }
        let matrix = self.shape() - FIRST_MATRIX;
        Some((matrix / 3 + 2, matrix % 3 + 2))
    }

    /// The scalar, vector or matrix of this shape, made of `scalar`.
    pub const fn with_scalar(self, scalar: Scalar) -> Type {
        Type(self.shape() * 8 + scalar as u32)
    }

    /// The scalar or vector of `lanes`, made of the same scalar as this type.
    pub const fn with_lanes(self, lanes: u32) -> Type {
        Type((lanes - 1) * 8 + self.0 % 8)
    }

    /// What a pointer points at. Any other type gives itself.
    pub const fn pointee(self) -> Type {
        Type(self.0 & ((1 << SPACE_SHIFT) - 1))
    }

    /// The pointer of this space and access to `pointee`. If this is no pointer, `pointee` itself.
    pub const fn with_pointee(self, pointee: Type) -> Type {
        Type((self.0 ^ self.pointee().0) | pointee.0)
    }

    /// The address space of a pointer.
    pub const fn space(self) -> Option<AddressSpace> {
        use AddressSpace::*;
        Some(match (self.0 >> SPACE_SHIFT) % 16 {
            1 => Function,
            2 => Private,
            3 => Workgroup,
            4 => Uniform,
            5 => Storage,
            6 => Immediate,
            7 => Input,
            8 => Output,
            _ => return None,
        })
    }

    /// The access mode of a pointer.
    pub const fn access(self) -> Access {
        Access::ALL[(self.0 >> ACCESS_SHIFT) as usize]
    }

    /// 0 for a scalar, 1 to 3 for a vector, 4 to 12 for a matrix by columns and then rows, and 13
    /// for an atomic.
    pub const fn shape(self) -> u32 {
        self.0 / 8
    }
}

impl From<Scalar> for Type {
    fn from(scalar: Scalar) -> Type {
        Type::of(scalar)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_scalar_space_and_access_comes_back() {
        for scalar in Scalar::ALL {
            let vector = Type::vector(scalar, 3);
            assert_eq!((vector.scalar(), vector.space()), (Some(scalar), None));
            for (&space, &access) in AddressSpace::ALL.iter().zip(Access::ALL.iter().cycle()) {
                let pointer = Type::pointer(space, vector, access);
                assert_eq!((pointer.space(), pointer.access()), (Some(space), access));
                assert_eq!((pointer.pointee(), pointer.scalar()), (vector, None));
            }
        }
    }
}
