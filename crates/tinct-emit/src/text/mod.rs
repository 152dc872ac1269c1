//! What the text targets share: naming, which values print inline, precedence, control flow and
//! literals. A [`Dialect`] adds its types, declarations and intrinsics.
//!
//! A function is first read by [`plan`], which decides the form of each instruction, and then
//! printed in one loop. Only expressions recurse, and the plan bounds their depth.

pub(crate) mod c_family;
mod constant;
mod context;
mod dialect;
mod expression;
mod loops;
mod namer;
mod naming;
mod number;
mod output;
mod piece;
mod plan;
mod reach;
mod spellings;
mod statement;
mod words;

pub(crate) use context::Context;
pub(crate) use dialect::{Dialect, Grammar, Initializer, Local, Placement, Sides};
pub(crate) use namer::Namer;
pub(crate) use number::Suffixes;
pub(crate) use output::Output;
pub(crate) use piece::{Piece, Word};
pub(crate) use spellings::Ident;
pub(crate) use words::{Prefixes, Sieve, WordSet};

use crate::cache::{Cache, InlineList, Memo};
use crate::excerpt::Excerpt;
use plan::Plan;
use tinct_ir::{Body, Const, Count, Diagnostic, Function, FunctionId, Module, Type, Value};

/// Prints one module in dialect `D`.
///
/// The fields are in order of use, as the first bytes of a struct take the shortest code to reach.
#[repr(C)]
pub(crate) struct Printer<'m, D> {
    /// The text that is being written.
    pub out: Output,
    pub module: &'m Module,
    /// The function that is being printed, or outside any, the graph of override expressions.
    pub body: &'m Body,
    indent: usize,
    plan: Plan,
    pub dialect: D,
    pub namer: Namer,
    /// Structs, tables and helpers. Each is written when first needed, and they all go before `out`.
    declarations: Vec<u8>,
    globals: Cache<Option<Ident>, 64>,
    functions: Cache<Option<Ident>, 32>,
    /// By a struct type's row: where the names of its members start in `members`, just after its own.
    structs: Cache<u32, 32>,
    members: InlineList<Option<Ident>, 48>,
    tables: Memo<Const, Ident>,
    /// The functions that are written as text, by name and two types.
    helpers: Memo<(&'static str, [Type; 2]), Ident>,
    /// The local that holds the stage's outputs, which the entry point returns.
    outputs: Option<Ident>,
    error: Option<Diagnostic>,
}

impl<'m, D: Dialect> Printer<'m, D> {
    #[inline(always)]
    pub(crate) fn new(module: &'m Module, dialect: D) -> Self {
        let (insts, longest) = crate::count_instructions(module);
        let globals = module.contents.globals.len();
        // With no call after these, the large fields are made in place.
        let text = Vec::with_capacity(300 + 128 * globals + 12 * insts);
        let declarations = Vec::with_capacity(200 + 76 * globals.min(10));
        let slots = Vec::with_capacity(longest + 1);
        Printer {
            namer: Namer::new(),
            module,
            dialect,
            body: &module.overrides.graph,
            out: Output::after(text),
            declarations,
            indent: 0,
            plan: Plan::new(slots),
            globals: Cache::default(),
            functions: Cache::default(),
            structs: Cache::default(),
            members: InlineList::new(0),
            tables: Memo::default(),
            helpers: Memo::default(),
            outputs: None,
            error: None,
        }
    }

    /// What `preamble` writes, `library`, the declarations, and then all that has been printed.
    pub(crate) fn finish(
        &mut self,
        preamble: impl FnOnce(&mut Self),
        library: &str,
    ) -> Result<String, Diagnostic> {
        if let Some(error) = self.error.take() {
            return Err(error);
        }
        let text = self.out.whole();
        text.truncate(text.trim_ascii_end().len());
        text.push(b'\n');
        let mut text = std::mem::take(text);
        preamble(self);
        let head = [self.out.since(0).bytes(), library.as_bytes(), &self.declarations];
        output::insert(&mut text, 0, head);
        Ok(output::into_string(text))
    }

    /// Notes what the target cannot express. Printing goes on, and the first error is the result.
    #[cold]
    pub(crate) fn refuse(&mut self, error: Diagnostic) {
        self.error.get_or_insert(error);
    }

    /// What an array of arrays is made of. Any other type gives itself.
    pub(crate) fn innermost_element(&self, mut ty: Type) -> Type {
        while let Some((element, _)) = self.array_of(ty) {
            ty = element;
        }
        ty
    }

    /// The element and the length, if `ty` is an array.
    #[inline(always)]
    pub(crate) fn array_of(&self, ty: Type) -> Option<(Type, Count)> {
        if ty.is_tabled() { self.module.types.elements(ty) } else { None }
    }

    #[inline]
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

    #[inline]
    pub(crate) fn integer(&mut self, value: impl Into<i64>) {
        self.out.integer(value.into());
    }

    #[inline(never)]
    pub(crate) fn ident(&mut self, ident: Ident) {
        self.namer.write(ident, &mut self.out);
    }

    pub(crate) fn ty(&mut self, ty: Type) {
        D::ty(self, ty);
    }

    /// Indents a new line.
    pub(crate) fn start_line(&mut self) {
        self.out.spaces(4 * self.indent);
    }

    #[inline]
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
        let (start, mut text) = (self.aside(print), Vec::new());
        self.out.move_end(start, &mut text);
        output::into_string(text)
    }

    /// Adds what `print` writes to the declarations, after any that it needs itself.
    pub(crate) fn hoist(&mut self, print: impl FnOnce(&mut Self)) {
        let start = self.aside(print);
        self.write("\n");
        self.out.move_end(start, &mut self.declarations);
    }

    /// Has `print` write as if at module scope, and gives where its text starts.
    fn aside(&mut self, print: impl FnOnce(&mut Self)) -> usize {
        let (start, indent) = (self.out.len(), std::mem::take(&mut self.indent));
        print(self);
        self.indent = indent;
        start
    }
}

/// Functions.
impl<'m, D: Dialect> Printer<'m, D> {
    /// Whether anything that is printed uses an instruction's result.
    pub(crate) fn is_used(&self, id: tinct_ir::InstId) -> bool {
        self.plan[id].is_used()
    }

    /// Prints a function. `signature` writes all that comes before the body's `{`, and names each
    /// parameter with [`name_local`](Self::name_local). `prologue` writes the body's first lines.
    /// Every variable that it mentions must have its name by then, so that no local takes it.
    pub(crate) fn function(
        &mut self,
        id: FunctionId,
        signature: impl FnOnce(&mut Self, &'m Function),
        prologue: impl FnOnce(&mut Self),
    ) {
        let function = &*self.module.functions[id];
        self.body = &function.body;
        self.plan.make(self.module, &self.dialect, id);
        self.namer.open_scope();
        signature(self, function);
        self.write(" {\n");
        self.indent = 1;
        prologue(self);
        self.statements();
        self.indent = 0;
        self.namer.close_scope();
        self.write("}\n\n");
        self.body = &self.module.overrides.graph;
    }
}
