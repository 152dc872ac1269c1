//! What each byte says about the token that it starts.

use super::TokenKind::{self, *};
use crate::each;

/// Each table is indexed by a byte.
pub(super) struct Bytes {
    /// The token that starts with it, unless the next byte joins it.
    pub(super) kind: [TokenKind; 256],
    /// Which of the classes below it is in, as the next byte.
    pub(super) class: [u8; 256],
    /// The classes of next byte for which the token needs a closer look.
    pub(super) joins: [u8; 256],
}

const ANY: u8 = 1 << 0;
const DIGIT: u8 = 1 << 1;
/// May come between the digits and letters of a number.
const IN_NUMBER: u8 = 1 << 2;
/// May be the second byte of an operator or of a comment's opening.
const IN_OPERATOR: u8 = 1 << 3;

pub(super) static BYTES: Bytes = Bytes::new(false);

/// For where a template list may be open, and more tokens need a closer look.
pub(super) static BYTES_IN_TEMPLATE: Bytes = Bytes::new(true);

impl Bytes {
    const fn new(in_template: bool) -> Bytes {
        let mut bytes = Bytes { kind: [Stray; _], class: [0; _], joins: [0; _] };
        let mut byte = 0;
        while byte < 256 {
            let kind = match byte as u8 {
                b'a'..=b'z' | b'A'..=b'Z' | b'_' => Identifier,
                b'0'..=b'9' => Number,
                other => punctuation(other),
            };
            bytes.kind[byte] = kind;
            bytes.class[byte] = class(kind) | ANY;
            bytes.joins[byte] =
                if in_template && bears_on_templates(kind) { ANY } else { joins(kind) };
            byte += 1;
        }
        bytes
    }
}

const fn class(kind: TokenKind) -> u8 {
    match kind {
        Number => DIGIT,
        Dot => IN_NUMBER,
        Plus | Minus => IN_NUMBER | IN_OPERATOR,
        Star | Slash | And | Or | Greater | Equal => IN_OPERATOR,
        _ => 0,
    }
}

const fn joins(kind: TokenKind) -> u8 {
    match kind {
        Less | Greater | Stray => ANY,
        Number => IN_NUMBER,
        Dot => DIGIT,
        Plus | Minus | Star | Slash | Percent | And | Or | Xor | Bang | Equal => IN_OPERATOR,
        _ => 0,
    }
}

const fn bears_on_templates(kind: TokenKind) -> bool {
    matches!(kind, OpenParen | OpenBracket | CloseParen | CloseBracket)
        || matches!(kind, Equal | Semicolon | Colon | OpenBrace)
}

/// The token that this byte alone spells.
const fn punctuation(byte: u8) -> TokenKind {
    each!(kind in TokenKind::ALL => if matches!(kind.name().as_bytes(), [only] if *only == byte) {
        return kind;
    });
    Stray
}

/// The longest token that starts as `first` does and goes on with `rest`, and its length.
#[inline]
pub(super) fn longest(first: TokenKind, rest: &[u8]) -> (TokenKind, usize) {
    let pair = match (first, rest) {
        (Less, [b'<', b'=', ..]) => return (ShiftLeftEqual, 3),
        (Greater, [b'>', b'=', ..]) => return (ShiftRightEqual, 3),
        (Less, [b'<', ..]) => ShiftLeft,
        (Less, [b'=', ..]) => LessEqual,
        (Greater, [b'>', ..]) => ShiftRight,
        (Greater, [b'=', ..]) => GreaterEqual,
        (Plus, [b'+', ..]) => PlusPlus,
        (Plus, [b'=', ..]) => PlusEqual,
        (Minus, [b'-', ..]) => MinusMinus,
        (Minus, [b'>', ..]) => Arrow,
        (Minus, [b'=', ..]) => MinusEqual,
        (And, [b'&', ..]) => AndAnd,
        (And, [b'=', ..]) => AndEqual,
        (Or, [b'|', ..]) => OrOr,
        (Or, [b'=', ..]) => OrEqual,
        (Star, [b'=', ..]) => StarEqual,
        (Slash, [b'=', ..]) => SlashEqual,
        (Percent, [b'=', ..]) => PercentEqual,
        (Xor, [b'=', ..]) => XorEqual,
        (Bang, [b'=', ..]) => BangEqual,
        (Equal, [b'=', ..]) => EqualEqual,
        _ => return (first, 1),
    };
    (pair, 2)
}
