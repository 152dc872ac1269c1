//! Which expressions need brackets where.
//!
//! Every target gets WGSL's rules, which are the strictest: shifts, bitwise operators, comparisons,
//! `&&` and `||` do not mix unbracketed. Readers of the C family are glad of that too.

use super::Piece;
use tinct_ir::BinaryOp::{self, *};

/// Where an expression stands, as the set of what needs brackets there. Each operator has a bit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Context(u32);

const OPERATORS: u32 = (1 << BinaryOp::ALL.len()) - 1;
const PREFIXES: u32 = OPERATORS + 1;
const NUMBERS: u32 = PREFIXES << 1;
const TEMPLATE_STARTS: u32 = NUMBERS << 1;

impl Context {
    /// Alone, or between brackets.
    pub(crate) const WHOLE: Context = Context(0);
    /// Before a comma, where WGSL could take a `<` for the start of a template list.
    pub(crate) const ARGUMENT: Context = Context(TEMPLATE_STARTS);
    /// After a prefix operator or a cast.
    pub(crate) const PREFIXED: Context = Context(OPERATORS | PREFIXES);
    /// Before a `.` or a `[`.
    pub(crate) const POSTFIXED: Context = Context(OPERATORS | PREFIXES | NUMBERS);

    pub(crate) fn right_of(op: BinaryOp) -> Context {
        Infix::of(op).right
    }

    /// Whether an operation of `inner` needs brackets here.
    #[inline]
    pub(crate) fn brackets(self, inner: BinaryOp) -> bool {
        self.0 >> inner as u32 & 1 != 0
    }

    /// Whether what starts with a prefix operator, a sign or a cast needs brackets here.
    #[inline]
    pub(crate) fn brackets_prefix(self) -> bool {
        self.0 & PREFIXES != 0
    }
}

/// An operator between spaces, and where its operands stand.
#[derive(Clone, Copy)]
pub(super) struct Infix {
    pub text: Piece<8>,
    pub left: Context,
    pub right: Context,
}

impl Infix {
    #[inline(always)]
    pub(super) fn of(op: BinaryOp) -> &'static Infix {
        static ALL: [Infix; BinaryOp::ALL.len()] = {
            let (mut all, mut index) = ([Infix::new(Add); _], 0);
            while index < all.len() {
                all[index] = Infix::new(BinaryOp::ALL[index]);
                index += 1;
            }
            all
        };
        &ALL[op as usize]
    }

    const fn new(outer: BinaryOp) -> Infix {
        let (mut left, mut right, mut inners) = (0, 0, BinaryOp::ALL);
        while let [inner, rest @ ..] = inners {
            let (is_tighter, is_level) = match (rank(outer), rank(*inner)) {
                (Some(outer), Some(inner)) => (inner > outer, inner == outer && outer >= SUM),
                _ => (false, false),
            };
            let repeats = outer as u32 == *inner as u32
                && !(outer.is_comparison() || matches!(outer, ShiftLeft | ShiftRight));
            left |= (!(is_tighter || is_level || repeats) as u32) << *inner as u32;
            right |= (!is_tighter as u32) << *inner as u32;
            inners = rest;
        }
        let text = Piece::joined(&[" ", outer.name(), " "]);
        Infix { text, left: Context(left), right: Context(right) }
    }
}

/// From this rank up, different operators of one rank can follow each other.
const SUM: u8 = 2;

/// How tightly an operator binds. `None` for those that take no other operator unbracketed.
const fn rank(op: BinaryOp) -> Option<u8> {
    match op {
        Multiply | Divide | Remainder => Some(SUM + 1),
        Add | Subtract => Some(SUM),
        Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual => Some(1),
        LogicalAnd | LogicalOr => Some(0),
        And | Or | Xor | ShiftLeft | ShiftRight => None,
    }
}
