use super::Symbol;
use crate::Span;
use crate::vocabulary::words;

/// One token. Blankspace and comments are the gaps between tokens.
#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: TokenKind,
    /// Meaningful only for identifiers, keywords and reserved words.
    pub symbol: Symbol,
    pub span: Span,
}

impl Token {
    /// All zeros, so that a run of them is quick to make.
    pub(crate) const BLANK: Token =
        Token { kind: TokenKind::Alias, symbol: Symbol(0), span: Span::new(0, 0) };
}

words! {
    /// What a token is: keywords, then punctuation, then the kinds with no one spelling.
    TokenKind {
        Alias = "alias",
        Break = "break",
        Case = "case",
        Const = "const",
        ConstAssert = "const_assert",
        Continue = "continue",
        Continuing = "continuing",
        Default = "default",
        Diagnostic = "diagnostic",
        Discard = "discard",
        Else = "else",
        Enable = "enable",
        False = "false",
        Fn = "fn",
        For = "for",
        If = "if",
        Let = "let",
        Loop = "loop",
        Override = "override",
        Requires = "requires",
        Return = "return",
        Struct = "struct",
        Switch = "switch",
        True = "true",
        Var = "var",
        While = "while",
        Underscore = "_",

        OpenParen = "(",
        CloseParen = ")",
        OpenBracket = "[",
        CloseBracket = "]",
        OpenBrace = "{",
        CloseBrace = "}",
        Comma = ",",
        Colon = ":",
        Semicolon = ";",
        Dot = ".",
        At = "@",
        Arrow = "->",
        Bang = "!",
        Tilde = "~",
        Plus = "+",
        Minus = "-",
        Star = "*",
        Slash = "/",
        Percent = "%",
        And = "&",
        Or = "|",
        Xor = "^",
        ShiftLeft = "<<",
        ShiftRight = ">>",
        EqualEqual = "==",
        BangEqual = "!=",
        Less = "<",
        LessEqual = "<=",
        Greater = ">",
        GreaterEqual = ">=",
        AndAnd = "&&",
        OrOr = "||",
        PlusPlus = "++",
        MinusMinus = "--",
        Equal = "=",
        PlusEqual = "+=",
        MinusEqual = "-=",
        StarEqual = "*=",
        SlashEqual = "/=",
        PercentEqual = "%=",
        AndEqual = "&=",
        OrEqual = "|=",
        XorEqual = "^=",
        ShiftLeftEqual = "<<=",
        ShiftRightEqual = ">>=",

        TemplateStart = "the start of a template list",
        TemplateEnd = "the end of a template list",
        Identifier = "a name",
        Reserved = "a reserved word",
        Number = "a number",
        UnterminatedComment = "an unterminated comment",
        Stray = "a stray character",
        End = "the end of the file",
    }
}

impl TokenKind {
    /// Whether the token has the form of an identifier, but a meaning of its own.
    pub const fn is_keyword(self) -> bool {
        self as u8 <= TokenKind::Underscore as u8
    }
}
