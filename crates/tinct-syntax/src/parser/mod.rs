//! From tokens to a tree, by recursive descent. Only real nesting recurses, and `limits` bounds it.
//!
//! A rule that fails reports why and returns `Stop`. The nearest statement, member or declaration
//! then skips to where the next one starts, so each mistake is reported once.
//!
//! Without optimisation, whatever is `#[inline(always)]` adds its locals to its caller's frame. So the
//! rules that recurse keep that for what they cannot do without.

mod advice;
mod attribute;
mod declaration;
mod expression;
mod operand;
mod recovery;
mod room;
mod statement;

use crate::TokenKind::{self, *};
use crate::tree::Name;
use crate::vocabulary::Word;
use crate::{Code, Diagnostic, Span, Token, Tree, lexer, limits};

/// Parses `source`, adding what is wrong with it to `diagnostics`.
pub fn parse<'s>(source: &'s str, diagnostics: &mut Vec<Diagnostic>) -> Tree<'s> {
    if let Some(error) = unreadable(source) {
        diagnostics.push(error);
        return Tree { source, ..Tree::default() };
    }
    let (tokens, symbols) = lexer::lex(source);
    let mut parser = Parser {
        tokens: &tokens,
        previous: &Token::BLANK,
        token: &tokens[0],
        following: tokens[1..].iter(),
        tree: room::empty_tree(source, &tokens, symbols),
        brace_depth: 0,
        expression_depth: 0,
        statement_depth: 0,
        diagnostics,
        errors: 0,
        errors_before_body: 0,
        last_stop: None,
        has_warned: false,
    };
    parser.module();
    parser.tree
}

fn unreadable(source: &str) -> Option<Diagnostic> {
    if source.len() > limits::SOURCE_SIZE {
        let message =
            format!("the source is larger than the limit of {} MiB", limits::SOURCE_SIZE >> 20);
        return Some(Diagnostic::error(Code::LimitExceeded, Span::NONE, message));
    }
    let at = memchr::memchr(0, source.as_bytes())? as u32;
    let message = "WGSL text may not hold a NUL character, even in a comment";
    let error = Diagnostic::error(Code::InvalidCharacter, Span::new(at, at + 1), message);
    Some(error.note("the file may be in UTF-16: save it as UTF-8"))
}

/// Proof that a syntax error has been reported.
struct Stop;

type Parsed<T = ()> = Result<T, Stop>;

struct Parser<'s, 't> {
    tokens: &'t [Token],
    previous: &'t Token,
    token: &'t Token,
    following: std::slice::Iter<'t, Token>,
    tree: Tree<'s>,
    brace_depth: u32,
    expression_depth: u32,
    /// As Chrome counts it.
    statement_depth: u32,
    diagnostics: &'t mut Vec<Diagnostic>,
    /// Counts the errors that were not shown, too.
    errors: usize,
    /// What `errors` was when the latest function's header ended.
    errors_before_body: usize,
    /// The token at which a rule last failed.
    last_stop: Option<usize>,
    has_warned: bool,
}

impl<'t> Parser<'_, 't> {
    #[inline]
    fn peek(&self) -> TokenKind {
        self.token.kind
    }

    /// The index of the current token.
    #[inline]
    fn at(&self) -> usize {
        self.tokens.len() - self.following.len() - 1
    }

    fn ahead(&self, distance: usize) -> &'t Token {
        &self.tokens[(self.at() + distance).min(self.tokens.len() - 1)]
    }

    /// Moves to the next token, unless this is the last, and returns the one passed.
    #[inline]
    fn advance(&mut self) -> &'t Token {
        let token = self.token;
        match self.following.next() {
            Some(next) => (self.previous, self.token) = (token, next),
            None => std::hint::cold_path(),
        }
        token
    }

    #[inline]
    fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.peek() == kind;
        if found {
            self.advance();
        }
        found
    }

    #[inline]
    fn expect(&mut self, kind: TokenKind) -> Parsed {
        if self.eat(kind) { Ok(()) } else { Err(self.missing(kind)) }
    }

    /// From `start` to the end of the last token passed.
    #[inline]
    fn span_from(&self, start: u32) -> Span {
        Span::new(start, self.previous.span.end.max(start))
    }

    #[inline]
    fn name(&mut self) -> Parsed<Name> {
        if self.peek() != Identifier {
            self.not_a_name()?;
        }
        let token = self.advance();
        Ok(Name { symbol: token.symbol, span: token.span })
    }

    /// A context-dependent name, which must be one of a closed set.
    fn word<W: Word>(&mut self, what: &str) -> Parsed<W> {
        match W::from_name(self.tree.text(self.token.span)) {
            Some(word) => {
                self.advance();
                Ok(word)
            }
            None => Err(self.unknown_word(what, &W::names().collect::<Vec<_>>())),
        }
    }

    /// Items with commas between them and perhaps after them, then `close`. Returns how many.
    #[inline(always)]
    fn list(&mut self, close: TokenKind, mut item: impl FnMut(&mut Self) -> Parsed) -> Parsed<u32> {
        let mut count = 0;
        while self.peek() != close {
            item(self)?;
            count += 1;
            if !self.eat(Comma) {
                break;
            }
        }
        if self.eat(close) { Ok(count) } else { Err(self.unfinished_list(close)) }
    }
}
