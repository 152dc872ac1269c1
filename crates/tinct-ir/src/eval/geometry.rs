//! The operations that mix the lanes of vectors and matrices.

use super::composite::{Lanes, Operand};
use super::math::{add, component_wise, divide, is_negative, multiply, small, subtract};
use super::{Fault, unary};
use crate::{Builtin, Code, Number, UnaryOp};
use smallvec::smallvec;

pub(super) fn call(builtin: Builtin, args: &[Operand]) -> Result<Lanes, Fault> {
    let arg = |index: usize| &args[index].lanes[..];
    let (a, rows) = (arg(0), args[0].ty.dimensions().map_or(0, |(_, rows)| rows as usize));
    Ok(match builtin {
        Builtin::Cross => cross(a, arg(1))?,
        Builtin::Determinant => smallvec![determinant(a, rows)?],
        Builtin::Distance => smallvec![length(&difference(a, arg(1))?)?],
        Builtin::Dot => smallvec![dot(a, arg(1))?],
        Builtin::FaceForward if is_negative(dot(arg(1), arg(2))?) => a.into(),
        Builtin::FaceForward => a.iter().map(|&lane| unary(UnaryOp::Negate, lane)).collect(),
        Builtin::Length => smallvec![length(a)?],
        Builtin::Normalize => normalize(a)?,
        Builtin::Reflect => {
            let twice = multiply(small(2, a[0]), dot(a, arg(1))?)?;
            difference(a, &scaled(arg(1), twice)?)?
        }
        Builtin::Refract => refract(a, arg(1), arg(2)[0])?,
        _ => transpose(a, rows),
    })
}

/// The product of two matrices, or of a matrix and a vector either way round.
pub(super) fn product(left: &Operand, right: &Operand) -> Result<Lanes, Fault> {
    let rows = left.ty.dimensions().map_or(1, |(_, rows)| rows as usize);
    let (by_row, inner) = (transpose(&left.lanes, rows), left.lanes.len() / rows);
    let columns = right.lanes.chunks(inner);
    columns.flat_map(|column| by_row.chunks(inner).map(move |row| dot(row, column))).collect()
}

fn transpose(matrix: &[Number], rows: usize) -> Lanes {
    (0..rows).flat_map(|row| matrix[row..].iter().copied().step_by(rows)).collect()
}

pub(super) fn dot(a: &[Number], b: &[Number]) -> Result<Number, Fault> {
    let mut terms = a.iter().zip(b).map(|(&a, &b)| multiply(a, b));
    let first = terms.next().expect("a vector has lanes")?;
    terms.try_fold(first, |sum, term| add(sum, term?))
}

fn difference(a: &[Number], b: &[Number]) -> Result<Lanes, Fault> {
    a.iter().zip(b).map(|(&a, &b)| subtract(a, b)).collect()
}

fn scaled(vector: &[Number], factor: Number) -> Result<Lanes, Fault> {
    vector.iter().map(|&lane| multiply(factor, lane)).collect()
}

fn length(vector: &[Number]) -> Result<Number, Fault> {
    match vector {
        [_] => component_wise(Builtin::Abs, vector),
        _ => component_wise(Builtin::Sqrt, &[dot(vector, vector)?]),
    }
}

fn normalize(vector: &[Number]) -> Result<Lanes, Fault> {
    let length = length(vector)?;
    if length == small(0, length) {
        return Err(Fault::new(Code::OutsideDomain, "a vector of length 0 cannot be normalized"));
    }
    vector.iter().map(|&lane| divide(lane, length)).collect()
}

fn cross(a: &[Number], b: &[Number]) -> Result<Lanes, Fault> {
    let lane = |(i, j): (usize, usize)| determinant(&[a[i], a[j], b[i], b[j]], 2);
    [(1, 2), (2, 0), (0, 1)].into_iter().map(lane).collect()
}

/// By cofactors of the first row.
fn determinant(matrix: &[Number], size: usize) -> Result<Number, Fault> {
    if size == 1 {
        return Ok(matrix[0]);
    }
    let term = |column: usize| {
        let others = matrix.chunks(size).enumerate().filter(|&(other, _)| other != column);
        let minor: Lanes = others.flat_map(|(_, lanes)| &lanes[1..]).copied().collect();
        multiply(matrix[column * size], determinant(&minor, size - 1)?)
    };
    (1..size).try_fold(term(0)?, |sum, column| {
        if column % 2 == 0 { add(sum, term(column)?) } else { subtract(sum, term(column)?) }
    })
}

fn refract(incident: &[Number], normal: &[Number], ratio: Number) -> Result<Lanes, Fault> {
    let (one, cosine) = (small(1, ratio), dot(normal, incident)?);
    let sine_squared = subtract(one, multiply(cosine, cosine)?)?;
    let k = subtract(one, multiply(multiply(ratio, ratio)?, sine_squared)?)?;
    if is_negative(k) {
        return Ok(smallvec![small(0, ratio); incident.len()]);
    }
    let along_normal = add(multiply(ratio, cosine)?, component_wise(Builtin::Sqrt, &[k])?)?;
    difference(&scaled(incident, ratio)?, &scaled(normal, along_normal)?)
}
