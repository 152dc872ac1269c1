//! A whole shader module, and its declarations.

mod contents;
mod function;
mod global;
mod overrides;
mod polyfills;
mod properties;

pub use contents::Contents;
pub use function::{Entry, Function, FunctionId, Header};
pub use global::{Binding, Global, GlobalId, Io, Purpose};
pub use overrides::{Override, OverrideExpr, OverrideId, Overrides};
pub use polyfills::Polyfills;
pub use properties::Properties;

use crate::{Body, Constants, Extension, Names, OpSet, Table, Type, Types, Value, ValueKind};
use std::sync::Arc;

/// A checked shader module. Once it is [frozen](Module::freeze), a clone takes constant time, and
/// changes to the clone do not show in the original.
#[derive(Clone, Debug)]
pub struct Module {
    pub names: Names,
    pub types: Types,
    pub constants: Constants,
    pub overrides: Arc<Overrides>,
    pub globals: Table<GlobalId, Global>,
    pub functions: Table<FunctionId, Arc<Function>>,
    pub contents: Arc<Contents>,
    /// What the `enable` directives turn on, each once.
    pub extensions: Vec<Extension>,
    pub properties: Properties,
    /// The polyfills that nothing in the module still needs.
    pub polyfills: Polyfills,
    /// The names of the transforms that have been applied, in order.
    pub history: Vec<&'static str>,
}

impl Module {
    pub fn new(source: &str) -> Module {
        Module {
            names: Names::new(source),
            types: Types::default(),
            constants: Constants::default(),
            overrides: Arc::default(),
            globals: Table::default(),
            functions: Table::default(),
            contents: Arc::default(),
            extensions: Vec::new(),
            properties: Properties::empty(),
            polyfills: Polyfills::empty(),
            history: Vec::new(),
        }
    }

    /// Takes all that has been declared as the module's contents. Callees must have been pushed
    /// before their callers.
    pub fn keep_all(&mut self) {
        let functions: Vec<_> = self.functions.iter().map(|(id, _)| id).collect();
        let bodies = self.functions.iter().map(|(_, function)| &function.body);
        self.contents = Arc::new(Contents {
            roots: functions.clone(),
            functions,
            globals: self.globals.iter().map(|(id, _)| id).collect(),
            ops: bodies.fold(OpSet::EMPTY, |ops, body| ops | body.summary().ops),
        });
    }

    /// Makes clones cheap.
    pub fn freeze(&mut self) {
        self.types.freeze();
        self.constants.freeze();
        self.globals.freeze();
        self.functions.freeze();
    }

    /// The functions in use, callees first.
    pub fn live_functions(&self) -> impl DoubleEndedIterator<Item = (FunctionId, &Function)> {
        self.contents.functions.iter().map(|&id| (id, &*self.functions[id]))
    }

    /// The variables in use.
    pub fn live_globals(&self) -> impl Iterator<Item = (GlobalId, &Global)> {
        self.contents.globals.iter().map(|&id| (id, &self.globals[id]))
    }

    pub fn entry_points(&self) -> impl Iterator<Item = (FunctionId, &Function, Entry)> {
        self.contents.roots.iter().filter_map(|&id| {
            let function = &*self.functions[id];
            Some((id, function, function.header.entry?))
        })
    }

    /// The type of an operand of `body`.
    #[inline]
    pub fn type_of(&self, body: &Body, value: Value) -> Type {
        match value.kind() {
            ValueKind::Inst(inst) => body[inst].ty,
            ValueKind::Const(constant) => self.constants.ty(constant),
            ValueKind::Global(global) => self.globals[global].ty,
            ValueKind::Override(expr) => self.overrides[expr].ty,
        }
    }

    /// The value of an operand that is an integer constant, or its first lane.
    pub fn integer(&self, value: Value) -> Option<i64> {
        let constant = value.as_const().filter(|&c| self.constants.ty(c).is_integer())?;
        self.constants.lane(constant, 0).integer()
    }
}
