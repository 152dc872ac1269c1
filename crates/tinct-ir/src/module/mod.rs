//! A whole shader module, and its declarations.

mod census;
mod contents;
mod function;
mod global;
mod host;
mod overrides;
mod polyfills;
mod properties;

pub use census::Census;
pub use contents::Contents;
pub use function::{Entry, Function, FunctionId, Header};
pub use global::{Binding, Global, GlobalId, Io, Purpose};
pub use host::{HostKind, HostValue};
pub use overrides::{Override, OverrideExpr, OverrideId, Overrides};
pub use polyfills::Polyfills;
pub use properties::Properties;

use crate::{Body, Constants, Extension, Id, Names, Table, Type, Types, Value, ValueKind};
use crate::{Code, Diagnostic, Span, suggest};
use std::sync::{Arc, OnceLock};

/// Transforms replace functions and variables. So many are quicker to copy than to overlay.
const FEW_ROWS: usize = 32;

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
    /// What transforms have asked the host to supply. Those count whose holder is in use.
    pub host_values: Vec<HostValue>,
    /// The names of the transforms that have been applied, in order.
    pub history: Vec<&'static str>,
    /// Of the variables as they were frozen, if there were enough to freeze.
    census: Option<Arc<OnceLock<Census>>>,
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
            host_values: Vec::new(),
            history: Vec::new(),
            census: None,
        }
    }

    /// Takes all that has been declared as the module's contents. Callees must have been pushed
    /// before their callers.
    pub fn keep_all(&mut self) {
        let contents = Arc::make_mut(&mut self.contents);
        *contents = Contents::default();
        for (id, function) in self.functions.iter() {
            contents.roots.push(id);
            contents.functions.push(id);
            contents.ops |= function.body.summary().ops;
        }
        (0..self.globals.len()).for_each(|index| contents.globals.push(GlobalId::new(index)));
    }

    /// Makes clones cheap.
    pub fn freeze(&mut self) {
        self.types.freeze();
        self.constants.freeze();
        if self.globals.len() > FEW_ROWS {
            self.globals.freeze();
            self.census = Some(Arc::default());
        }
        if self.functions.len() > FEW_ROWS {
            self.functions.freeze();
        }
    }

    /// The functions in use, callees first.
    pub fn live_functions(&self) -> impl DoubleEndedIterator<Item = (FunctionId, &Function)> {
        self.contents.functions.iter().map(|&id| (id, &*self.functions[id]))
    }

    /// The variables in use.
    pub fn live_globals(&self) -> impl Iterator<Item = (GlobalId, &Global)> {
        self.contents.globals.iter().map(|&id| (id, &self.globals[id]))
    }

    pub fn is_live(&self, global: GlobalId) -> bool {
        self.contents.globals.binary_search(&global).is_ok()
    }

    pub fn entry_points(&self) -> impl Iterator<Item = (FunctionId, &Function, Entry)> {
        self.contents.roots.iter().filter_map(|&id| {
            let function = &*self.functions[id];
            Some((id, function, function.header.entry?))
        })
    }

    /// The entry point that is called `name`. It takes linear time.
    pub fn find_entry_point(&self, name: &str) -> Result<FunctionId, Diagnostic> {
        let mut all = Vec::from_iter(self.entry_points().map(|(id, f, _)| (id, f.header)));
        if let Some(&(id, _)) = all.iter().find(|(_, header)| self.names[header.name] == *name) {
            return Ok(id);
        }
        all.sort_by_key(|(_, header)| header.span);
        let names = suggest::one_of(all.iter().map(|(_, header)| &self.names[header.name]));
        let message = format!("the shader has no entry point `{}`", name.escape_debug());
        Err(Diagnostic::error(Code::UnknownEntryPoint, Span::NONE, message).note(match all.len() {
            0 => "no function is marked `@vertex`, `@fragment` or `@compute`".to_owned(),
            _ => format!("choose from {names}"),
        }))
    }

    /// The type of an operand of `body`.
    #[inline(always)]
    pub fn type_of(&self, body: &Body, value: Value) -> Type {
        body.definition(value).map_or_else(|| self.type_of_outer(value), |inst| inst.ty)
    }

    fn type_of_outer(&self, value: Value) -> Type {
        match value.kind() {
            ValueKind::Inst(_) => unreachable!("a result belongs to its body"),
            ValueKind::Const(constant) => self.constants.ty(constant),
            ValueKind::Global(global) => self.globals[global].ty,
            ValueKind::Override(expr) => self.overrides[expr].ty,
        }
    }

    /// The value of an operand that is an integer constant, or its first lane.
    #[inline]
    pub fn integer(&self, value: Value) -> Option<i64> {
        self.constants.integer(value.as_const()?)
    }
}
