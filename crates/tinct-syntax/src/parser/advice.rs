//! The wording of syntax errors, with fixes for the habits that people bring from other shading
//! languages and from early drafts of WGSL.

use super::{Parsed, Parser, Stop};
use crate::TokenKind::{self, *};
use crate::literal::Fault;
use crate::tree::Expression;
use crate::vocabulary::{AttributeName, BinaryOp, Predeclared, Word};
use crate::{Code, Diagnostic, Span, Token, suggest};

fn spelling(kind: TokenKind) -> String {
    match kind {
        TemplateEnd => "`>`".to_owned(),
        _ => format!("`{kind}`"),
    }
}

impl Parser<'_, '_> {
    /// Explains the current token, which is not the `expected` thing.
    #[cold]
    pub(super) fn unexpected(&mut self, expected: &str) -> Stop {
        let error = self.token_fault().unwrap_or_else(|| self.expected(expected));
        self.stop(error)
    }

    fn expected(&self, expected: &str) -> Diagnostic {
        let Token { kind, span, .. } = *self.token;
        let found = match kind {
            End => End.to_string(),
            _ if kind.is_keyword() && kind != Underscore => format!("the keyword `{kind}`"),
            _ => format!("`{}`", self.tree.text(span)),
        };
        let error = Diagnostic::error(
            Code::UnexpectedToken,
            span,
            format!("expected {expected}, found {found}"),
        );
        if kind == Less && self.at() > 0 && self.is_predeclared_type(&self.tokens[self.at() - 1]) {
            return error.label(span, "no `>` closes this template list");
        }
        error
    }

    fn is_predeclared_type(&self, token: &Token) -> bool {
        token.kind == Identifier
            && matches!(self.tree.symbols.predeclared(token.symbol), Some(Predeclared::Type(_)))
    }

    /// What is wrong with the current token, if it is more than being in the wrong place.
    fn token_fault(&self) -> Option<Diagnostic> {
        let Token { kind, span, .. } = *self.token;
        let foreign = |message: &str| Diagnostic::error(Code::ForeignSyntax, span, message);
        Some(match (kind, self.tree.text(span).chars().next()?) {
            (UnterminatedComment, _) => {
                let start = Span::new(span.start, span.start + 2);
                Diagnostic::error(Code::UnterminatedComment, start, "this comment never ends")
                    .note("block comments nest: each `/*` inside one needs a `*/` of its own")
            }
            (PlusPlus | MinusMinus, _) => {
                foreign(&format!("`{kind}` is a statement in WGSL, and gives no value"))
                    .note(format!("write `name{kind};` on its own"))
            }
            (Stray, '?') => foreign("WGSL has no `?:` operator")
                .note("use `if`, or `select(if_false, if_true, condition)`, which evaluates both"),
            (Stray, '#') => foreign("WGSL has no preprocessor")
                .note("name a value with `const`, or with `override` if pipelines set it"),
            (Stray, '\u{feff}') => Diagnostic::error(
                Code::InvalidCharacter,
                span,
                "WGSL text may not hold a byte order mark",
            )
            .fix("remove it", span, ""),
            (Stray, stray) => {
                let message = format!(
                    "{stray:?} (U+{:04X}) cannot appear outside a comment",
                    u32::from(stray)
                );
                Diagnostic::error(Code::InvalidCharacter, span, message)
            }
            _ => return None,
        })
    }

    fn after_previous(&self) -> Span {
        Span::new(self.previous.span.end, self.previous.span.end)
    }

    #[cold]
    pub(super) fn missing(&mut self, kind: TokenKind) -> Stop {
        if let Some(error) = self.token_fault() {
            return self.stop(error);
        }
        let (error, span) = (self.expected(&spelling(kind)), self.token.span);
        self.stop(match (kind, self.peek()) {
            (OpenBrace | CloseParen, Equal) => error.fix("to compare, use `==`", span, "=="),
            (OpenBrace, Colon) if self.brace_depth == 0 => {
                error.fix("a return type follows `->`", span, " ->")
            }
            (OpenBrace, _) if self.brace_depth > 0 => {
                error.note("the body of an `if`, a `case` or a loop always needs braces")
            }
            _ => error,
        })
    }

