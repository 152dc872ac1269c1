use crate::{
    BinaryOp, Builtin, FunctionId, Io, List, OverrideId, Severity, Span, Type, UnaryOp, Value,
};

/// An instruction: what it does, the type of its result, and the source that it came from.
#[derive(Clone, Copy, Debug)]
pub struct Inst {
    pub op: Op,
    /// [`Type::VOID`] if it gives no value.
    pub ty: Type,
    pub span: Span,
}

const _: () = assert!(size_of::<Inst>() == 24);

/// What an instruction does. Each means just what WGSL says, until a transform establishes a
/// [`Property`](crate::Properties) that promises more.
///
/// A function reads `Param* Begin .. Return`. An operand is defined earlier, in a block that is
/// still open; a loop's body stays open through its `Continuing`. Code after a `Break`,
/// `Continue` or `Return` is kept, as it still uses what it names, though it never runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// The next parameter, with its attributes if this is an entry point.
    Param(Io),
    /// The end of the parameters.
    Begin,

    /// A pointer to new function memory, set to the operand each time that this runs.
    Var(Value),
    /// The operand again, as a run-time value. A `let` needs one unless it can simply name the
    /// instruction that its initialiser ends in. With no name, it is `_ = operand`, which keeps
    /// a variable in use or an override expression evaluated.
    Let(Value),
    Load(Value),
    Store {
        pointer: Value,
        value: Value,
    },

    /// A member of a struct, or a component known to be in bounds. A pointer gives a pointer.
    Component {
        base: Value,
        index: u32,
    },
    /// Any other component of a vector, matrix or array, by an `i32` or `u32`. A pointer gives a
    /// pointer.
    Index {
        base: Value,
        index: Value,
    },
    /// Two to four lanes of a vector value.
    Swizzle {
        vector: Value,
        lanes: Swizzle,
    },

    /// A vector from one scalar, or from scalars and vectors; a matrix from its columns; an array
    /// or struct from its components. Nothing is converted.
    Construct(List),
    /// A scalar, vector or matrix as the same shape of another scalar. Also a pointer to a buffer
    /// as a pointer to a shorter or runtime-sized one, for an argument.
    Convert(Value),
    Unary(UnaryOp, Value),
    /// As in WGSL, so arithmetic may mix a scalar with a vector or matrix. `&&` and `||` are here
    /// only in override expressions, where they guard their right side.
    Binary(BinaryOp, Value, Value),
    /// Arguments are in WGSL's order. A template argument is the result's type, or its pointee.
    Builtin {
        builtin: Builtin,
        args: List,
        /// What the diagnostic filters in force make of a uniformity failure of this call.
        /// `None` is `off`, and is what every call has that no filter could apply to.
        severity: Option<Severity>,
    },
    Call {
        callee: FunctionId,
        args: List,
    },
    /// The value of an `override`. Only in override expressions.
    Override(OverrideId),

    /// `If .. (ElseIf .. Then ..)* (Else ..)? EndIf`: a whole chain, however long.
    If(Value),
    /// Ends an arm. The instructions up to `Then` compute the next condition.
    ElseIf,
    Then(Value),
    Else,
    EndIf,

    /// `ShortCircuit .. EndShortCircuit`: `&&` or `||` and its left side. The instructions
    /// between the two compute the right side.
    ShortCircuit(BinaryOp, Value),
    /// The right side. The result is that of the whole operator.
    EndShortCircuit(Value),

    /// `Switch (Case ..)+ EndSwitch`. The list is the selector, then every case's constants.
    Switch(List),
    /// A clause for the next `values` constants of the switch, and perhaps for all others.
    Case {
        values: u32,
        default: bool,
    },
    EndSwitch,

    /// `Loop .. Continuing .. BreakIf? EndLoop`. The `Continuing` is always there.
    Loop,
    /// The condition of a `for` or `while`: `if !condition { break; }`, directly in a loop's body.
    BreakUnless(Value),
    Continuing,
    BreakIf(Value),
    EndLoop,

    Break,
    Continue,
    /// Every function ends in one. Where its end cannot be reached, that one returns zero.
    Return(Option<Value>),
    Discard,
}

/// The operands of an [`Op`], to read or to change.
pub enum Operands<'a> {
    None,
    One(&'a mut Value),
    Two(&'a mut Value, &'a mut Value),
    List(&'a mut List),
}

impl Op {
    /// A call that no diagnostic filter applies to.
    pub const fn builtin(builtin: Builtin, args: List) -> Op {
        Op::Builtin { builtin, args, severity: None }
    }

    /// Whether this is neither a call nor a marker or jump of control flow.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        use Op::*;
        matches!(
            self,
            Var(_)
                | Let(_)
                | Load(_)
                | Store { .. }
                | Component { .. }
                | Index { .. }
                | Swizzle { .. }
                | Construct(_)
                | Convert(_)
                | Unary(..)
                | Binary(..)
        )
    }

    #[inline(always)]
    pub fn operands(&mut self) -> Operands<'_> {
        use Op::*;
        match self {
            Param(_) | Begin | Override(_) | ElseIf | Else | EndIf | Case { .. } | EndSwitch => {
                Operands::None
            }
            Loop | Continuing | EndLoop | Break | Continue | Return(None) | Discard => {
                Operands::None
            }
            Var(a) | Let(a) | Load(a) | Convert(a) | Unary(_, a) | Return(Some(a)) => {
                Operands::One(a)
            }
            Component { base: a, .. } | Swizzle { vector: a, .. } => Operands::One(a),
            If(a) | Then(a) | ShortCircuit(_, a) | EndShortCircuit(a) => Operands::One(a),
            BreakUnless(a) | BreakIf(a) => Operands::One(a),
            Store { pointer: a, value: b } | Index { base: a, index: b } | Binary(_, a, b) => {
                Operands::Two(a, b)
            }
            Construct(list)
            | Switch(list)
            | Builtin { args: list, .. }
            | Call { args: list, .. } => Operands::List(list),
        }
    }
}

/// Which lane of the source each lane of the result takes. The result's type says how many count.
pub type Swizzle = [u8; 4];
