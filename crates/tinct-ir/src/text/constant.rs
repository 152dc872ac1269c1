//! Constants as WGSL spells them.

use super::Printer;
use crate::{Const, ConstKind, Constants, Module, Number};
use std::fmt::{self, Display, Formatter};

/// A constant with more parts than this is declared once, and then named. A `mat4x4` has 21.
const INLINE_PARTS: usize = 21;

impl Display for Number {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Number::Bool(value) => write!(f, "{value}"),
            Number::I32(value) => write!(f, "{value}i"),
            Number::U32(value) => write!(f, "{value}u"),
            Number::F32(value) => write!(f, "{value:?}f"),
            Number::F16(value) => write!(f, "{value:?}h"),
            Number::AbstractInt(value) => write!(f, "{value}"),
            Number::AbstractFloat(value) => write!(f, "{value:?}"),
        }
    }
}

/// The components that are stored: none for a zero, and one for a splat.
fn stored(constants: &Constants, constant: Const) -> impl Iterator<Item = Const> {
    let (splat, listed) = match constants.kind(constant) {
        ConstKind::Splat(component) => (Some(component), &[][..]),
        ConstKind::Composite(components) => (None, components),
        ConstKind::Number(_) | ConstKind::Zero => (None, &[][..]),
    };
    splat.into_iter().chain(listed.iter().copied())
}

/// What is left of `budget` once each part of the constant has taken one.
fn spend(constants: &Constants, constant: Const, budget: usize) -> Option<usize> {
    stored(constants, constant)
        .try_fold(budget.checked_sub(1)?, |left, component| spend(constants, component, left))
}

impl Module {
    /// A scalar, vector or matrix, for a message.
    pub(crate) fn spell_const(&self, constant: Const) -> String {
        if let ConstKind::Number(number) = self.constants.kind(constant) {
            return number.to_string();
        }
        let parts: Vec<_> =
            stored(&self.constants, constant).map(|c| self.spell_const(c)).collect();
        format!("{}({})", self.spell(self.constants.ty(constant)), parts.join(", "))
    }
}

impl Printer<'_> {
    pub(super) fn constant(&mut self, constant: Const) -> String {
        let (module, constants) = (self.module, &self.module.constants);
        if !module.types.is_aggregate(constants.ty(constant)) {
            return module.spell_const(constant);
        }
        if let Some(number) = self.large_constants.get(&constant) {
            return format!("#{number}");
        }
        let parts: Vec<_> = stored(constants, constant).map(|part| self.constant(part)).collect();
        let text = format!("{}({})", self.ty(constants.ty(constant)), parts.join(", "));
        if spend(constants, constant, INLINE_PARTS).is_some() {
            return text;
        }
        let number = self.large_constants.len() + 1;
        self.large_constants.insert(constant, number);
        self.constant_lines += &format!("const #{number} = {text}\n");
        format!("#{number}")
    }
}