    #[cold]
    pub(super) fn missing_semicolon(&mut self) -> Parsed {
        if self.token_fault().is_some()
            || !(self.starts_line() || matches!(self.peek(), CloseBrace | End))
        {
            let error = match self.c_declaration(self.at() - 1, true) {
                Some(error) if self.tokens[self.at().saturating_sub(2)].kind == Var => error,
                _ => return Err(self.unexpected("`;`")),
            };
            return Err(self.stop(error));
        }
        let end = self.after_previous();
        let last = self.tokens[self.at() - 1].span;
        self.stop(
            Diagnostic::error(Code::UnexpectedToken, last, "expected `;` after this")
                .fix("add it", end, ";"),
        );
        Ok(())
    }

    #[cold]
    pub(super) fn unfinished_list(&mut self, close: TokenKind) -> Stop {
        let span = self.token.span;
        let error = match self.peek() {
            Semicolon if close == CloseBrace => {
                Diagnostic::error(Code::OutdatedSyntax, span, "members are separated by commas")
                    .fix("use a comma, here and after the other members", span, ",")
            }
            Identifier | At if close == CloseBrace => {
                self.expected("`,` or `}`").fix("add a comma", self.after_previous(), ",")
            }
            _ => return self.unexpected(&format!("`,` or {}", spelling(close))),
        };
        self.stop(error)
    }

    #[cold]
    pub(super) fn unclosed_brace(&mut self, open: Span) {
        let error = self.expected("`}`").label(open, "this block is still open");
        self.stop(error);
    }

    /// Succeeds for a reserved word, which is reported once and then read as a name.
    #[cold]
    pub(super) fn not_a_name(&mut self) -> Parsed {
        if self.peek() != Reserved {
            return Err(self.unexpected("a name"));
        }
        let (span, text) = (self.token.span, self.tree.text(self.token.span));
        if text == "mut" && self.ahead(1).kind == Identifier && self.at() > 0 {
            let both = self.tokens[self.at() - 1].span.to(span);
            let error = Diagnostic::error(Code::ForeignSyntax, span, "WGSL has no `mut`");
            return Err(self.stop(error.fix("declare a variable with `var`", both, "var")));
        }
        let (message, other) = match text.strip_prefix("__") {
            Some(_) => ("a name may not start with two underscores".to_owned(), format!("x{text}")),
            None => (format!("`{text}` is a reserved word"), format!("{text}_")),
        };
        let is_same = |earlier: &Diagnostic| {
            earlier.code == Code::ReservedWord && self.tree.text(earlier.span) == text
        };
        if !self.diagnostics.iter().any(is_same) {
            self.report(Diagnostic::error(Code::ReservedWord, span, message).fix(
                "choose another name",
                span,
                other,
            ));
        }
        Ok(())
    }

    #[cold]
    pub(super) fn unknown_word(&mut self, what: &str, known: &[&str]) -> Stop {
        if !matches!(self.peek(), Identifier | Reserved) && !self.peek().is_keyword() {
            return self.unexpected(&format!("the name of the {what}"));
        }
        let error = self.unknown(what, known);
        self.stop(error)
    }

    fn unknown(&self, what: &str, known: &[&str]) -> Diagnostic {
        let (span, text) = (self.token.span, self.tree.text(self.token.span));
        let error = Diagnostic::error(Code::UnknownWord, span, format!("unknown {what} `{text}`"));
        match suggest::nearest(text, known.iter().copied()) {
            Some(near) => error.fix(format!("did you mean `{near}`?"), span, near),
            None => error.note(format!("expected {}", suggest::one_of(known.iter().copied()))),
        }
    }

    /// Reports the attribute whose `@` is at `start`, and skips it.
    #[cold]
    pub(super) fn unknown_attribute(&mut self, start: u32) -> Parsed {
        let known: Vec<_> = AttributeName::names().collect();
        if self.peek() != Identifier {
            return Err(self.unknown_word("attribute", &known));
        }
        let error = self.unknown("attribute", &known);
        let name = self.advance().span;
        if self.eat(OpenParen) {
            self.list(CloseParen, |parser| parser.expression().map(drop))?;
        }
        let span = self.span_from(start);
        self.report(match self.tree.text(name) {
            "stage" => self.old_attributes(span, self.tree.text(Span::new(name.start, span.end))),
            _ => error,
        });
        Ok(())
    }

