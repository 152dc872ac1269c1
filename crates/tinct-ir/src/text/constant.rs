//! Constants as WGSL spells them.

use crate::{Const, ConstKind, Module, Number};
use std::fmt::{self, Display, Formatter};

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

impl Module {
    /// A constant in full. An array or struct may be far longer than its stored form.
    pub(crate) fn spell_const(&self, constant: Const) -> impl Display {
        fmt::from_fn(move |f| {
            self.write_const(f, constant, &|f, component| self.spell_const(component).fmt(f))
        })
    }

    /// The outermost level of a constant. A splat shows its component once.
    pub(super) fn write_const(
        &self,
        f: &mut Formatter<'_>,
        constant: Const,
        write_component: &dyn Fn(&mut Formatter<'_>, Const) -> fmt::Result,
    ) -> fmt::Result {
        let kind = self.constants.kind(constant);
        let components = match &kind {
            ConstKind::Number(number) => return number.fmt(f),
            ConstKind::Zero => &[],
            ConstKind::Splat(component) => std::slice::from_ref(component),
            ConstKind::Composite(components) => components,
        };
        write!(f, "{}(", self.spell(self.constants.ty(constant)))?;
        for (index, &component) in components.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { ", " })?;
            write_component(f, component)?;
        }
        f.write_str(")")
    }
}
