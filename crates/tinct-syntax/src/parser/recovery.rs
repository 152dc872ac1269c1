//! Reports errors, and finds where to go on after one.

use super::{Parser, Stop};
use crate::TokenKind::*;
use crate::{Code, Diagnostic, Severity, Span, limits};

impl Parser<'_, '_> {
    /// Reports an error after which the rule can go on.
    #[cold]
    pub(super) fn report(&mut self, error: Diagnostic) {
        self.errors += 1;
        if self.errors <= limits::ERRORS {
            self.diagnostics.push(error);
        } else {
            self.give_up();
        }
    }

    /// Reports an error that ends the rule, unless an inner rule has just failed at this token.
    #[cold]
    pub(super) fn stop(&mut self, error: Diagnostic) -> Stop {
        if self.last_stop.replace(self.at()) != Some(self.at()) {
            self.report(error);
        }
        Stop
    }

    #[cold]
    pub(super) fn too_deep(&mut self, what: &str, limit: u32) -> Stop {
        let message = format!("{what} are nested more than {limit} deep");
        self.report(Diagnostic::error(Code::LimitExceeded, self.token.span, message));
        self.give_up();
        Stop
    }

    /// Skips the rest of the text, silently.
    fn give_up(&mut self) {
        self.token = std::mem::take(&mut self.following).last().unwrap_or(self.token);
        self.previous = self.token;
        self.last_stop = Some(self.at());
    }

    /// Warns, once a shader, of something valid that Chrome refuses.
    #[cold]
    pub(super) fn not_portable(&mut self, span: Span, what: &str, note: &str) {
        if !std::mem::replace(&mut self.has_warned, true) {
            let message = format!("Chrome refuses {what}");
            self.diagnostics.push(
                Diagnostic::new(Severity::Warning, Code::NotPortable, span, message).note(note),
            );
        }
    }

    /// Whether the function just read, before which there were `errors`, has a sound header and
    /// ends where its author meant. With a brace missing anywhere, that is unknown.
    #[cold]
    pub(super) fn has_sound_outline(&self, errors: usize) -> bool {
        let count = |kind| self.tokens.iter().filter(|token| token.kind == kind).count();
        self.errors_before_body == errors
            && self.last_stop != Some(self.at())
            && count(OpenBrace) == count(CloseBrace)
    }

    /// Skips the rest of the statement that started at token `start`.
    #[cold]
    pub(super) fn skip_statement(&mut self, start: usize) {
        // The semicolons of a `for` header do not end it.
        let in_header = self.tokens[start].kind == For;
        loop {
            match self.peek() {
                End | CloseBrace | Fn | Struct => break,
                Semicolon if !in_header && self.ahead(1).kind != Else => {
                    self.advance();
                    return;
                }
                OpenBrace => {
                    self.skip_braces();
                    let is_do_while = self.peek() == While && self.tokens[start].kind == Reserved;
                    if !is_do_while && !matches!(self.peek(), Else | Semicolon | CloseParen | Comma)
                    {
                        return;
                    }
                }
                Let | Var | Const | Return | For | Loop | Switch
                    if self.at() > start && !in_header && self.starts_line() =>
                {
                    return;
                }
                Stray if self.at() == start && self.is_preprocessor_line() => {
                    self.advance();
                    return;
                }
                _ => _ = self.advance(),
            }
        }
        // Whatever encloses the statement may fail here too, for the same reason.
        self.last_stop = Some(self.at());
    }

    /// Skips the rest of the declaration that started at token `start`.
    #[cold]
    pub(super) fn skip_declaration(&mut self, start: usize) {
        if self.at() == start && self.peek() == Stray {
            self.advance();
            return;
        }
        loop {
            match self.peek() {
                End => return,
                Fn | Struct | Alias | Override | Var | Const
                    if self.at() > start && self.starts_line() =>
                {
                    return;
                }
                Semicolon => {
                    self.advance();
                    return;
                }
                OpenBrace => return self.skip_braces(),
                _ => _ = self.advance(),
            }
        }
    }

    /// Skips what a misplaced `}` has left outside its function.
    #[cold]
    pub(super) fn skip_leftover_statements(&mut self) {
        self.advance();
        loop {
            let is_unindented = self.tree.source[..self.token.span.start as usize].ends_with('\n');
            match self.peek() {
                End | Fn | Struct | Alias | Override | At => return,
                Var | Const if is_unindented => return,
                _ => _ = self.advance(),
            }
        }
    }

    /// Skips a `{` and all up to its `}`, or up to a keyword that no braces hold.
    #[cold]
    pub(super) fn skip_braces(&mut self) {
        self.advance();
        self.skip_to_closing_brace();
    }

    #[cold]
    pub(super) fn skip_to_closing_brace(&mut self) {
        let mut depth = 1_usize;
        while depth > 0 && !matches!(self.peek(), End | Fn | Struct) {
            match self.advance().kind {
                OpenBrace => depth += 1,
                CloseBrace => depth -= 1,
                _ => {}
            }
        }
    }

    pub(super) fn starts_line(&self) -> bool {
        self.tree.text(Span::new(self.previous.span.end, self.token.span.start)).contains('\n')
    }

    fn is_preprocessor_line(&self) -> bool {
        self.tree.text(self.token.span).starts_with('#')
    }
}