    /// Reports `[[a, b(c)]]`, and skips it.
    #[cold]
    pub(super) fn bracketed_attributes(&mut self) -> Parsed {
        if self.ahead(1).kind != OpenBracket {
            return Err(self.unexpected("a name, a keyword or an attribute"));
        }
        let start = self.advance().span.start;
        let inner_start = self.advance().span.end;
        self.list(CloseBracket, |parser| parser.expression().map(drop))?;
        let inner = self.tree.text(Span::new(inner_start, self.previous.span.end - 1));
        self.expect(CloseBracket)?;
        self.report(self.old_attributes(self.span_from(start), inner));
        Ok(())
    }

    fn old_attributes(&self, span: Span, list: &str) -> Diagnostic {
        let mut depth = 0;
        let items = list.split(|next| {
            depth += i32::from(next == '(') - i32::from(next == ')');
            next == ',' && depth == 0
        });
        let today: Vec<_> = items
            .map(str::trim)
            .filter(|item| !item.is_empty() && *item != "block" && !item.starts_with("stride"))
            .map(|item| {
                format!(
                    "@{}",
                    item.strip_prefix("stage(").map_or(item, |stage| stage.trim_end_matches(')'))
                )
            })
            .collect();
        let advice =
            if today.is_empty() { "it is no longer needed" } else { "use today's spelling" };
        Diagnostic::error(
            Code::OutdatedSyntax,
            span,
            "this attribute is from an early draft of WGSL",
        )
        .fix(advice, span, today.join(" "))
    }

    /// The error for `type name`, if the tokens from index `at` are that. They are introduced if
    /// `name: type` alone could take their place.
    fn c_declaration(&self, at: usize, is_introduced: bool) -> Option<Diagnostic> {
        let [ty, name, next, ..] = self.tokens.get(at..)? else { return None };
        if ty.kind != Identifier || name.kind != Identifier {
            return None;
        }
        if self.is_predeclared_type(name) {
            let error =
                Diagnostic::error(Code::UnexpectedToken, name.span, "expected `:` before the type");
            return Some(error.fix("add it", Span::new(ty.span.end, ty.span.end), ":"));
        }
        let (span, name) = (ty.span.to(name.span), self.tree.text(name.span));
        let written = self.tree.text(ty.span);
        let ty = suggest::foreign_type(written).unwrap_or_else(|| written.to_owned());
        let error =
            Diagnostic::error(Code::ForeignSyntax, span, "in WGSL, the type comes after the name");
        Some(match next.kind {
            OpenParen if written == "void" => {
                error.fix("declare a function with `fn`", span, format!("fn {name}"))
            }
            OpenParen => error.note(format!("declare a function as `fn {name}(..) -> {ty}`")),
            _ if is_introduced => error.fix("swap them", span, format!("{name}: {ty}")),
            _ => error.fix(
                "declare it with `var`, `let` or `const`",
                span,
                format!("var {name}: {ty}"),
            ),
        })
    }

    #[cold]
    pub(super) fn untyped_field(&mut self) -> Stop {
        match self.c_declaration(self.at() - 1, true) {
            Some(error) => self.stop(error),
            None => self.unexpected("`:` and a type"),
        }
    }

    #[cold]
    pub(super) fn missing_initializer(&mut self, keyword: &Token) -> Stop {
        let error = match self.c_declaration(self.at() - 1, true) {
            Some(error) => error,
            None if self.peek() == Semicolon => self
                .expected("`=` and a value")
                .label(
                    keyword.span,
                    format!("a `{}` gets its value where it is declared", keyword.kind),
                )
                .fix("to assign it later, use `var`", keyword.span, "var"),
            None => return self.missing(Equal),
        };
        self.stop(error)
    }

    #[cold]
    pub(super) fn not_a_declaration(&mut self) -> Stop {
        let span = self.token.span;
        let renamed = |now: &str| {
            let message = format!("`{}` is now spelled `{now}`", self.tree.text(span));
            Diagnostic::error(Code::OutdatedSyntax, span, message).fix(
                "use today's spelling",
                span,
                now,
            )
        };
        let error = match self.tree.text(span) {
            "type" => renamed("alias"),
            "static_assert" => renamed("const_assert"),
            "layout" | "uniform" | "in" | "out" | "varying" | "attribute" | "cbuffer"
            | "precision" => Diagnostic::error(
                Code::ForeignSyntax,
                span,
                "this is GLSL or HLSL, not WGSL",
            )
            .note("a resource is declared as `@group(0) @binding(0) var<uniform> name: Type;`")
            .note("a stage's inputs and outputs are its entry point's parameters and result"),
            _ => match self.c_declaration(self.at(), false) {
                Some(error) => error,
                None => return self.unexpected("a declaration"),
            },
        };
        self.stop(error)
    }

