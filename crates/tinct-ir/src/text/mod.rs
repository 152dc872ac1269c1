//! The IR as text, for people to read and for tests to compare.
//!
//! ```text
//! @group(0) @binding(0) var total: ptr<storage, u32, read_write>
//!
//! fn add(%n: u32) {
//!   %1: u32 = load total
//!   %2: u32 = %1 + %n
//!   store total, %2
//!   return
//! }
//! ```
//!
//! `%` marks a function's values, `$` override expressions and `#` large constants. Everything is
//! ordered and numbered by its first use, so two modules that differ only in ids print the same.

mod code;
mod constant;
mod declarations;
mod order;
#[cfg(test)]
mod tests;

use crate::{
    AddressSpace, Const, Count, FunctionId, GlobalId, Id, Module, Name, Properties, StructId,
};
use crate::{Type, TypeKind, Value, ValueKind};
use hashbrown::HashMap;
use order::Order;

/// The live part of `module`.
pub fn text(module: &Module) -> String {
    let order = Order::of(module);
    let mut printer = Printer::new(module, &order);
    let substituted = module.properties.contains(Properties::NO_OVERRIDES);
    let overrides = if substituted { String::new() } else { printer.overrides() };
    let globals = order.globals.iter().map(|&global| printer.global(global)).collect();
    let functions: Vec<_> = order.functions.iter().map(|&id| printer.function(id)).collect();

    let mut sections = printer.struct_declarations;
    sections.extend([printer.constant_lines, overrides, globals]);
    sections.extend(functions);
    sections.retain(|section| !section.is_empty());
    sections.join("\n")
}

/// Tells apart the things that share a name: `x`, `x.1`, `x.2`. No identifier has a dot.
#[derive(Default)]
struct Namer<'a> {
    uses: HashMap<&'a str, u32>,
}

impl<'a> Namer<'a> {
    fn unique(&mut self, module: &'a Module, name: Name) -> String {
        let name = &module.names[name];
        let uses = self.uses.entry(name).and_modify(|uses| *uses += 1).or_insert(0);
        if *uses == 0 { name.to_owned() } else { format!("{name}.{uses}") }
    }
}

struct Printer<'a> {
    module: &'a Module,
    namer: Namer<'a>,
    structs: HashMap<StructId, String>,
    globals: HashMap<GlobalId, String>,
    functions: HashMap<FunctionId, String>,
    override_exprs: Vec<String>,
    /// The values of the function at hand, by instruction.
    locals: Vec<String>,
    large_constants: HashMap<Const, usize>,
    // Structs and constants are declared as they turn up, but printed before all else.
    struct_declarations: Vec<String>,
    constant_lines: String,
}

impl<'a> Printer<'a> {
    fn new(module: &'a Module, order: &Order) -> Printer<'a> {
        let mut namer = Namer::default();
        let mut unique = |name| namer.unique(module, name);
        // The roots come last, but should keep their own names.
        let functions = order.functions.iter().rev();
        Printer {
            module,
            functions: functions
                .map(|&id| (id, unique(module.functions[id].header.name)))
                .collect(),
            globals: order
                .globals
                .iter()
                .map(|&id| (id, unique(module.globals[id].name)))
                .collect(),
            namer,
            structs: HashMap::new(),
            override_exprs: Vec::new(),
            locals: Vec::new(),
            large_constants: HashMap::new(),
            struct_declarations: Vec::new(),
            constant_lines: String::new(),
        }
    }

    /// A module that fails to verify is the one that most needs printing, so this never panics
    /// over an operand that is not in scope.
    fn value(&mut self, value: Value) -> String {
        let known = match value.kind() {
            ValueKind::Const(constant) => return self.constant(constant),
            ValueKind::Inst(inst) => self.locals.get(inst.index()),
            ValueKind::Global(global) => self.globals.get(&global),
            ValueKind::Override(expr) => self.override_exprs.get(expr.index()),
        };
        known.filter(|name| !name.is_empty()).map_or_else(|| format!("<{value:?}>"), String::clone)
    }

    fn values(&mut self, values: &[Value]) -> String {
        values.iter().map(|&value| self.value(value)).collect::<Vec<_>>().join(", ")
    }

    /// As WGSL spells it, but with this text's names for structs and override expressions.
    fn ty(&mut self, ty: Type) -> String {
        match self.module.types.kind(ty) {
            TypeKind::Struct(id) => self.structure(id, ty),
            TypeKind::Array { element, count } => {
                let element = self.ty(element);
                match count {
                    Count::Fixed(count) => format!("array<{element}, {count}>"),
                    Count::Override(expr) => {
                        format!("array<{element}, {}>", self.value(expr.into()))
                    }
                    Count::Runtime => format!("array<{element}>"),
                }
            }
            TypeKind::Buffer(Count::Override(expr)) => {
                format!("buffer<{}>", self.value(expr.into()))
            }
            TypeKind::Pointer { space, pointee, access } => match space {
                AddressSpace::Storage => format!("ptr<{space}, {}, {access}>", self.ty(pointee)),
                _ => format!("ptr<{space}, {}>", self.ty(pointee)),
            },
            _ => self.module.spell(ty).to_string(),
        }
    }
}
