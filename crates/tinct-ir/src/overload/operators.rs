//! The binary operators, whose rows are matched against every pair of shapes at compile time. That
//! leaves only the scalars to work out for each use.

use super::matching::Bindings;
use super::pattern::{Element, Pattern, Row, Shape};
use super::scalars::Scalars;
use super::table;
use crate::{BinaryOp, Scalar, Type};
use tinct_syntax::each;

/// What the operands of a binary operator convert to, and its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Binary {
    pub left: Type,
    pub right: Type,
    pub result: Type,
}

/// The overload of a binary operator that takes these operands.
#[inline(always)]
pub fn binary(op: BinaryOp, left: Type, right: Type, all_const: bool) -> Option<Binary> {
    let operator = &OPERATORS[op as usize];
    let fit = *operator.fits.get(left.shape() as usize)?.get(right.shape() as usize)?;
    let usable = Scalars::usable(all_const);
    let lefts = fit.t.within(usable).within(Scalars::targets_of(left));
    let rights = Scalars::targets_of(right);
    let (t, right_scalar) = match operator.right {
        Element::T => lefts.within(rights).best().map(|t| (t, t))?,
        Element::OneOf(allowed) => (lefts.best()?, allowed.within(usable).within(rights).best()?),
    };
    let result = SHAPES[usize::from(fit.result)].with_scalar(operator.result.unwrap_or(t));
    Some(Binary { left: left.with_scalar(t), right: right.with_scalar(right_scalar), result })
}

/// A scalar, vector or matrix of each [shape](Type::shape), in order.
pub(super) const SHAPES: [Type; 13] = {
    let (mut shapes, mut index) = ([Type::F32; 13], 0);
    while index < 13 {
        let ty = match index {
            ..4 => Type::vector(Scalar::F32, index + 1),
            _ => Type::matrix(Scalar::F32, (index - 4) / 3 + 2, (index - 4) % 3 + 2),
        };
        shapes[ty.shape() as usize] = ty;
        index += 1;
    }
    shapes
};

static OPERATORS: [Operator; BinaryOp::ALL.len()] = {
    let mut operators = [Operator::NONE; _];
    each!(op in BinaryOp::ALL => operators[op as usize] = Operator::new(table::binary(op)));
    operators
};

/// The rows of an operator differ only in their shapes, and in what `T` may be.
struct Operator {
    right: Element,
    /// What the result is made of, if not of `T`.
    result: Option<Scalar>,
    /// By the shape of the left operand, and then of the right.
    fits: [[Fit; SHAPES.len()]; SHAPES.len()],
}

/// What the one row that takes a pair of shapes makes of them.
#[derive(Clone, Copy)]
struct Fit {
    /// Empty if there is no such row.
    t: Scalars,
    /// A shape.
    result: u8,
}

impl Operator {
    const NONE: Operator = Operator { right: Element::T, result: None, fits: [[Fit::NONE; _]; _] };

    const fn new(rows: &[Row]) -> Operator {
        let right = parts(rows[0].params[1].pattern).1;
        let result = match parts(rows[0].result).1 {
            Element::T => None,
            Element::OneOf(only) => only.best(),
        };
        let mut operator = Operator { right, result, ..Operator::NONE };
        each!(left in SHAPES => {
            let fits = &mut operator.fits[left.shape() as usize];
            each!(right in SHAPES => fits[right.shape() as usize] = Fit::new(rows, left, right));
        });
        operator
    }
}

impl Fit {
    const NONE: Fit = Fit { t: Scalars::NONE, result: 0 };

    const fn new(rows: &[Row], left: Type, right: Type) -> Fit {
        let [row, others @ ..] = rows else { return Fit::NONE };
        let mut bound = Bindings::new(true);
        if bound.bind_shape(&parts(row.params[0].pattern).0, left)
            && bound.bind_shape(&parts(row.params[1].pattern).0, right)
        {
            let result = bound.shaped(&parts(row.result).0, Scalar::F32);
            return Fit { t: row.t, result: result.shape() as u8 };
        }
        Fit::new(others, left, right)
    }
}

const fn parts(pattern: Pattern) -> (Shape, Element) {
    let Pattern::Numeric(shape, element) = pattern else { panic!("operators are numeric") };
    (shape, element)
}
