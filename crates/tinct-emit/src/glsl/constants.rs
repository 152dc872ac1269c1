//! Constants. GLSL has no short way to write a zero array, so a function makes a large one, and
//! whatever holds that is set when `main` starts.

use super::Glsl;
use crate::text::{Context, Dialect, Ident, Printer};
use tinct_ir::{Const, ConstKind, Number, Type, TypeKind};

/// The size in bytes of the largest zero that is spelled out.
const MAX_SPELLED_ZERO: u32 = 64;

impl Printer<'_, Glsl> {
    #[inline(never)]
    pub(super) fn literal(&mut self, number: Number) {
        Glsl::number(self, number);
    }

    pub(super) fn composite(&mut self, constant: Const) {
        let constants = &self.module.constants;
        let ty = constants.ty(constant);
        match constants.kind(constant) {
            ConstKind::Zero => self.zero(ty),
            ConstKind::Splat(lane) if ty.is_vector() => {
                self.constructed(ty, |p| p.constant(lane, Context::WHOLE));
            }
            _ => self.constructed(ty, |p| p.components(constant)),
        }
    }

    /// `ty(..)`
    pub(super) fn constructed(&mut self, ty: Type, arguments: impl FnOnce(&mut Self)) {
        self.type_name(ty);
        self.bracket_if(true, arguments);
    }

    pub(super) fn zero(&mut self, ty: Type) {
        if let Some(scalar) = ty.scalar() {
            match ty.is_scalar() {
                true => self.literal(Number::zero(scalar)),
                false => self.constructed(ty, |p| p.literal(Number::zero(scalar))),
            }
        } else if self.is_zeroed_by_call(ty) {
            let name = self.helper("zero_value", [ty; 2], |p, name| p.zero_function(name, ty));
            self.ident(name);
            self.write("()");
        } else {
            self.spelled_zero(ty);
        }
    }

    fn is_zeroed_by_call(&self, ty: Type) -> bool {
        self.module.types.facts(ty).size > MAX_SPELLED_ZERO
    }

    fn spelled_zero(&mut self, ty: Type) {
        let types = &self.module.types;
        match types.kind(ty) {
            TypeKind::Array { element, count } => {
                let elements = 0..count.fixed().expect("it is constructible");
                self.constructed(ty, |p| p.separated(elements, |p, _| p.zero(element)));
            }
            TypeKind::Struct(id) => {
                self.constructed(ty, |p| p.separated(&types[id].members, |p, m| p.zero(m.ty)));
            }
            _ => unreachable!("only arrays and structs have parts to spell"),
        }
    }

    #[cold]
    fn zero_function(&mut self, name: Ident, ty: Type) {
        self.type_name(ty);
        self.write(" ");
        self.ident(name);
        self.write("()");
        self.open();
        if let TypeKind::Array { element, count } = self.module.types.kind(ty) {
            let zero = self.capture(|p| p.zero(element));
            let [array, index] = ["zeros", "i"].map(|wanted| self.fresh_local(wanted));
            let declaration = self.capture(|p| p.declarator(ty, array));
            let (array, i) = (self.namer[array].to_owned(), self.namer[index].to_owned());
            let count = count.fixed().expect("it is constructible");
            self.line(&format!("{declaration};"));
            self.line(&format!("for (int {i} = 0; {i} < {count}; {i}++) {{"));
            self.line(&format!("    {array}[{i}] = {zero};"));
            self.line("}");
            self.line(&format!("return {array};"));
        } else {
            self.start_line();
            self.write("return ");
            self.spelled_zero(ty);
            self.write(";\n");
        }
        self.close_line();
    }

    pub(super) fn table_declaration(&mut self, name: Ident, table: Const) {
        let value = self.capture(|p| p.composite(table));
        let is_computed = match self.module.constants.kind(table) {
            ConstKind::Composite(components) => components.iter().any(|&c| self.is_computed(c)),
            ConstKind::Splat(component) => self.is_computed(component),
            ConstKind::Number(_) | ConstKind::Zero => false,
        };
        if is_computed {
            self.dialect.computed.insert(table, ());
        } else {
            self.write("const ");
        }
        self.initialized(self.module.constants.ty(table), name, &value, is_computed);
    }

    /// A private variable.
    pub(super) fn private_declaration(&mut self, ty: Type, name: Ident, value: Option<Const>) {
        let text = self.capture(|p| match value {
            Some(value) => p.constant(value, Context::WHOLE),
            None => p.zero(ty),
        });
        let is_computed = value.map_or(self.is_zeroed_by_call(ty), |value| self.is_computed(value));
        self.initialized(ty, name, &text, is_computed);
    }

    /// It knows only of the tables that have been printed.
    fn is_computed(&self, constant: Const) -> bool {
        let constants = &self.module.constants;
        let ty = constants.ty(constant);
        ty.is_tabled()
            && (self.dialect.computed.get(&constant).is_some()
                || (constants.is_zero(constant) && self.is_zeroed_by_call(ty)))
    }

    fn initialized(&mut self, ty: Type, name: Ident, value: &str, is_computed: bool) {
        self.declarator(ty, name);
        if is_computed {
            self.dialect.startup.extend(["    ", &self.namer[name], " = ", value, ";\n"]);
        } else {
            self.out.extend([" = ", value]);
        }
        self.write(";\n");
    }
}