    /// Whether the current token, at module scope, looks like the rest of a function's body.
    pub(super) fn is_leftover_statement(&self) -> bool {
        match self.peek() {
            Identifier => self.ahead(1).kind != Identifier,
            kind => matches!(kind, CloseBrace | Return | If | Else | For | While | Loop | Switch),
        }
    }

    #[cold]
    pub(super) fn not_a_statement(&mut self) -> Stop {
        let span = self.token.span;
        let foreign = |message| Diagnostic::error(Code::ForeignSyntax, span, message);
        let error = match self.tree.text(span) {
            "do" => foreign("WGSL has no `do` loop")
                .note("write `loop { .. continuing { break if !condition; } }`"),
            "fallthrough" => {
                Diagnostic::error(Code::OutdatedSyntax, span, "WGSL no longer has `fallthrough`")
                    .note("one `case` may list several selectors, as in `case 1, 2, default`")
            }
            sign @ ("++" | "--") if self.ahead(1).kind == Identifier => {
                let name = self.ahead(1).span;
                let postfix = format!("{}{sign}", self.tree.text(name));
                foreign("WGSL has no prefix increment or decrement").fix(
                    "put it after the name",
                    span.to(name),
                    postfix,
                )
            }
            "override" | "alias" => {
                self.expected("a statement").note("it can only be declared at module scope")
            }
            _ => return self.unexpected("a statement"),
        };
        self.stop(error)
    }

    #[cold]
    pub(super) fn not_an_assignment(&mut self, target: Expression) -> Stop {
        match self.c_declaration(self.at() - 1, false) {
            Some(error) if target.len() == 1 && !self.starts_line() => self.stop(error),
            _ => self.unexpected("an assignment or a call"),
        }
    }

    /// Fails if `elseif` or `elif` follows an arm.
    #[inline]
    pub(super) fn misspelled_else_if(&mut self) -> Parsed {
        let span = self.token.span;
        if self.peek() != Identifier || !matches!(self.tree.text(span), "elseif" | "elif") {
            return Ok(());
        }
        // Either may be a name too, but no statement that starts with a name holds a brace.
        let end = self.tokens[self.at()..]
            .iter()
            .find(|token| matches!(token.kind, Semicolon | OpenBrace));
        if end.is_none_or(|end| end.kind == Semicolon) {
            return Ok(());
        }
        let error = Diagnostic::error(Code::OutdatedSyntax, span, "`else if` is two words");
        Err(self.stop(error.fix("use today's spelling", span, "else if")))
    }

    #[cold]
    pub(super) fn mixed_operators(&mut self, outer: BinaryOp, inner: BinaryOp, operand: Span) {
        let message = if outer.is_comparison() && inner.is_comparison() {
            "comparisons cannot be chained without parentheses".to_owned()
        } else {
            format!("`{inner}` needs parentheses to be an operand of `{outer}`")
        };
        let error = Diagnostic::error(Code::MixedOperators, operand, message);
        let is_bitwise = matches!(outer, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor);
        // C reads `a & 1 == 0` as `a & (1 == 0)`, which is seldom what its author means.
        self.report(match is_bitwise && inner.is_comparison() {
            true => error.note(format!(
                "write `(a {outer} b) {inner} c` for bits, or `a {outer} (b {inner} c)` for a `bool`"
            )),
            false => error.fix("add them", operand, format!("({})", self.tree.text(operand))),
        });
    }

    #[cold]
    pub(super) fn bad_literal(&mut self, fault: Fault, span: Span) {
        let error = |message: &str| Diagnostic::error(Code::InvalidLiteral, span, message);
        self.report(match fault {
            Fault::Malformed => error("this is not a number that WGSL knows")
                .note("an integer may end with `i` or `u`, and a float with `f` or `h`"),
            Fault::LeadingZero => {
                error("a whole number may not start with `0`").note("WGSL has no octal numbers")
            }
            Fault::Overflow(ty) => error(&format!("this number is too large for {ty}")),
            Fault::Inexact(ty) => {
                error(&format!("{ty} cannot hold this hexadecimal number exactly"))
            }
        });
    }
}
