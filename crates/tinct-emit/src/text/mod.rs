//! What the text targets share: naming, which values print inline, precedence, control flow and
//! literals. A [`Dialect`] adds its types, declarations and intrinsics.
//!
//! A function is first read by [`plan`], which decides the form of each instruction, and then
//! printed in one loop. Only expressions recurse, and the plan bounds their depth.

#[cfg(feature = "c-family")]
pub(crate) mod c_family;
mod constant;
mod dialect;
mod expression;
mod loops;
mod namer;
mod plan;
mod statement;
mod words;

pub(crate) use dialect::{Dialect, Grammar, Initializer, Local, Placement};
pub(crate) use expression::Context;
pub(crate) use namer::{Ident, Namer};
pub(crate) use words::WordSet;

use hashbrown::HashMap;
use plan::Plan;
use std::ops::Range;
use tinct_ir::{
    Body, Const, Diagnostic, Function, FunctionId, GlobalId, Id, InstId, Module, Name, Type,
    TypeKind, Value,
};

/// Prints one module in dialect `D`.
pub(crate) struct Printer<'m, D> {
    pub module: &'m Module,
    pub dialect: D,
    /// The function that is being printed, or outside any, the graph of override expressions.
    pub body: &'m Body,
    /// The text that is being written.
    pub out: String,
    /// Structs, tables and helpers. Each is written when first needed, and they all go before `out`.
    pub declarations: String,
    pub namer: Namer,
    indent: usize,
    plan: Plan,
    /// By instruction.
    locals: Vec<Ident>,
    globals: HashMap<GlobalId, Ident>,
    functions: HashMap<FunctionId, Ident>,
    /// Each struct's name, and the range of `members` that names its members.
    structs: HashMap<Type, (Ident, Range<usize>)>,
    members: Vec<Ident>,
    tables: HashMap<Const, Ident>,
    /// The functions that are written as text, by name and two types.
    #[cfg(feature = "c-family")]
    helpers: HashMap<(&'static str, [Type; 2]), Ident>,
    /// The local that holds the stage's outputs, which the entry point returns.
    outputs: Option<Ident>,
    error: Option<Diagnostic>,
}

impl<'m, D: Dialect> Printer<'m, D> {
    pub(crate) fn new(module: &'m Module, dialect: D) -> Self {
        let insts: usize = module.live_functions().map(|(_, f)| f.body.insts().len()).sum();
        Printer {
            module,
            dialect,
            body: &module.overrides.graph,
            out: String::with_capacity(512 + 16 * insts),
            declarations: String::with_capacity(1024),
            namer: Namer::with_capacity(16 + module.contents.globals.len() + insts / 8),
            indent: 0,
            plan: Plan::default(),
            locals: Vec::new(),
            globals: HashMap::with_capacity(module.contents.globals.len()),
            functions: HashMap::with_capacity(module.contents.functions.len()),
            structs: HashMap::new(),
            members: Vec::with_capacity(32),
            tables: HashMap::new(),
            #[cfg(feature = "c-family")]
            helpers: HashMap::new(),
            outputs: None,
            error: None,
        }
    }

    /// `preamble`, the declarations, and then all that has been printed.
    pub(crate) fn finish(self, preamble: &str) -> Result<String, Diagnostic> {
        match self.error {
            Some(error) => Err(error),
            None => Ok([preamble, &self.declarations, self.out.trim_end(), "\n"].concat()),
        }
    }

    /// Notes what the target cannot express. Printing goes on, and the first error is the result.
    #[cold]
    pub(crate) fn refuse(&mut self, error: Diagnostic) {
        self.error.get_or_insert(error);
    }

    /// What an array of arrays is made of. Any other type gives itself.
    pub(crate) fn innermost_element(&self, mut ty: Type) -> Type {
        while ty.is_tabled()
            && let TypeKind::Array { element, .. } = self.module.types.kind(ty)
        {
            ty = element;
        }
        ty
    }

    pub(crate) fn type_of(&self, value: Value) -> Type {
        self.module.type_of(self.body, value)
    }
}

/// Writing.
impl<D: Dialect> Printer<'_, D> {
    #[inline]
    pub(crate) fn write(&mut self, text: &str) {
        self.out.push_str(text);
    }

    pub(crate) fn integer(&mut self, value: impl itoa::Integer) {
        self.out.push_str(itoa::Buffer::new().format(value));
    }

    #[inline]
    pub(crate) fn ident(&mut self, ident: Ident) {
        self.out.push_str(&self.namer[ident]);
    }

    pub(crate) fn ty(&mut self, ty: Type) {
        D::ty(self, ty);
    }

    /// Indents a new line.
    #[inline]
    pub(crate) fn start_line(&mut self) {
        (0..self.indent).for_each(|_| self.out.push_str("    "));
    }

    pub(crate) fn line(&mut self, text: &str) {
        self.start_line();
        self.write(text);
        self.write("\n");
    }

    /// Ends a line by opening a block.
    pub(crate) fn open(&mut self) {
        self.write(" {\n");
        self.indent += 1;
        self.namer.open_scope();
    }

    /// Closes a block, and leaves the line open.
    pub(crate) fn close(&mut self) {
        self.namer.close_scope();
        self.indent -= 1;
        self.start_line();
        self.write("}");
    }

    pub(crate) fn close_line(&mut self) {
        self.close();
        self.write("\n");
    }

    pub(crate) fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.write(", ");
            }
            print(self, item);
        }
    }

    /// What `print` writes, apart from the text that is being written.
    pub(crate) fn capture(&mut self, print: impl FnOnce(&mut Self)) -> String {
        let out = std::mem::replace(&mut self.out, String::with_capacity(512));
        let indent = std::mem::take(&mut self.indent);
        print(self);
        self.indent = indent;
        std::mem::replace(&mut self.out, out)
    }

    /// Adds what `print` writes to the declarations, after any that it needs itself.
    pub(crate) fn hoist(&mut self, print: impl FnOnce(&mut Self)) {
        let declaration = self.capture(print);
        self.declarations.push_str(&declaration);
        self.declarations.push('\n');
    }
}

