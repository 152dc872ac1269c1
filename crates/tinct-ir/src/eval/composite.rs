//! Taking interned constants apart into numbers, and putting them together again.

use super::{Fault, scalar};
use crate::{Const, ConstKind, Constants, Module, Number, Type};
use hashbrown::HashMap;
use smallvec::SmallVec;

/// The scalars of a value in order, a matrix's column by column.
pub type Lanes = SmallVec<[Number; 4]>;

/// A scalar, vector or matrix.
pub struct Operand {
    pub ty: Type,
    pub lanes: Lanes,
}

impl Operand {
    pub(super) fn new(constants: &Constants, constant: Const) -> Operand {
        let ty = constants.ty(constant);
        let Some((columns, rows)) = ty.dimensions() else {
            return Operand { ty, lanes: constants.lanes(constant).collect() };
        };
        let lanes = (0..columns * rows).map(|index| match constants.kind(constant) {
            ConstKind::Composite(all) => constants.lane(all[(index / rows) as usize], index % rows),
            ConstKind::Splat(column) => constants.lane(column, index % rows),
            _ => constants.lane(constant, 0),
        });
        Operand { ty, lanes: lanes.collect() }
    }

    /// A scalar stands for itself in every lane.
    pub(super) fn lane(&self, index: usize) -> Number {
        self.lanes[if self.ty.is_scalar() { 0 } else { index }]
    }
}

/// The scalar, vector, matrix, or struct of like members, whose scalars are `lanes`.
pub(super) fn assemble(module: &mut Module, ty: Type, lanes: &[Number]) -> Const {
    if ty.is_scalar() {
        return module.constants.number(lanes[0]);
    }
    let width = module.types.component(ty, 0).lanes() as usize;
    let components: SmallVec<[Const; 4]> = (lanes.chunks(width).zip(0..))
        .map(|(chunk, index)| assemble(module, module.types.component(ty, index), chunk))
        .collect();
    module.constants.composite(&module.types, ty, &components)
}

pub(super) fn construct(module: &mut Module, ty: Type, operands: &[Const]) -> Const {
    let Module { types, constants, .. } = module;
    let Some(&first) = operands.first() else { return constants.zero(ty) };
    let is_flat = match ty.dimensions() {
        Some(_) => constants.ty(first).is_vector(),
        None => !ty.is_vector() || operands.len() == ty.lanes() as usize,
    };
    match operands {
        [only] if constants.ty(*only) == ty => first,
        [only] if ty.is_vector() => constants.splat(ty, *only),
        _ if is_flat => constants.composite(types, ty, operands),
        _ => {
            let lanes: Lanes = operands.iter().flat_map(|&part| constants.lanes(part)).collect();
            assemble(module, ty, &lanes)
        }
    }
}

/// A constant as the same shape of other scalars.
pub(super) fn convert(module: &mut Module, constant: Const, to: Type) -> Result<Const, Fault> {
    Converter { module, arrays: HashMap::new() }.convert(constant, to)
}

struct Converter<'a> {
    module: &'a mut Module,
    /// Nested arrays may share their elements, so that expanding them would take exponential time.
    arrays: HashMap<Const, Const>,
}

impl Converter<'_> {
    fn convert(&mut self, constant: Const, to: Type) -> Result<Const, Fault> {
        Ok(match self.module.constants.kind(constant) {
            _ if self.module.constants.ty(constant) == to => constant,
            ConstKind::Number(number) => {
                let converted = scalar::convert(number, to.scalar().expect("a scalar type"))?;
                self.module.constants.number(converted)
            }
            ConstKind::Zero => self.module.constants.zero(to),
            ConstKind::Splat(component) => {
                let component = self.component(component, to, 0)?;
                self.module.constants.splat(to, component)
            }
            ConstKind::Composite(components) => {
                let mut components = SmallVec::<[Const; 4]>::from_slice(components);
                for (component, index) in components.iter_mut().zip(0..) {
                    *component = self.component(*component, to, index)?;
                }
                self.module.constants.composite(&self.module.types, to, &components)
            }
        })
    }

    fn component(&mut self, constant: Const, parent: Type, index: u32) -> Result<Const, Fault> {
        let to = self.module.types.component(parent, index);
        if !self.module.types.is_aggregate(to) {
            return self.convert(constant, to);
        }
        if let Some(&known) = self.arrays.get(&constant) {
            return Ok(known);
        }
        let converted = self.convert(constant, to)?;
        self.arrays.insert(constant, converted);
        Ok(converted)
    }
}
