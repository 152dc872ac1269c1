//! What an expression, a type or a name stands for while it is being checked.

use tinct_ir::{Access, AddressSpace, Builtin, Const, Constants, FunctionId, Number, OverrideExpr};
use tinct_ir::{Scalar, Span, Swizzle, TexelFormat, Type, Value};
use tinct_syntax::vocabulary::TypeName;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Operand {
    pub(crate) kind: Kind,
    /// For a reference, the type of the matching pointer.
    pub(crate) ty: Type,
    pub(crate) span: Span,
}

const _: () = assert!(size_of::<Operand>() == 24);

#[derive(Clone, Copy, Debug)]
// A tag of its own is quicker to test, and with no fields beside it, quicker to copy.
#[repr(u32)]
pub(crate) enum Kind {
    /// A constant scalar. It is interned only if it becomes an operand in the IR.
    Number(Key),
    /// A constant composite.
    Constant(Const),
    Override(OverrideExpr),
    Runtime(Value),
    Pointer(View),
    /// What has an error stands for any value.
    Error,
    /// What a call of a function with no result gives.
    Nothing,
    Reference(View),
    /// Some lanes of a vector in memory, as the target of an assignment.
    Lanes {
        vector: Value,
        lanes: Swizzle,
    },
    /// The operand's `ty` itself.
    Type,
    /// A type generator with no template list.
    Generator(TypeName),
    /// The operand's `ty` is the template argument, or `VOID`.
    Builtin(Builtin),
    /// `None` until the function has been checked.
    Function(Option<FunctionId>),
    AddressSpace(AddressSpace),
    Access(Access),
    TexelFormat(TexelFormat),
}

/// The [key](Number::key) of a number, whose operand's type says how to read it.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
pub(crate) struct Key(u64);

/// The memory behind a pointer or a reference.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    pub(crate) pointer: Value,
    pub(crate) extent: Extent,
}

/// How much of its variable or parameter a [`View`] takes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub(crate) enum Extent {
    Whole,
    Part,
    /// One component of a vector, which has no address.
    Lane,
    /// A lane reached through a swizzle of several.
    SwizzledLane,
}

/// When a value is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Phase {
    Const,
    Override,
    Runtime,
}

impl View {
    pub(crate) fn whole(pointer: Value) -> View {
        View { pointer, extent: Extent::Whole }
    }
}

impl Operand {
    pub(crate) const fn error(span: Span) -> Operand {
        Operand { kind: Kind::Error, ty: Type::ERROR, span }
    }

    #[inline]
    pub(crate) const fn number(number: Number, span: Span) -> Operand {
        Operand { kind: Kind::Number(Key(number.key())), ty: Type::of(number.scalar()), span }
    }

    pub(crate) const fn runtime(value: Value, ty: Type, span: Span) -> Operand {
        Operand { kind: Kind::Runtime(value), ty, span }
    }

    pub(crate) const fn of_type(ty: Type, span: Span) -> Operand {
        Operand { kind: Kind::Type, ty, span }
    }

    /// Something that has no type, such as a function or an enumerant.
    pub(crate) const fn untyped(kind: Kind, span: Span) -> Operand {
        Operand { kind, ty: Type::VOID, span }
    }

    #[inline]
    pub(crate) const fn at(self, span: Span) -> Operand {
        Operand { span, ..self }
    }

    /// Makes this the result of an operation on it. Hot paths build no new operand to copy here,
    /// since reading back whole what has just been written in parts stalls the processor.
    #[inline]
    pub(crate) fn replace(&mut self, kind: Kind, ty: Type) {
        (self.kind, self.ty) = (kind, ty);
    }

    #[inline]
    pub(crate) const fn is_value(&self) -> bool {
        use Kind::*;
        matches!(self.kind, Number(_) | Constant(_) | Override(_) | Runtime(_) | Pointer(_) | Error)
    }

    #[inline]
    pub(crate) fn is_error(&self) -> bool {
        self.ty == Type::ERROR
    }

    #[inline]
    pub(crate) const fn phase(&self) -> Phase {
        match self.kind {
            Kind::Number(_) | Kind::Constant(_) => Phase::Const,
            Kind::Override(_) => Phase::Override,
            _ => Phase::Runtime,
        }
    }

    /// A value as an operand of the IR.
    #[inline(always)]
    pub(crate) fn lower(&self, constants: &mut Constants) -> Value {
        match self.kind {
            Kind::Runtime(value) => value,
            Kind::Number(Key(key)) => constants.keyed_number(self.ty, key).into(),
            _ => self.lower_other(),
        }
    }

    #[inline(never)]
    fn lower_other(&self) -> Value {
        match self.kind {
            Kind::Constant(constant) => constant.into(),
            Kind::Override(expr) => expr.into(),
            Kind::Pointer(view) | Kind::Reference(view) => view.pointer,
            _ => unreachable!("only values are lowered"),
        }
    }

    /// The value of a constant scalar.
    #[inline]
    pub(crate) fn as_number(&self) -> Option<Number> {
        let Kind::Number(Key(key)) = self.kind else { return None };
        Some(Number::from_key(self.ty.scalar()?, key))
    }

    /// The value of a constant scalar that has no concrete type yet.
    #[inline]
    pub(crate) fn as_abstract_number(&self) -> Option<Number> {
        match (self.kind, self.ty) {
            (Kind::Number(Key(key)), Type::ABSTRACT_INT) => {
                Some(Number::from_key(Scalar::AbstractInt, key))
            }
            (Kind::Number(Key(key)), Type::ABSTRACT_FLOAT) => {
                Some(Number::from_key(Scalar::AbstractFloat, key))
            }
            _ => None,
        }
    }

    /// The value of a constant integer scalar.
    #[inline]
    pub(crate) fn integer(&self) -> Option<i64> {
        self.as_number()?.integer()
    }
}

/// The phase of an operation on these operands.
#[inline(always)]
pub(crate) fn latest_phase(operands: &[Operand]) -> Phase {
    if any_runtime(operands) {
        return Phase::Runtime;
    }
    operands.iter().fold(Phase::Const, |latest, operand| latest.max(operand.phase()))
}

#[inline]
pub(crate) fn any_runtime(operands: &[Operand]) -> bool {
    operands.iter().any(|operand| operand.phase() == Phase::Runtime)
}
