//! Constants. An array or struct is declared once, by name, however often it is used.

use super::{Context, Dialect, Piece, Printer};
use tinct_ir::{Const, ConstKind, Number};

impl<D: Dialect> Printer<'_, D> {
    #[inline(never)]
    pub(crate) fn constant(&mut self, constant: Const, context: Context) {
        match self.module.constants.kind(constant) {
            ConstKind::Number(number) => {
                let is_negative = || {
                    number.float().is_some_and(f64::is_sign_negative)
                        || number.integer().is_some_and(i64::is_negative)
                };
                let needs_brackets =
                    context == Context::Postfixed || (context.brackets_prefix() && is_negative());
                self.bracket_if(needs_brackets, |p| D::number(p, number));
            }
            ConstKind::Splat(_) | ConstKind::Composite(_)
                if self.module.constants.ty(constant).is_tabled() =>
            {
                self.table(constant)
            }
            _ => D::composite(self, constant, context),
        }
    }

    /// Prints the name of a constant that is declared at module scope.
    pub(crate) fn table(&mut self, table: Const) {
        let name = self.tables.get(&table).unwrap_or_else(|| {
            let is_struct = self.module.types.structure(self.module.constants.ty(table)).is_some();
            let name = self.fresh_global(if is_struct { "constant" } else { "table" });
            self.tables.insert(table, name);
            self.hoist(|p| D::declare_table(p, name, table));
            name
        });
        self.ident(name);
    }

    /// Prints every component of a constant that is not zero, with commas between them.
    pub(crate) fn components(&mut self, composite: Const) {
        let (constants, print) =
            (&self.module.constants, |p: &mut Self, c| p.constant(c, Context::Whole));
        match constants.kind(composite) {
            ConstKind::Composite(components) => self.separated(components.iter().copied(), print),
            ConstKind::Splat(component) => {
                let count = self
                    .module
                    .types
                    .elements(constants.ty(composite))
                    .and_then(|(_, n)| n.fixed());
                self.separated((0..count.expect("it is constructible")).map(|_| component), print);
            }
            ConstKind::Number(_) | ConstKind::Zero => unreachable!("it has no stored components"),
        }
    }

    /// Prints the one of `suffixes` that is for the number's type: `bool`, `i32`, `u32`, `f32` or `f16`.
    #[inline]
    pub(crate) fn suffix(&mut self, number: Number, suffixes: &[Piece; 5]) {
        self.out.piece(&suffixes[number.scalar() as usize]);
    }

    /// Prints a number with no suffix. A float gets the fewest digits that read back as the same
    /// `f32`, and always a point or an exponent.
    pub(crate) fn digits(&mut self, number: Number) {
        match number {
            Number::Bool(value) => self.write(if value { "true" } else { "false" }),
            Number::I32(value) => self.integer(value),
            Number::U32(value) => self.integer(value),
            // Most floats in shaders are small whole numbers, which need no search for digits.
            Number::F32(value) | Number::F16(value)
                if f32::from(value as i16).to_bits() == value.to_bits() =>
            {
                self.integer(value as i16);
                self.write(".0");
            }
            Number::F32(value) | Number::F16(value) => {
                let mut buffer = ryu::Buffer::new();
                let digits = buffer.format_finite(value);
                // Compilers read through `f64`, and rounding twice is wrong for a very few floats.
                // The shortest digits of the largest are above it, which WGSL will not convert.
                let is_wrong = |wide: f64| wide as f32 != value || wide.abs() > f32::MAX.into();
                if digits.len() > 8 && digits.parse().is_ok_and(is_wrong) {
                    self.out.push_str(ryu::Buffer::new().format_finite(f64::from(value)));
                } else {
                    self.out.push_str(digits);
                }
            }
            Number::AbstractInt(_) | Number::AbstractFloat(_) => unreachable!("the IR is concrete"),
        }
    }
}
