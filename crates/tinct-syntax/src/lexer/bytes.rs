//! What each byte says about the token that it starts.

use super::TokenKind::{self, *};

#[derive(Clone, Copy)]
pub(super) struct Byte {
    /// The token that starts with it, unless the next byte joins it.
    pub(super) kind: TokenKind,
    /// What it is as the next byte: `ANY`, and perhaps more of the classes below.
    pub(super) class: u8,
    /// The classes of next byte for which the token needs a closer look.
    pub(super) joins: u8,
    pub(super) is_word: bool,
}

const ANY: u8 = 1 << 0;
const DIGIT: u8 = 1 << 1;
/// May follow the first digit of a number.
const IN_NUMBER: u8 = 1 << 2;
/// May be the second byte of an operator or of a comment's opening.
const IN_OPERATOR: u8 = 1 << 3;
/// Not a class of byte, but set whenever a template list may be open.
pub(super) const IN_TEMPLATE: u8 = 1 << 4;

pub(super) static BYTES: [Byte; 256] = {
    let mut table = [describe(0); 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = describe(byte as u8);
        byte += 1;
    }
    table
};

const fn describe(byte: u8) -> Byte {
    let kind = match byte {
        b'a'..=b'z' | b'A'..=b'Z' | b'_' => Identifier,
        b'0'..=b'9' => Number,
        _ => punctuation(byte),
    };
    let class = match kind {
        Number => DIGIT | IN_NUMBER,
        Identifier | Dot => IN_NUMBER,
        Plus | Minus | Star | Slash | And | Or | Greater | Equal => IN_OPERATOR,
        _ => 0,
    };
    let joins = match kind {
        Less | Greater | Stray => ANY,
        Number => IN_NUMBER,
        Dot => DIGIT,
        Plus | Minus | Star | Slash | Percent | And | Or | Xor | Bang => IN_OPERATOR,
        Equal => IN_OPERATOR | IN_TEMPLATE,
        OpenParen | OpenBracket | CloseParen | CloseBracket => IN_TEMPLATE,
        Semicolon | Colon | OpenBrace => IN_TEMPLATE,
        _ => 0,
    };
    Byte { kind, class: class | ANY, joins, is_word: matches!(kind, Identifier) }
}

/// The token that this byte alone spells.
const fn punctuation(byte: u8) -> TokenKind {
    let mut kinds = TokenKind::ALL;
    while let [kind, rest @ ..] = kinds {
        if matches!(kind.name().as_bytes(), [only] if *only == byte) {
            return *kind;
        }
        kinds = rest;
    }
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
