//! WGSL again: any module, transformed or not, as text that a browser accepts.

mod declarations;
mod minify;
mod types;
mod values;

use crate::text::{Context, Dialect, Grammar, Ident, Local, Printer};
use hashbrown::HashMap;
use std::borrow::Cow;
use tinct_ir::{
    Builtin, Code, Const, Diagnostic, Inst, Module, Number, OpSet, OverrideExpr, Predeclared,
    Properties, Span, Struct, Type, TypeKind, TypeName, Value,
};
use tinct_syntax::Standing;

/// The options that only WGSL has.
///
/// ```
/// let program = tinct::Program::from_wgsl("fn unused() {} @fragment fn f() {}")?;
/// let mut options = tinct::wgsl::Options::default();
/// options.target.minify = true;
/// assert_eq!(program.to_wgsl(&options)?.text.trim(), "@fragment fn f(){}");
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields, rename_all = "camelCase")
)]
#[non_exhaustive]
pub struct Settings {
    /// Drop dead code and blankspace, and shorten every name that the host does not refer to.
    pub minify: bool,
}

pub struct Printed {
    pub text: String,
    /// The entry points and overrides whose names would have hidden something that the output
    /// uses, each with the name that it has instead.
    pub renamed: Vec<(String, String)>,
}

pub fn emit(module: &Module, settings: &Settings) -> Result<Printed, Diagnostic> {
    if module.properties.contains(Properties::IO_VARIABLES) {
        let message = "WGSL output cannot follow `io-variables`: WGSL has no such variables";
        return Err(Diagnostic::error(Code::TransformOrder, Span::NONE, message));
    }
    types::check_substituted_lengths(module)?;
    let mut p = Printer::new(module, Wgsl::new(module, *settings));
    let renamed = p.module_declarations();
    let text = p.finish(Printer::directives, "")?;
    Ok(Printed { text: if settings.minify { minify::squeeze(&text) } else { text }, renamed })
}

struct Wgsl {
    settings: Settings,
    /// What the output calls, and so must not be hidden.
    ops: OpSet,
    has_buffers: bool,
    /// By `OverrideId`.
    overrides: Vec<Ident>,
    /// Types with a length that is an expression. Only an alias can name such a type twice.
    aliases: HashMap<Type, Ident>,
    /// The text of some override expressions, so that printing a long chain needs no deep recursion.
    rendered: HashMap<OverrideExpr, String>,
}

impl Wgsl {
    fn new(module: &Module, settings: Settings) -> Wgsl {
        let params =
            module.live_functions().flat_map(|(_, f)| f.params().map(|(_, param)| param.ty));
        let mut types = module.live_globals().map(|(_, global)| global.ty).chain(params);
        let (overrides, aliases, rendered) = Default::default();
        Wgsl {
            settings,
            ops: module.contents.ops
                | module.overrides.graph.summary().ops
                | values::CONSTANT_MAKERS,
            has_buffers: types
                .any(|ty| matches!(module.types.kind(ty.pointee()), TypeKind::Buffer(_))),
            overrides,
            aliases,
            rendered,
        }
    }
}

impl Dialect for Wgsl {
    const GRAMMAR: Grammar = Grammar {
        is_wgsl: true,
        explicit_pointers: true,
        loop_variables_leak: false,
        max_arms: 100,
    };

    fn is_reserved(&self, name: &str) -> bool {
        match Standing::of(name) {
            Standing::Free => false,
            Standing::Predeclared(Predeclared::Function(builtin)) => self.ops.calls(builtin),
            Standing::Predeclared(Predeclared::Type(TypeName::Buffer)) => self.has_buffers,
            Standing::Predeclared(_) | Standing::Reserved => true,
        }
    }

    fn is_reserved_member(&self, name: &str) -> bool {
        Standing::of(name) == Standing::Reserved
    }

    fn legalize(name: &str) -> Cow<'_, str> {
        // The names of the structs that built-in functions return start so.
        name.strip_prefix("__").unwrap_or(name).into()
    }

    fn ty(p: &mut Printer<'_, Self>, ty: Type) {
        p.type_name(ty);
    }

    fn declare_struct(p: &mut Printer<'_, Self>, ty: Type, structure: &Struct) {
        if structure.result_of.is_none() {
            p.hoist(|p| p.struct_declaration(ty, structure));
        }
    }

    fn declare_table(p: &mut Printer<'_, Self>, name: Ident, table: Const) {
        p.write("const ");
        p.ident(name);
        p.write(" = ");
        p.composite(table);
        p.write(";\n");
    }

    fn declare_local(p: &mut Printer<'_, Self>, local: Local) {
        p.local_declaration(local);
    }

    fn number(p: &mut Printer<'_, Self>, number: Number) {
        p.literal(number);
    }

    fn composite(p: &mut Printer<'_, Self>, constant: Const, _: Context) {
        p.composite(constant);
    }

    fn construct(p: &mut Printer<'_, Self>, ty: Type, parts: &[Value], _: Context) {
        p.constructor(ty);
        p.arguments(parts);
    }

    fn builtin(
        p: &mut Printer<'_, Self>,
        builtin: Builtin,
        call: &Inst,
        args: &[Value],
        _: Context,
    ) {
        p.builtin_call(builtin, call.ty, args);
    }

    fn outer_value(p: &mut Printer<'_, Self>, value: Value, context: Context) {
        match value.as_global() {
            Some(global) => p.global(global),
            None => p.override_expression(value.as_override().expect("not a variable"), context),
        }
    }
}
