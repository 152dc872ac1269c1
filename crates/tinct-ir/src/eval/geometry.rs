//! The operations that mix the lanes of vectors and matrices.

use super::composite::{Lanes, Operand};
use super::math::{is_negative, small};
use super::{Fault, Mode, unary};
use crate::{Builtin, Code, Number, UnaryOp};
use smallvec::smallvec;

impl Mode {
    pub(super) fn geometric(self, builtin: Builtin, args: &[Operand]) -> Result<Lanes, Fault> {
        let arg = |index: usize| &args[index].lanes[..];
        let (a, rows) = (arg(0), args[0].ty.dimensions().map_or(0, |(_, rows)| rows as usize));
        Ok(match builtin {
            Builtin::Cross => self.cross(a, arg(1))?,
            Builtin::Determinant => smallvec![self.determinant(a, rows)?],
            Builtin::Distance => smallvec![self.length(&self.difference(a, arg(1))?)?],
            Builtin::Dot => smallvec![self.dot(a, arg(1))?],
            Builtin::FaceForward if is_negative(self.dot(arg(1), arg(2))?) => a.into(),
            Builtin::FaceForward => a.iter().map(|&lane| unary(UnaryOp::Negate, lane)).collect(),
            Builtin::Length => smallvec![self.length(a)?],
            Builtin::Normalize => self.normalize(a)?,
            Builtin::Reflect => {
                let twice = self.multiply(small(2, a[0]), self.dot(a, arg(1))?)?;
                self.difference(a, &self.scaled(arg(1), twice)?)?
            }
            Builtin::Refract => self.refract(a, arg(1), arg(2)[0])?,
            _ => transpose(a, rows),
        })
    }

    /// The product of two matrices, or of a matrix and a vector either way round.
    pub(super) fn product(self, left: &Operand, right: &Operand) -> Result<Lanes, Fault> {
        let rows = left.ty.dimensions().map_or(1, |(_, rows)| rows as usize);
        let (by_row, inner) = (transpose(&left.lanes, rows), left.lanes.len() / rows);
        let columns = right.lanes.chunks(inner);
        columns
            .flat_map(|column| by_row.chunks(inner).map(move |row| self.dot(row, column)))
            .collect()
    }

    pub(super) fn dot(self, a: &[Number], b: &[Number]) -> Result<Number, Fault> {
        let mut terms = a.iter().zip(b).map(|(&a, &b)| self.multiply(a, b));
        let first = terms.next().expect("a vector has lanes")?;
        terms.try_fold(first, |sum, term| self.add(sum, term?))
    }

    fn difference(self, a: &[Number], b: &[Number]) -> Result<Lanes, Fault> {
        a.iter().zip(b).map(|(&a, &b)| self.subtract(a, b)).collect()
    }

    fn scaled(self, vector: &[Number], factor: Number) -> Result<Lanes, Fault> {
        vector.iter().map(|&lane| self.multiply(factor, lane)).collect()
    }

    fn length(self, vector: &[Number]) -> Result<Number, Fault> {
        match vector {
            [_] => self.component_wise(Builtin::Abs, vector),
            _ => self.component_wise(Builtin::Sqrt, &[self.dot(vector, vector)?]),
        }
    }

    fn normalize(self, vector: &[Number]) -> Result<Lanes, Fault> {
        let length = self.length(vector)?;
        if self == Mode::Const && length == small(0, length) {
            return Err(Fault::new(
                Code::OutsideDomain,
                "a vector of length 0 cannot be normalized",
            ));
        }
        vector.iter().map(|&lane| self.divide(lane, length)).collect()
    }

    fn cross(self, a: &[Number], b: &[Number]) -> Result<Lanes, Fault> {
        let lane = |(i, j): (usize, usize)| self.determinant(&[a[i], a[j], b[i], b[j]], 2);
        [(1, 2), (2, 0), (0, 1)].into_iter().map(lane).collect()
    }

    /// By cofactors of the first row.
    fn determinant(self, matrix: &[Number], size: usize) -> Result<Number, Fault> {
        if size == 1 {
            return Ok(matrix[0]);
        }
        let term = |column: usize| {
            let others = matrix.chunks(size).enumerate().filter(|&(other, _)| other != column);
            let minor: Lanes = others.flat_map(|(_, lanes)| &lanes[1..]).copied().collect();
            self.multiply(matrix[column * size], self.determinant(&minor, size - 1)?)
        };
        (1..size).try_fold(term(0)?, |sum, column| {
            if column % 2 == 0 {
                self.add(sum, term(column)?)
            } else {
                self.subtract(sum, term(column)?)
            }
        })
    }

    fn refract(
        self,
        incident: &[Number],
        normal: &[Number],
        ratio: Number,
    ) -> Result<Lanes, Fault> {
        let (one, cosine) = (small(1, ratio), self.dot(normal, incident)?);
        let sine_squared = self.subtract(one, self.multiply(cosine, cosine)?)?;
        let k = self.subtract(one, self.multiply(self.multiply(ratio, ratio)?, sine_squared)?)?;
        if is_negative(k) {
            return Ok(smallvec![small(0, ratio); incident.len()]);
        }
        let along_normal =
            self.add(self.multiply(ratio, cosine)?, self.component_wise(Builtin::Sqrt, &[k])?)?;
        self.difference(&self.scaled(incident, ratio)?, &self.scaled(normal, along_normal)?)
    }
}

fn transpose(matrix: &[Number], rows: usize) -> Lanes {
    (0..rows).flat_map(|row| matrix[row..].iter().copied().step_by(rows)).collect()
}
