//! Constants. An array or struct is declared once, by name, however often it is used.

use super::{Context, Dialect, Printer};
use tinct_ir::{Const, ConstKind};

impl<D: Dialect> Printer<'_, D> {
    #[inline(never)]
    pub(crate) fn constant(&mut self, constant: Const, context: Context) {
        if !context.brackets_prefix()
            && let Some(number) = self.module.constants.as_number(constant)
        {
            return D::number(self, number);
        }
        self.wrapped_or_composite(constant, context);
    }

    #[inline(never)]
    fn wrapped_or_composite(&mut self, constant: Const, context: Context) {
        let constants = &self.module.constants;
        if let Some(number) = constants.as_number(constant) {
            let is_negative = number.float().is_some_and(f64::is_sign_negative)
                || number.integer().is_some_and(i64::is_negative);
            let needs_brackets = context == Context::POSTFIXED || is_negative;
            self.bracket_if(needs_brackets, |p| p.constant(constant, Context::WHOLE));
        } else if constants.ty(constant).is_tabled() && !constants.is_zero(constant) {
            self.table(constant);
        } else {
            D::composite(self, constant, context);
        }
    }

    /// Prints the name of a constant that is declared at module scope.
    #[inline(never)]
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
            (&self.module.constants, |p: &mut Self, c| p.constant(c, Context::WHOLE));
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
}
