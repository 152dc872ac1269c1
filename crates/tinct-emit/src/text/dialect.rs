//! What sets one text target apart from the others.

use super::{Context, Ident, Printer, Word};
use std::borrow::Cow;
use tinct_ir::{
    BinaryOp, Body, Builtin, Const, FunctionId, Inst, InstId, Module, Number, Struct, Type,
    UnaryOp, Value,
};

pub(crate) trait Dialect: Sized {
    const GRAMMAR: Grammar;
    /// Whether an array's type is all on the left of a name, as in `array<float, 2> name`.
    const ARRAYS_ARE_TEMPLATES: bool = false;
    const DISCARD: &str = "discard";

    /// A quick test that most names pass, and that none does which is illegal or reserved. It is
    /// given the name in both forms.
    fn is_ordinary(_word: &Word, _text: &[u8]) -> bool {
        false
    }

    /// Whether a declaration may not have this name. A suffix such as `_1` must free any name.
    fn is_reserved(&self, name: &str) -> bool;

    /// Whether a struct's member may not have this name.
    fn is_reserved_member(&self, name: &str) -> bool {
        self.is_reserved(name)
    }

    /// `name`, less what the target forbids in any identifier. If that is nothing, `name` itself.
    fn legalize(name: &str) -> Cow<'_, str>;

    /// What the way that the dialect prints an instruction asks of the plan. It is asked of calls,
    /// constructors, stores, short circuits, and loads of the stage's inputs.
    fn placement(&self, _module: &Module, _body: &Body, _inst: &Inst) -> Placement {
        Placement::default()
    }

    /// Whether `left = left <op> right` may be printed as `left <op>= right`.
    fn has_compound_assignment(&self, _op: BinaryOp, _left: Type, _right: Type) -> bool {
        true
    }

    /// Whether this memory may be the left side of any compound assignment.
    fn updates_in_place(&self, _module: &Module, _body: &Body, _pointer: Value) -> bool {
        true
    }

    fn ty(p: &mut Printer<'_, Self>, ty: Type);

    /// [Hoists](Printer::hoist) a struct's declaration. It and its members have their names by now.
    fn declare_struct(p: &mut Printer<'_, Self>, ty: Type, structure: &Struct);

    /// Writes the declaration of a constant array or struct, at module scope.
    fn declare_table(p: &mut Printer<'_, Self>, name: Ident, table: Const);

    /// Writes a local's declaration, without its `;`.
    fn declare_local(p: &mut Printer<'_, Self>, local: Local);

    fn number(p: &mut Printer<'_, Self>, number: Number);

    /// Writes a constant composite: a vector, a matrix, a zero of any type, or for
    /// [`declare_table`](Self::declare_table), an array or struct.
    fn composite(p: &mut Printer<'_, Self>, constant: Const, context: Context);

    // Each of these writes one kind of operation, which gives a `ty`.

    #[inline(always)]
    fn load(p: &mut Printer<'_, Self>, _ty: Type, pointer: Value, context: Context) {
        p.value(pointer, context);
    }

    #[inline(always)]
    fn store(p: &mut Printer<'_, Self>, pointer: Value, value: Value) {
        p.assignment(pointer, value);
    }

    #[inline(always)]
    fn component(p: &mut Printer<'_, Self>, _ty: Type, base: Value, index: u32) {
        p.component(base, index);
    }

    #[inline(always)]
    fn construct(p: &mut Printer<'_, Self>, ty: Type, parts: &[Value], _context: Context) {
        p.constructor_call(ty, parts);
    }

    #[inline(always)]
    fn unary(p: &mut Printer<'_, Self>, _ty: Type, op: UnaryOp, value: Value, context: Context) {
        p.unary(op, value, context);
    }

    #[inline(always)]
    fn binary(p: &mut Printer<'_, Self>, _ty: Type, op: BinaryOp, sides: Sides, context: Context) {
        p.infix(op, sides.0, sides.1, context);
    }

    fn builtin(
        p: &mut Printer<'_, Self>,
        builtin: Builtin,
        call: &Inst,
        args: &[Value],
        context: Context,
    );

    #[inline(always)]
    fn call(p: &mut Printer<'_, Self>, callee: FunctionId, args: &[Value]) {
        p.call_of(callee, args);
    }

    /// Writes an operand that is not a result: for most dialects, just the variable's name.
    #[inline(always)]
    fn outer_value(p: &mut Printer<'_, Self>, value: Value, _context: Context) {
        p.global(value.as_global().expect("overrides have been substituted"));
    }

    /// What a loop's line starts with.
    fn loop_attribute(&self) -> &'static str {
        ""
    }

    /// May write whole lines for an instruction that is no marker of control flow, naming its
    /// result if it has one. Says whether it did.
    fn statement(_p: &mut Printer<'_, Self>, _id: InstId, _inst: &Inst) -> bool {
        false
    }
}

/// An operator's left and right operands.
pub(crate) type Sides = (Value, Value);

/// How a dialect's statements differ.
pub(crate) struct Grammar {
    /// WGSL's `loop`, `continuing`, `case a, b`, pointer `let`s and `_ =`. Otherwise, C's forms.
    pub is_wgsl: bool,
    /// Pointer parameters are read through `*` and passed with `&`. Otherwise they are references.
    pub explicit_pointers: bool,
    /// A variable declared in a `for` header stays in scope after the loop.
    pub loop_variables_leak: bool,
    /// A longer `else if` chain is printed as sibling `if`s, as compilers count it as nesting.
    pub max_arms: u32,
}

/// What a way of printing an instruction needs.
#[derive(Clone, Copy, Default)]
pub(crate) struct Placement {
    /// It cannot be part of another expression. For a stage's input: it is read even if nothing uses it.
    /// For `ShortCircuit`: the operator would evaluate its
    /// right side in any case, so that may have no effects.
    pub own_statement: bool,
    /// It mentions an operand more than once, or out of order, so each must be a name or a constant.
    pub plain_operands: bool,
    /// It is a list in braces, which can only be the first value of a declaration.
    pub initializer_only: bool,
}

/// A declaration in a function.
#[derive(Clone, Copy)]
pub(crate) struct Local {
    pub name: Ident,
    /// What it holds. For a variable, that is not the pointer to it.
    pub ty: Type,
    pub is_variable: bool,
    /// Print it with [`Printer::initializer`].
    pub initializer: Initializer,
}

#[derive(Clone, Copy)]
pub(crate) enum Initializer {
    Value(Value),
    /// What this instruction computes.
    Operation(InstId),
    False,
}