/// Names. Each is given out on first use, as near to the author's as the target allows.
impl<'m, D: Dialect> Printer<'m, D> {
    /// A name that nothing else in the output has, or will have.
    pub(crate) fn fresh_global(&mut self, wanted: &str) -> Ident {
        self.namer.global(&self.dialect, wanted)
    }

    /// A name that is free until the current block closes.
    pub(crate) fn fresh_local(&mut self, wanted: &str) -> Ident {
        self.namer.local(&self.dialect, wanted)
    }

    fn authored(&mut self, name: Name) -> Ident {
        self.fresh_global(&self.module.names[name])
    }

    pub(crate) fn global_name(&mut self, id: GlobalId) -> Ident {
        self.globals.get(&id).copied().unwrap_or_else(|| {
            let ident = self.authored(self.module.globals[id].name);
            *self.globals.entry(id).or_insert(ident)
        })
    }

    /// For a variable that does not go by its author's name.
    #[cfg(feature = "glsl")]
    pub(crate) fn set_global_name(&mut self, id: GlobalId, name: Ident) {
        self.globals.insert(id, name);
    }

    /// Ask for the names that the host refers to first, so that nothing else takes them.
    pub(crate) fn function_name(&mut self, id: FunctionId) -> Ident {
        self.functions.get(&id).copied().unwrap_or_else(|| {
            let ident = self.authored(self.module.functions[id].header.name);
            *self.functions.entry(id).or_insert(ident)
        })
    }

    /// Declares the struct if this is its first use.
    pub(crate) fn struct_name(&mut self, ty: Type) -> Ident {
        match self.structs.get(&ty) {
            Some(&(ident, _)) => ident,
            None => self.declare_struct(ty),
        }
    }

    pub(crate) fn member_name(&mut self, ty: Type, index: u32) -> Ident {
        match self.structs.get(&ty) {
            Some((_, members)) => self.members[members.start + index as usize],
            None => {
                self.declare_struct(ty);
                self.member_name(ty, index)
            }
        }
    }

    fn declare_struct(&mut self, ty: Type) -> Ident {
        let structure = self.module.types.structure(ty).expect("a struct");
        let (ident, mut inner) = (self.authored(structure.name), Vec::new());
        // In the C family, a member's name would hide a type's from the other members.
        for member in structure.members.iter().filter(|m| !D::GRAMMAR.is_wgsl && m.ty.is_tabled()) {
            let element = self.innermost_element(member.ty);
            inner.extend(element.is_tabled().then(|| self.struct_name(element)));
        }
        let first = self.members.len();
        let wanted = structure.members.iter().map(|member| &self.module.names[member.name]);
        self.namer.members(&self.dialect, wanted, &inner, &mut self.members);
        self.structs.insert(ty, (ident, first..self.members.len()));
        D::declare_struct(self, ty, structure);
        ident
    }

    /// Names the result of an instruction of the current function, in the current block.
    pub(crate) fn name_local(&mut self, id: InstId) -> Ident {
        let wanted = self.plan.name(self.body, id).map_or("v", |name| &self.module.names[name]);
        self.locals[id.index()] = self.fresh_local(wanted);
        self.locals[id.index()]
    }

    /// Whether anything that is printed uses an instruction's result.
    #[cfg(feature = "hlsl")]
    pub(crate) fn is_used(&self, id: InstId) -> bool {
        self.plan[id].uses > 0
    }

    /// Prints a function. `signature` writes all that comes before the body's `{`, and names each
    /// parameter with [`name_local`](Self::name_local). `prologue` writes the body's first lines.
    pub(crate) fn function(
        &mut self,
        id: FunctionId,
        signature: impl FnOnce(&mut Self, &'m Function),
        prologue: impl FnOnce(&mut Self),
    ) {
        let function = &*self.module.functions[id];
        self.body = &function.body;
        self.plan.make(self.module, &self.dialect, id);
        self.locals.clear();
        self.locals.resize(self.body.insts().len(), Ident::default());
        // A local must not take the name of something that the function is yet to mention.
        function.body.summary().globals.iter().for_each(|&global| _ = self.global_name(global));

        self.namer.open_scope();
        signature(self, function);
        self.open();
        prologue(self);
        self.statements();
        self.close();
        self.namer.close_scope();
        self.write("\n\n");
        self.body = &self.module.overrides.graph;
    }
}
